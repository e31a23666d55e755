// Choosing a name, which is all that it takes to begin.

import { useMemo, useRef } from "preact/hooks";
import { catalogue } from "../api/catalogue";
import { matchmaker, newRequestId, rejected } from "../api/clients";
import { href, returningTo } from "../router";
import { Button, Failure, Field, Form } from "../ui/controls";
import { useAction } from "../ui/hooks";
import { deviceName, me, signInAs } from "./account";

export function NameForm(props: {
  /** The buttons, by id and title. The first is the one that Enter presses. */
  ways: [string, string][];
  invitation?: string;
  onRegistered: (way: string, stop: AbortSignal) => Promise<void>;
}) {
  const [action, way, requestId] = [useAction(), useRef(""), useMemo(newRequestId, [])];
  const register = async (field: (name: string) => string, stop: AbortSignal) => {
    if (!me.value) {
      const invitation = props.invitation || field("invitation");
      // Never given up on, since the name would be taken and its token lost.
      signInAs(
        await matchmaker.register({
          name: field("name"),
          invitation,
          requestId,
          deviceName: deviceName(),
        }),
      );
    }
    await props.onRegistered(way.current, stop);
  };
  return (
    <Form action={action} onSubmit={register}>
      <Failure>{rejected.value?.sentence ?? ""}</Failure>
      <Field
        label="Your name"
        name="name"
        autocomplete="nickname"
        autocapitalize="words"
        enterkeyhint="go"
      />
      {catalogue.value?.inviteOnly && !props.invitation && (
        <Field
          label="Invitation code, from this club's organiser"
          name="invitation"
          autocomplete="off"
        />
      )}
      <div class="buttons">
        {props.ways.map(([id, title], index) => (
          <Button
            type="submit"
            kind={index ? undefined : "gold"}
            onClick={() => (way.current = id)}
          >
            {title}
          </Button>
        ))}
      </div>
      <p>
        Played here before? <a href={returningTo(location.hash, href("sign-in"))}>Sign in</a>
      </p>
    </Form>
  );
}
