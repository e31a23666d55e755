import { useSignal } from "@preact/signals";
import type { Invitation } from "v1/organiser";
import { catalogue } from "../api/catalogue";
import { newRequestId, organiser } from "../api/clients";
import { linkForOthers } from "../site";
import { Button, Failure, Field, Form } from "../ui/controls";
import { useAction } from "../ui/hooks";
import { Paged } from "../ui/paged";
import { Share } from "../ui/share";
import { when } from "../words/phrases";

export function Invitations() {
  const [made, version] = [useSignal<Invitation[]>([]), useSignal(0)];
  const [making, revoking] = [useAction(), useAction()];
  const make = async (field: (name: string) => string, signal: AbortSignal) => {
    const request = {
      count: Number(field("count")),
      note: field("note"),
      requestId: newRequestId(),
    };
    made.value = [
      ...(await organiser.createInvitations(request, { signal })).invitations,
      ...made.value,
    ];
    version.value++;
  };
  const revoke = (id: string) =>
    revoking.run(async (signal) => {
      await organiser.revokeInvitation({ invitation: id }, { signal });
      made.value = made.value.filter((each) => each.id !== id);
      version.value++;
    });
  return (
    <div class="two-columns">
      <section class="panel stack">
        <h2>New invitations</h2>
        {!catalogue.value?.inviteOnly && (
          <p class="soft">
            Anyone can register here without one, unless the host serves with --invite-only.
          </p>
        )}
        <Form action={making} onSubmit={make}>
          <div class="fields">
            <Field label="How many" name="count" type="number" min={1} max={100} defaultValue="1" />
            <Field label="A note, if you like" name="note" required={false} maxLength={60} />
          </div>
          <Button kind="primary" type="submit">
            Make invitations
          </Button>
        </Form>
        {made.value.length > 0 && <Links made={made.value} />}
      </section>
      <section class="panel stack">
        <h2>Not used yet</h2>
        <Failure>{revoking.failure}</Failure>
        <Paged<Invitation>
          key={version.value}
          load={async (pageToken, signal) => {
            const page = await organiser.listInvitations({ pageToken }, { signal });
            return [page.invitations, page.nextPageToken];
          }}
          empty="There are none."
        >
          {(invitations) => (
            <ul class="rows">
              {invitations.map(({ id, note, createTime }) => (
                <li key={id} class="row">
                  <span class="grow">
                    <b>{note || "Invitation"}</b>
                    <small>
                      {id} · {when(createTime)}
                    </small>
                  </span>
                  <Button aria-label={`Revoke ${id}`} onClick={() => revoke(id)}>
                    Revoke
                  </Button>
                </li>
              ))}
            </ul>
          )}
        </Paged>
      </section>
    </div>
  );
}

function Links({ made }: { made: Invitation[] }) {
  const links = made.map(({ code }) => linkForOthers(`/invitation/${code}`));
  const lines = made.map(({ id, code }, index) => `${id}  ${links[index] ?? code}`);
  return (
    <>
      <p>Each lets one person in. Copy them now, since they cannot be shown again.</p>
      {links.length === 1 && links[0] ? (
        <Share link={links[0]} />
      ) : (
        <textarea
          class="links"
          readOnly
          wrap="off"
          rows={Math.min(lines.length + 1, 12)}
          aria-label="Each invitation's id and link"
          value={lines.join("\n")}
        />
      )}
    </>
  );
}
