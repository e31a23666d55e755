import type { MessageInitShape } from "@bufbuild/protobuf";
import type { SignInRequestSchema } from "v1/account";
import { accounts, matchmaker, newRequestId, rejected } from "../api/clients";
import { href, replace, returningTo, wayBack } from "../router";
import { Button, Failure, Field, Form } from "../ui/controls";
import { useAction } from "../ui/hooks";
import { Page } from "../ui/page";
import { label } from "../words/phrases";
import { deviceName, me, signInAs } from "./account";

function ask(proof: MessageInitShape<typeof SignInRequestSchema>["proof"]) {
  return accounts.signIn({ proof, deviceName: deviceName(), requestId: newRequestId() });
}

/** It takes a code, its whole link, or the token that `admin reset-token` prints. */
async function redeem(typed: string) {
  const given = typed.trim().split("/").at(-1) ?? "";
  if (!/^\w+\.[\w-]+$/.test(given)) return ask({ case: "code", value: given });
  const headers = { authorization: `Bearer ${given}` };
  return { token: given, player: (await matchmaker.getAccount({}, { headers })).player };
}

async function signIn(answer: Promise<Parameters<typeof signInAs>[0]>): Promise<void> {
  signInAs(await answer);
  replace(wayBack() ?? href(""));
}

/** A link brings its code, but still takes a tap, so that no link can swap one's account unasked. */
export function SignInPage({ code }: { code: string }) {
  const [byCode, byPassword] = [useAction(), useAction()];
  return (
    <Page title="Sign in">
      <Failure>{rejected.value?.sentence ?? ""}</Failure>
      {me.value && (
        <p class="failure">
          This browser is signed in as {label(me.value)}, and will forget that account. To keep it,
          first <a href={href("account")}>give it a password</a>.
        </p>
      )}
      <div class="two-columns">
        <section class="panel">
          <h2>With a code</h2>
          <Form action={byCode} onSubmit={(field) => signIn(redeem(field("code")))}>
            <p class="soft">
              {code ? (
                "Your link brought this code."
              ) : (
                <>
                  On a device that is signed in, open Account and add a device. In a terminal, type{" "}
                  <code>ginrummy devices --add</code>.
                </>
              )}
            </p>
            <Field label="Code" name="code" autocomplete="one-time-code" defaultValue={code} />
            <Button kind="primary" type="submit" focused={Boolean(code)}>
              Sign in with the code
            </Button>
          </Form>
        </section>
        <section class="panel">
          <h2>With a password</h2>
          <Form
            action={byPassword}
            onSubmit={(field) =>
              signIn(
                ask({
                  case: "password",
                  value: { name: field("name"), password: field("password") },
                }),
              )
            }
          >
            <Field label="Name" name="name" autocomplete="username" />
            <Field
              label="Password"
              name="password"
              type="password"
              autocomplete="current-password"
            />
            <Button kind="primary" type="submit">
              Sign in with the password
            </Button>
          </Form>
        </section>
      </div>
      <p class="soft">
        New here? <a href={returningTo(wayBack() ?? href(""), href(""))}>Choose a name</a>. With
        neither a device nor a password, ask an organiser for a sign-in code.
      </p>
    </Page>
  );
}
