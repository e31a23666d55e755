import { type Entrant, TournamentFormat } from "v1/tournament";
import { Empty } from "../ui/page";
import { PlayerLink } from "../ui/player";
import { label, signed } from "../words/phrases";
import { withdrawalPhrase } from "../words/tournaments";
import type { Shown } from "./live";

const TIE_BREAKS: Partial<Record<TournamentFormat, [heading: string, meaning: string]>> = {
  [TournamentFormat.SWISS]: ["Opp. wins", "the sum of the opponents' wins"],
  [TournamentFormat.ROUND_ROBIN]: ["Among tied", "wins among the tied players"],
};

function Name({ entrant }: { entrant: Entrant }) {
  const withdrawal = withdrawalPhrase(entrant);
  return (
    <>
      {entrant.guest ? label(entrant.player) : <PlayerLink player={entrant.player} />}
      {withdrawal && <small> {withdrawal}</small>}
    </>
  );
}

export function Standings({ shown, listed }: { shown: Shown; listed: Entrant[] }) {
  const tieBreak = TIE_BREAKS[shown.tournament.format];
  if (!listed.length)
    return (
      <Empty>{shown.standings.length ? "Nobody has such a name." : "Nobody has joined yet."}</Empty>
    );
  if (!shown.rounds.length) {
    return (
      <ul class="entrants">
        {listed.map((each) => (
          <li key={each.seed} class="tag">
            <Name entrant={each} />
          </li>
        ))}
      </ul>
    );
  }
  return (
    <>
      <table class="standings">
        <thead>
          <tr>
            <th scope="col">#</th>
            <th scope="col">Player</th>
            <th scope="col">Won</th>
            <th scope="col">Lost</th>
            {tieBreak && <th scope="col">{tieBreak[0]}</th>}
            <th scope="col">Spread</th>
          </tr>
        </thead>
        <tbody>
          {listed.map((each) => (
            <tr key={each.seed} class={each === shown.own ? "own" : ""}>
              <td>{each.rank}</td>
              <th scope="row">
                <Name entrant={each} />
              </th>
              <td>
                <b>{each.wins}</b>
              </td>
              <td>{each.losses}</td>
              {tieBreak && <td>{each.tieBreak}</td>}
              <td>{signed(each.spread)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {tieBreak && (
        <small>{`Equal wins are ranked by ${tieBreak[1]}, and then by spread: points scored minus points conceded, at most 250 a match.${shown.tournament.finals ? " Those who reach the finals come first." : ""}`}</small>
      )}
    </>
  );
}
