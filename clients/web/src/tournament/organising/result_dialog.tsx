// The organiser's form for one result, made for a phone.

import { useSignal } from "@preact/signals";
import type { Pairing } from "v1/tournament";
import { newRequestId, tournaments } from "../../api/clients";
import { Button, Failure, Field, Form, Select } from "../../ui/controls";
import { Dialog } from "../../ui/dialog";
import { useAction } from "../../ui/hooks";
import type { Shown } from "../live";

/** A digit is the seat, from 0, that won. */
type Way = "higher" | "0" | "1" | "forfeit 0" | "forfeit 1" | "neither";

function wayOf({ decided, seeds, totals, winnerSeed }: Pairing): Way {
  const seat = seeds[0] === winnerSeed ? 0 : 1;
  if (totals.length) return (totals[seat] ?? 0) > (totals[1 - seat] ?? 0) ? "higher" : `${seat}`;
  return !decided ? "higher" : winnerSeed ? `forfeit ${seat}` : "neither";
}

export function ResultDialog(props: {
  shown: Shown;
  round: number;
  pairing: Pairing;
  onClose: () => void;
}) {
  const { shown, round, pairing } = props;
  const [action, way, doubt] = [useAction(), useSignal(wayOf(pairing)), useSignal("")];
  const [first, second] = pairing.seeds.map((seed) => shown.name(seed));
  const hasTotals = ["higher", "0", "1"].includes(way.value);
  const save = async (field: (name: string) => string, signal: AbortSignal) => {
    const totals = hasTotals ? [Number(field("0")), Number(field("1"))] : [];
    const names = pairing.seeds.map((seed) => shown.entrant(seed)?.player?.name ?? "");
    const lead = (totals[0] ?? 0) - (totals[1] ?? 0);
    doubt.value = way.value === "higher" && !lead ? "The totals are level, so choose who won." : "";
    if (doubt.value) return;
    if (way.value === "higher" ? lead < 0 : way.value.endsWith("1")) {
      names.reverse();
      totals.reverse();
    }
    const result = {
      requestId: newRequestId(),
      round,
      names,
      totals,
      bothLose: way.value === "neither",
    };
    await shown.after(
      tournaments.reportResult({ ...shown.request, ...result }, { signal }),
      signal,
    );
    props.onClose();
  };
  const { atTable } = shown.tournament;
  return (
    <Dialog title={`Round ${round}, table ${pairing.table}`} onClose={props.onClose}>
      <Form action={action} onSubmit={save}>
        {hasTotals && (
          <div class="fields">
            {[first, second].map((name, seat) => (
              <Field
                label={`Total for ${name}`}
                name={String(seat)}
                type="number"
                inputMode="numeric"
                min={0}
                max={100_000}
                autofocus={!seat}
                defaultValue={pairing.totals[seat]}
              />
            ))}
          </div>
        )}
        <Select<Way>
          label="Winner"
          value={way.value}
          onChange={(chosen) => (way.value = chosen)}
          choices={[
            ["higher", "The higher total"],
            ["0", `${first}`],
            ["1", `${second}`],
            ["forfeit 0", `${first}, by forfeit`],
            ["forfeit 1", `${second}, by forfeit`],
            ["neither", "Neither turned up"],
          ]}
        />
        {atTable && round < shown.rounds.length && (
          <p class="soft">Another winner pairs round {round + 1} again.</p>
        )}
        {!atTable && !pairing.decided && <p class="soft">This aborts their match.</p>}
        <Failure>{doubt.value}</Failure>
        <Button kind="primary" type="submit">
          Save the result
        </Button>
      </Form>
    </Dialog>
  );
}
