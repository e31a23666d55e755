// The viewer's own part in a tournament: joining it, their table, and leaving.

import { useSignal } from "@preact/signals";
import { type Entrant, EntrantStatus, TournamentStatus } from "v1/tournament";
import { me } from "../account/account";
import { NameForm } from "../account/name_form";
import { tournaments } from "../api/clients";
import { href } from "../router";
import { Button, Failure } from "../ui/controls";
import { Confirm } from "../ui/dialog";
import { useAction } from "../ui/hooks";
import { placePhrase, recordPhrase } from "../words/tournaments";
import type { Shown } from "./live";

const WITHDRAWN: Partial<Record<EntrantStatus, string>> = {
  [EntrantStatus.LEFT]: "You have left, and are not being paired.",
  [EntrantStatus.ABSENT]:
    "You did not turn up for a match, so you are not paired until you come back.",
  [EntrantStatus.REMOVED]: "The organiser has removed you.",
};

function isKnockedOut({ rounds }: Shown, own: Entrant): boolean {
  const last = rounds.at(-1);
  const pairing = last?.pairings.find((each) => each.seeds.includes(own.seed));
  return (
    Boolean(last?.knockoutOf) && (!pairing || (pairing.decided && pairing.winnerSeed !== own.seed))
  );
}

function sentenceFor(shown: Shown, own: Entrant): string {
  const { tournament, rounds } = shown;
  const record = `${placePhrase(own, tournament)}, with ${recordPhrase(own)}`;
  if (shown.isOver)
    return tournament.status === TournamentStatus.FINISHED ? `You came ${record}.` : "";
  if (isKnockedOut(shown, own)) return `You have no more matches, and are ${record}.`;
  if (own.status !== EntrantStatus.IN) return WITHDRAWN[own.status] ?? "";
  const stay = tournament.atTable ? "" : " Keep this page open, and you are taken to your table.";
  if (shown.isOpen) return `You are in.${stay}`;
  const pairing = rounds.at(-1)?.pairings.find((each) => each.seeds.includes(own.seed));
  if (!pairing || pairing.decided) return `You are ${record}.${stay}`;
  return `You play ${shown.name(pairing.seeds.find((seed) => seed !== own.seed))} at table ${pairing.table}.`;
}

export function Entry({ shown }: { shown: Shown }) {
  const { own, tournament, request } = shown;
  const [action, isLeaving] = [useAction(), useSignal(false)];
  const join = (signal: AbortSignal) =>
    shown.after(tournaments.joinTournament(request, { signal }), signal);
  const leave = () =>
    action.run((signal) => shown.after(tournaments.leaveTournament(request, { signal }), signal));
  if (!own && !tournament.takesEntries) return null;
  if (!me.value) {
    // Registering ends the form, so the joining belongs to this component.
    const form = <NameForm ways={[["join", "Join"]]} onRegistered={async () => action.run(join)} />;
    if (shown.isOpen) return form;
    return (
      <details>
        <summary>Join late</summary>
        {form}
      </details>
    );
  }
  const isIn = own?.status === EntrantStatus.IN;
  const hasChoice =
    !shown.isOver && own?.status !== EntrantStatus.REMOVED && !(own && isKnockedOut(shown, own));
  return (
    <>
      {own && <p>{sentenceFor(shown, own)}</p>}
      {hasChoice && (
        <div class="choices">
          {own?.matchId && (
            <a class="button gold" href={href("match", own.matchId)}>
              Go to your table
            </a>
          )}
          {isIn ? (
            <Button onClick={shown.isOpen ? leave : () => (isLeaving.value = true)}>Leave</Button>
          ) : (
            <Button kind="gold" onClick={() => action.run(join)}>
              {own ? "Come back" : "Join"}
            </Button>
          )}
        </div>
      )}
      <Failure>{action.failure}</Failure>
      {isLeaving.value && (
        <Confirm
          title="Leave the tournament?"
          yes="Leave it"
          onYes={leave}
          onClose={() => (isLeaving.value = false)}
        >
          You forfeit any match that you are paired for. You can come back for a later round.
        </Confirm>
      )}
    </>
  );
}
