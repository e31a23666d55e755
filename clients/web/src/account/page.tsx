import { useSignal } from "@preact/signals";
import type { Device } from "v1/account";
import { catalogue } from "../api/catalogue";
import { accounts, token } from "../api/clients";
import { pause } from "../api/retry";
import { go, href } from "../router";
import { linkForOthers, site } from "../site";
import { Button, Failure, Field, Form } from "../ui/controls";
import { Confirm, Dialog } from "../ui/dialog";
import { useAction, useLoad, useTask } from "../ui/hooks";
import { Loaded, Page } from "../ui/page";
import { PlayerLink } from "../ui/player";
import { Settings } from "../ui/settings";
import { Share } from "../ui/share";
import { when } from "../words/phrases";
import { me } from "./account";
import { Records, Rename } from "./ownership";

const NEW_DEVICE_MS = 2000;

export function AccountPage() {
  const changes = useSignal(0);
  const reload = () => changes.value++;
  const listed = useLoad((signal) => accounts.listDevices({}, { signal }), [changes.value]);
  return (
    <Page title="Account">
      <p>
        You are <PlayerLink player={me.value} />.
      </p>
      {!site.isSolo && (
        <Loaded from={listed}>
          {({ devices, hasPassword }) => (
            <div class="two-columns">
              <Password isSet={hasPassword} onChange={reload} />
              <Devices devices={devices} hasPassword={hasPassword} onChange={reload} />
            </div>
          )}
        </Loaded>
      )}
      <div class="two-columns">
        <Rename />
        <Records />
      </div>
      <section class="panel">
        <h2>On this device</h2>
        <Settings />
      </section>
    </Page>
  );
}

function Password({ isSet, onChange }: { isSet: boolean; onChange: () => void }) {
  const [action, done] = [useAction(), useSignal({ sentence: "" })];
  const set = async (password: string, signal: AbortSignal) => {
    await accounts.setPassword({ password }, { signal });
    done.value = { sentence: password ? "Your password is set." : "You have no password now." };
    onChange();
  };
  return (
    <section class="panel">
      <h2>Password</h2>
      <Form action={action} onSubmit={(field, stop) => set(field("password"), stop)}>
        <p class="soft">
          {isSet
            ? "With your name, it signs you in on any device."
            : "You have none. Browsers can forget who you are, and an iPhone does after a week away. A password gets your account back."}
        </p>
        <input hidden readOnly autocomplete="username" value={me.value?.name} />
        <Field
          key={done.value}
          label="New password, of 8 characters or more"
          name="password"
          type="password"
          autocomplete="new-password"
        />
        <div class="buttons">
          <Button kind="primary" type="submit">
            {isSet ? "Change it" : "Set it"}
          </Button>
          {isSet && <Button onClick={() => action.run((stop) => set("", stop))}>Remove it</Button>}
        </div>
        <p role="status">{done.value.sentence}</p>
      </Form>
    </section>
  );
}

function Devices(props: { devices: Device[]; hasPassword: boolean; onChange: () => void }) {
  const { devices, onChange } = props;
  const [action, leaving, isAdding] = [useAction(), useSignal<Device>(), useSignal(false)];
  const signOut = (device: Device) => async (signal: AbortSignal) => {
    await accounts.signOut({ deviceId: device.id }, { signal });
    if (!device.current) return onChange();
    token.value = "";
    go(href(""));
  };
  const device = leaving.value;
  const closeAdding = () => {
    isAdding.value = false;
    onChange();
  };
  return (
    <section class="panel stack">
      <h2>Devices</h2>
      <ul class="rows">
        {devices.map((each) => (
          <li key={each.id} class="row">
            <span class="grow">
              <b>{each.name || "Unnamed device"}</b>
              <small>{each.current ? "This one" : `Since ${when(each.createTime)}`}</small>
            </span>
            <Button onClick={() => (leaving.value = each)}>Sign out</Button>
          </li>
        ))}
      </ul>
      <Failure>{action.failure}</Failure>
      <Button kind="primary" onClick={() => (isAdding.value = true)}>
        Add a device
      </Button>
      {isAdding.value && <NewDevice known={devices} onClose={closeAdding} />}
      {device && (
        <Confirm
          title={`Sign out ${device.name || "that device"}?`}
          yes="Sign out"
          onClose={() => (leaving.value = undefined)}
          onYes={() => action.run(signOut(device))}
        >
          {devices.length > 1 || props.hasPassword
            ? "It will need a code or your password to sign in again."
            : "This is your only device, and you have no password. Only an organiser could let you back in."}
        </Confirm>
      )}
    </section>
  );
}

function NewDevice({ known, onClose }: { known: Device[]; onClose: () => void }) {
  const made = useLoad((signal) => accounts.createSignInCode({}, { signal }), []);
  useTask(async (signal) => {
    for (; ; await pause(NEW_DEVICE_MS)) {
      const { devices } = await accounts.listDevices({}, { signal });
      if (devices.some(({ id }) => known.every((each) => each.id !== id))) return onClose();
    }
  }, []);
  return (
    <Dialog title="Add a device" onClose={onClose}>
      <Loaded from={made}>
        {({ code }) => {
          const address = catalogue.value?.publicAddress;
          const link = linkForOthers(`/sign-in/${code}`);
          return (
            <div class="stack centred">
              <p>This works once, within ten minutes. Whoever has it can play as you.</p>
              <code class="code">{code}</code>
              {link && <Share link={link} />}
              <small>
                Type the code under Sign in. In a terminal, type{" "}
                <code>
                  ginrummy login --code {code} --server {address}
                </code>
                {!address && " and the server's address."}
              </small>
            </div>
          );
        }}
      </Loaded>
    </Dialog>
  );
}
