// A tournament on paper: the round's pairings, with room for their totals, and all that has been.

import { href } from "../../router";
import { linkForOthers } from "../../site";
import { Button } from "../../ui/controls";
import { useTitle } from "../../ui/hooks";
import { QrCode } from "../../ui/share";
import { dotted, when } from "../../words/phrases";
import { aboutPhrase, roundTitle, statusPhrase } from "../../words/tournaments";
import { Bracket } from "../bracket";
import { CrossTable } from "../cross_table";
import type { Shown } from "../live";
import { scoreOf } from "../pairing";
import { Standings } from "../standings";
import "./print.css";

export function PrintPage({ shown }: { shown: Shown }) {
  useTitle(shown.tournament.title);
  const { tournament, standings } = shown;
  const link = linkForOthers(`/tournament/${tournament.id}`);
  return (
    <main class="paper stack">
      <div class="buttons">
        <a class="button" href={href("tournament", tournament.id)}>
          Back to the tournament
        </a>
        <Button kind="primary" onClick={() => print()}>
          Print this
        </Button>
      </div>
      <header class="heading">
        <div>
          <h1 dir="auto">{tournament.title}</h1>
          <p>{aboutPhrase(tournament)}</p>
          <p>
            {dotted([!shown.isOpen && when(tournament.startTime, false), statusPhrase(tournament)])}
          </p>
        </div>
        {link && <QrCode text={link} />}
      </header>
      {!shown.isOver && <Tables shown={shown} />}
      <section class="stack">
        <h2>{shown.isOpen ? "Players" : "Standings"}</h2>
        <Standings shown={shown} listed={standings} />
      </section>
      <Bracket shown={shown} />
      <CrossTable shown={shown} listed={standings} />
    </main>
  );
}

function Tables({ shown }: { shown: Shown }) {
  const round = shown.rounds.at(-1);
  if (!round) return null;
  const byes = round.pairings
    .filter((each) => !each.table)
    .map((each) => shown.name(each.seeds[0]));
  return (
    <section class="stack">
      <h2>{roundTitle(round, shown.rounds.length)}</h2>
      <table class="slips">
        <thead>
          <tr>
            {["Table", "Player", "Total", "Player", "Total"].map((title) => (
              <th scope="col">{title}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {round.pairings
            .filter((each) => each.table)
            .map((pairing) => (
              <tr key={pairing.table}>
                <td>{pairing.table}</td>
                {pairing.seeds.flatMap((seed, seat) => [
                  <td>{shown.name(seed)}</td>,
                  <td>{scoreOf(pairing, seat)}</td>,
                ])}
              </tr>
            ))}
        </tbody>
      </table>
      {byes.length > 0 && <p>{`No match this round: ${byes.join(", ")}.`}</p>}
    </section>
  );
}
