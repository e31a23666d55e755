// Choosing a tournament's rounds and finals, when making it and again when starting it.

import type { Signal } from "@preact/signals";
import { TournamentFormat } from "v1/tournament";
import { Select } from "../../ui/controls";

export interface Length {
  /** 0 leaves it to the server. */
  rounds: number;
  finals: number;
}

const ROUNDS = Array.from({ length: 50 }, (_, index) => [index + 1, `${index + 1}`] as const);
const FINALS = [2, 4, 8].map((players) => [players, `The top ${players}`] as const);

export function LengthChoice(props: {
  format: TournamentFormat;
  length: Signal<Length>;
  isFixed?: boolean;
}) {
  const { format, length } = props;
  const change = (changed: Partial<Length>) => (length.value = { ...length.value, ...changed });
  return (
    <>
      {format === TournamentFormat.SWISS && (
        <Select
          label="Rounds"
          value={length.value.rounds}
          choices={props.isFixed ? ROUNDS : [[0, "As needed"], ...ROUNDS]}
          onChange={(rounds) => change({ rounds })}
        />
      )}
      {format !== TournamentFormat.KNOCKOUT && (
        <Select
          label="Finals"
          value={length.value.finals}
          choices={[[0, "None"], ...FINALS]}
          onChange={(finals) => change({ finals })}
        />
      )}
    </>
  );
}
