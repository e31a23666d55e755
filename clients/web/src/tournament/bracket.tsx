// A knockout, from its first round to its final.

import { Scrolling } from "../ui/page";
import { roundTitle } from "../words/tournaments";
import type { Shown } from "./live";
import { Sides, ToMatch } from "./pairing";

export function Bracket({ shown }: { shown: Shown }) {
  const first = shown.rounds.findIndex((each) => each.knockoutOf);
  const size = shown.rounds[first]?.knockoutOf;
  if (!size) return null;
  const slotAt = (index: number, slot: number) => {
    const pairing = shown.rounds[index]?.pairings.find((each) => each.slot === slot);
    if (pairing) {
      return (
        <ToMatch pairing={pairing} class="slot">
          <Sides shown={shown} pairing={pairing} />
        </ToMatch>
      );
    }
    const winnerAt = (at: number) =>
      shown.rounds[index - 1]?.pairings.find((each) => each.slot === at)?.winnerSeed;
    return (
      <span class="slot to-come">
        <span class="sides">
          {[2 * slot - 1, 2 * slot].map((at) => (
            <span>
              <span>{(!shown.rounds[index] && shown.name(winnerAt(at))) || "–"}</span>
            </span>
          ))}
        </span>
      </span>
    );
  };
  return (
    <section class="panel stack">
      <h2>Bracket</h2>
      <Scrolling label="The knockout's rounds">
        <div class="bracket">
          {Array.from({ length: Math.log2(size) }, (_, step) => {
            const knockoutOf = size / 2 ** step;
            return (
              <div>
                <h3>{roundTitle({ knockoutOf }, first + step + 1)}</h3>
                <ol>
                  {Array.from({ length: knockoutOf / 2 }, (_, place) => (
                    <li>{slotAt(first + step, place + 1)}</li>
                  ))}
                </ol>
              </div>
            );
          })}
        </div>
      </Scrolling>
    </section>
  );
}
