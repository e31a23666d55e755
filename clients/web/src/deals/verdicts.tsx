import { useSignal } from "@preact/signals";
import type { Match } from "v1/club";
import { sentenceOf } from "../api/errors";
import { href } from "../router";
import { useTask } from "../ui/hooks";
import { Icon } from "../ui/icon";
import { checkDeals } from "./check";
import type { Verdict } from "./notes";

/** The verdict on each finished game, as it is reached. */
export function useVerdicts(match: Match | undefined): Verdict[] {
  const verdicts = useSignal<Verdict[]>([]);
  const finished = match?.sheet?.games.filter((game) => game.ending).length ?? 0;
  useTask(
    async (stop) => {
      for (let number = verdicts.value.length + 1; match && number <= finished; number++) {
        const verdict = await checkDeals(match, number, stop).catch((error): Verdict => {
          stop.throwIfAborted();
          return { kind: "doubt", sentence: `The deals are not checked. ${sentenceOf(error)}` };
        });
        stop.throwIfAborted();
        verdicts.value = [...verdicts.value, verdict];
      }
    },
    [finished],
  );
  return verdicts.value;
}

export function DealVerdict({ verdict }: { verdict: Verdict | undefined }) {
  if (!verdict) return <p class="verdict">Checking the deals…</p>;
  if (verdict.kind === "unfair") return null;
  return (
    <p class={`verdict ${verdict.kind}`}>
      <Icon name={verdict.kind === "fair" ? "shield" : "help"} />
      <span>
        {verdict.kind === "fair" && <strong>Fair deal. </strong>}
        {verdict.sentence} <a href={href("fair-deals")}>How?</a>
      </span>
    </p>
  );
}

export function UnfairAlarm({ verdicts }: { verdicts: Verdict[] }) {
  const index = verdicts.findIndex((each) => each.kind === "unfair");
  if (index < 0) return null;
  return (
    <p class="alarm" role="alert">
      <strong>UNFAIR DEAL in game {index + 1}!</strong> {verdicts[index]?.sentence} Save the record
      from the replay, and do not trust this server.
    </p>
  );
}
