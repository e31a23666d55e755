import { useSignal } from "@preact/signals";
import type { Member, Player } from "v1/club";
import { organiser } from "../api/clients";
import { AllMembers, MemberRows } from "../club/members";
import { linkForOthers } from "../site";
import { Button, Failure, Field, Form } from "../ui/controls";
import { Confirm, Dialog } from "../ui/dialog";
import { useAction } from "../ui/hooks";
import { Paged } from "../ui/paged";
import { Share } from "../ui/share";
import { label } from "../words/phrases";

export function Members() {
  const [version, chosen, action] = [useSignal(0), useSignal<Player>(), useAction()];
  const unban = (name = "") =>
    action.run(async (signal) => {
      await organiser.setBan({ name, banned: false }, { signal });
      version.value++;
    });
  return (
    <div class="two-columns">
      <section class="panel stack">
        <h2>Members</h2>
        <AllMembers
          version={version.value}
          act={({ player, organiser }) =>
            !organiser && (
              <Button
                aria-label={`Manage ${label(player)}`}
                onClick={() => (chosen.value = player)}
              >
                Manage
              </Button>
            )
          }
        />
      </section>
      <section class="panel stack">
        <h2>Banned</h2>
        <Failure>{action.failure}</Failure>
        <Paged<Member>
          key={version.value}
          load={async (pageToken, signal) => {
            const page = await organiser.listBans({ pageToken }, { signal });
            return [page.members, page.nextPageToken];
          }}
          empty="Nobody is banned."
        >
          {(members) => (
            <MemberRows
              members={members}
              act={({ player }) => <Button onClick={() => unban(player?.name)}>Let back in</Button>}
            />
          )}
        </Paged>
      </section>
      {chosen.value && (
        <Manage
          player={chosen.value}
          onChange={() => version.value++}
          onClose={() => (chosen.value = undefined)}
        />
      )}
    </div>
  );
}

function Manage(props: { player: Player; onChange: () => void; onClose: () => void }) {
  const { player, onClose } = props;
  const { name } = player;
  const [action, code, isBanning] = [useAction(), useSignal(""), useSignal(false)];
  const change = async (call: Promise<unknown>) => {
    await call;
    props.onChange();
    onClose();
  };
  const issueCode = async (signal: AbortSignal) => {
    code.value = (await organiser.issueSignInCode({ name }, { signal })).code;
  };
  if (isBanning.value) {
    return (
      <Confirm
        title={`Ban ${label(player)}?`}
        yes="Ban"
        onClose={() => (isBanning.value = false)}
        onYes={() =>
          action.run((signal) => change(organiser.setBan({ name, banned: true }, { signal })))
        }
      >
        They are locked out, and forfeit their open matches. You can let them back in later.
      </Confirm>
    );
  }
  if (code.value) {
    const link = linkForOthers(`/sign-in/${code.value}`);
    return (
      <Dialog key="code" title={`Sign in ${label(player)}`} onClose={onClose}>
        <div class="stack centred">
          <p>Send it to them alone. It works once, within a day.</p>
          <code class="code">{code.value}</code>
          {link && <Share link={link} />}
        </div>
      </Dialog>
    );
  }
  return (
    <Dialog title={label(player)} onClose={onClose}>
      <Form
        action={action}
        onSubmit={(field, signal) =>
          change(organiser.renameMember({ name, newName: field("name") }, { signal }))
        }
      >
        <div class="fields">
          <Field label="New name" name="name" autocomplete="off" />
          <Button type="submit">Rename</Button>
        </div>
        <div class="buttons">
          <Button kind="primary" onClick={() => action.run(issueCode)}>
            Make a sign-in code
          </Button>
          <Button kind="danger" onClick={() => (isBanning.value = true)}>
            Ban
          </Button>
        </div>
      </Form>
    </Dialog>
  );
}
