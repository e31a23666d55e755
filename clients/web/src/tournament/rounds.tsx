// The pairings of one round at a time.

import { useSignal } from "@preact/signals";
import { type Entrant, type Pairing, type Round, TournamentStatus } from "v1/tournament";
import { Button } from "../ui/controls";
import { IconButton } from "../ui/icon";
import { roundTitle } from "../words/tournaments";
import type { Shown } from "./live";
import { ResultDialog } from "./organising/result_dialog";
import { Sides, ToMatch } from "./pairing";

export function Rounds({ shown, listed }: { shown: Shown; listed: Entrant[] }) {
  const { rounds, tournament } = shown;
  const editing = useSignal<{ round: number; pairing: Pairing }>();
  // Looking back lasts until there is a new round, or a correction.
  const chosen = useSignal({ number: 0, of: 0 });
  const number = chosen.value.of === rounds.length ? chosen.value.number : rounds.length;
  const round = rounds[number - 1] as Round;
  const seeds = new Set(listed.map((each) => each.seed));
  const canEdit = shown.isOrganiser && tournament.status !== TournamentStatus.CANCELLED;
  const turn = (by: number) => () =>
    (chosen.value = {
      number: ((number - 1 + by + rounds.length) % rounds.length) + 1,
      of: rounds.length,
    });
  const row = (pairing: Pairing) => {
    const { table, decided, matchId } = pairing;
    const isOwn = pairing.seeds.includes(shown.own?.seed ?? 0);
    const way = pairing.totals.length
      ? "Replay"
      : decided || shown.isOver
        ? "See"
        : isOwn
          ? "Play"
          : "Watch";
    const versus = pairing.seeds.map((seed) => shown.name(seed)).join(" against ");
    const edit = () => (editing.value = { round: number, pairing });
    return (
      <li key={pairing.slot} class={isOwn ? "pairing own" : "pairing"}>
        <ToMatch pairing={pairing} class="row">
          <span class="number">{table || ""}</span>
          <Sides shown={shown} pairing={pairing} />
          {matchId && <span class={way === "Play" ? "tag strong" : "tag"}>{way}</span>}
        </ToMatch>
        {canEdit &&
          pairing.seeds.length === 2 &&
          (tournament.atTable && !decided ? (
            <Button kind="primary" aria-label={`Result of ${versus}`} onClick={edit}>
              Result
            </Button>
          ) : (
            <IconButton name="edit" label={`Change the result of ${versus}`} onClick={edit} />
          ))}
      </li>
    );
  };
  const close = () => {
    editing.value = undefined;
    chosen.value = { number: 0, of: 0 };
  };
  return (
    <section class="panel">
      <div class="heading">
        <h2 aria-live="polite">{roundTitle(round, number)}</h2>
        {rounds.length > 1 && (
          <span class="choices">
            <IconButton name="back" label="The round before" onClick={turn(-1)} />
            <IconButton name="next" label="The round after" onClick={turn(1)} />
          </span>
        )}
      </div>
      <ol class="rows">
        {round.pairings.filter((each) => each.seeds.some((seed) => seeds.has(seed))).map(row)}
      </ol>
      {editing.value && <ResultDialog shown={shown} {...editing.value} onClose={close} />}
    </section>
  );
}
