// An account's name, its records, and closing it.

import { useSignal } from "@preact/signals";
import { accounts, rejected, token } from "../api/clients";
import { downloadAll } from "../api/records";
import { go, href } from "../router";
import { site } from "../site";
import { Button, Failure, Field, Form } from "../ui/controls";
import { Dialog } from "../ui/dialog";
import { useAction } from "../ui/hooks";
import { counted } from "../words/phrases";
import { me } from "./account";

export function Rename() {
  const rename = async (field: (name: string) => string, signal: AbortSignal) => {
    me.value = (await accounts.rename({ name: field("name") }, { signal })).player;
  };
  return (
    <section class="panel">
      <h2>Name</h2>
      <Form action={useAction()} onSubmit={rename}>
        <p class="soft">It changes in your past matches too. Nobody else can take the old one.</p>
        <div class="fields">
          <Field key={me.value?.name} label="Another name" name="name" autocomplete="nickname" />
          <Button type="submit">Rename</Button>
        </div>
      </Form>
    </section>
  );
}

export function Records() {
  const [action, count, isClosing] = [useAction(), useSignal<number>(), useSignal(false)];
  const download = () =>
    action.run((signal) => downloadAll((each) => (count.value = each), signal));
  return (
    <section class="panel stack">
      <h2>Your records</h2>
      <p class="soft">Each match is a text file, with every card and move.</p>
      <div class="buttons">
        <Button disabled={action.busy} onClick={download}>
          Download them all
        </Button>
        {!site.isSolo && <Button onClick={() => (isClosing.value = true)}>Close my account</Button>}
      </div>
      <p role="status">
        {count.value !== undefined &&
          !action.failure &&
          `${counted(count.value, "record")}${action.busy ? "…" : "."}`}
      </p>
      <Failure>{action.failure}</Failure>
      {isClosing.value && <Closing onClose={() => (isClosing.value = false)} />}
    </section>
  );
}

function Closing({ onClose }: { onClose: () => void }) {
  // Never given up on, since the account's own streams end, and take this page with them.
  const close = async (field: (name: string) => string) => {
    await accounts.closeAccount({ name: field("name") });
    token.value = "";
    rejected.value = { token: "", sentence: "Your account is closed." };
    go(href(""));
  };
  return (
    <Dialog title="Close your account?" onClose={onClose}>
      <Form action={useAction()} onSubmit={close}>
        <p>
          This cannot be undone. You forfeit your open matches, your name is shown nowhere, and
          nobody can use it again. Download your records first, if you want them.
        </p>
        <Field label="Type your name to be sure" name="name" autocomplete="off" />
        <Button kind="danger" type="submit">
          Close it for good
        </Button>
      </Form>
    </Dialog>
  );
}
