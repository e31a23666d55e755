// Every result before the finals: by opponent in a round robin, and by round in a Swiss.

import { type Entrant, type Pairing, TournamentFormat } from "v1/tournament";
import { Scrolling } from "../ui/page";
import { label } from "../words/phrases";
import type { Shown } from "./live";
import { byePhrase, ToMatch } from "./pairing";

function Cell(props: { shown: Shown; seed: number; pairing?: Pairing; versus?: number }) {
  const { shown, seed, pairing, versus } = props;
  if (!pairing) return <td />;
  const { seeds, decided, winnerSeed, totals } = pairing;
  const [seat, hasWon] = [seeds.indexOf(seed), seed === winnerSeed];
  const score = totals.length ? `${totals[seat]}–${totals[1 - seat]}` : decided ? "forfeit" : "";
  const opponent = seeds[1 - seat];
  const outcome = !decided ? "plays" : hasWon ? "beat" : "lost to";
  const about = opponent
    ? `${shown.name(seed)} ${outcome} ${shown.name(opponent)} ${score}`
    : byePhrase(pairing, shown);
  return (
    <td class={!decided ? "" : hasWon ? "won" : "lost"}>
      <ToMatch pairing={pairing} title={about}>
        <b>
          {[decided && (hasWon ? "W" : "L"), versus && `v ${versus}`].filter(Boolean).join(" ") ||
            "…"}
        </b>
        <small>{opponent ? score : pairing.withdrawnSeed ? "withdrew" : "bye"}</small>
      </ToMatch>
    </td>
  );
}

export function CrossTable({ shown, listed }: { shown: Shown; listed: Entrant[] }) {
  const { standings, tournament } = shown;
  const rounds = shown.rounds.filter((each) => !each.knockoutOf);
  if (!rounds.length) return null;
  const isSwiss = tournament.format === TournamentFormat.SWISS;
  const lines = new Map(standings.map((each, index) => [each.seed, index + 1]));
  const opponentOf = (seed: number, { seeds, withdrawnSeed }: Pairing) =>
    seeds.find((each) => each !== seed) ?? withdrawnSeed;
  const cells = new Map<string, Pairing>();
  for (const [index, round] of rounds.entries())
    for (const pairing of round.pairings)
      for (const seed of pairing.seeds)
        cells.set(`${seed} ${isSwiss ? index + 1 : lines.get(opponentOf(seed, pairing))}`, pairing);
  const columns = (isSwiss ? rounds : standings).map((_, index) => index + 1);
  return (
    <section class="panel stack">
      <h2>Cross-table</h2>
      <Scrolling label="Every result">
        <table class="cross">
          <thead>
            <tr>
              <th scope="col">Player</th>
              {columns.map((column) => (
                <th scope="col">{isSwiss ? `Round ${column}` : column}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {listed.map(({ seed, player }) => (
              <tr key={seed}>
                <th scope="row">
                  <span class="soft">{lines.get(seed)}</span> {label(player)}
                </th>
                {columns.map((column) => {
                  if (!isSwiss && column === lines.get(seed)) return <td class="self" />;
                  const pairing = cells.get(`${seed} ${column}`);
                  const versus =
                    isSwiss && pairing ? lines.get(opponentOf(seed, pairing)) : undefined;
                  return <Cell {...{ shown, seed, pairing, versus }} />;
                })}
              </tr>
            ))}
          </tbody>
        </table>
      </Scrolling>
    </section>
  );
}
