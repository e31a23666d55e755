import { type Act, ActKind } from "v1/organiser";
import { organiser } from "../api/clients";
import { href } from "../router";
import { Paged } from "../ui/paged";
import { counted, label, versus, when } from "../words/phrases";

function deedOf({ kind, members, detail }: Act): string {
  const who = versus(members);
  const deeds: Partial<Record<ActKind, string>> = {
    [ActKind.APPOINTED]: `made ${who} an organiser`,
    [ActKind.DISMISSED]: `made ${who} no longer an organiser`,
    [ActKind.BANNED]: `banned ${who}`,
    [ActKind.UNBANNED]: `let ${who} back in`,
    [ActKind.RENAMED]: `renamed ${who}${detail && `, who was \u2068${detail}\u2069`}`,
    [ActKind.ISSUED_CODE]: `made a sign-in code for ${who}`,
    [ActKind.RESET_TOKEN]: `replaced the tokens of ${who}`,
    [ActKind.INVITED]: `made ${counted(Number(detail), "invitation")}`,
    [ActKind.INVITATION_REVOKED]: `revoked the invitation ${detail}`,
    [ActKind.ABORTED]: `aborted ${who}`,
    [ActKind.VOIDED]: `voided ${who}`,
    [ActKind.REPORT_CONFIRMED]: `confirmed ${who}`,
    [ActKind.REPORT_DECLINED]: `turned down ${who}`,
    [ActKind.TOURNAMENT_CANCELLED]: `cancelled the tournament ${detail}, by ${who}`,
  };
  return deeds[kind] ?? "did something that this page does not know";
}

export function Acts() {
  return (
    <section class="panel stack">
      <h2>What has been done</h2>
      <Paged<Act>
        load={async (pageToken, signal) => {
          const page = await organiser.listActs({ pageToken }, { signal });
          return [page.acts, page.nextPageToken];
        }}
        empty="Nothing yet."
      >
        {(acts) => (
          <ul class="rows">
            {acts.map((act) => (
              <li class="row">
                <span class="grow">
                  <span>
                    {act.organiser ? label(act.organiser) : "The host"} {deedOf(act)}.
                  </span>
                  <small>{when(act.time)}</small>
                </span>
                {act.matchId && act.kind !== ActKind.REPORT_DECLINED && (
                  <a href={href("match", act.matchId)}>See it</a>
                )}
              </li>
            ))}
          </ul>
        )}
      </Paged>
    </section>
  );
}
