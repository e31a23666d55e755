// A tournament on paper: the round's pairings, with room for their totals, and all that has been.

import { href } from "../router";
import { linkForOthers } from "../site";
import { Button } from "../ui/controls";
import { useTitle } from "../ui/hooks";
import { Page, Waiting } from "../ui/page";
import { QrCode } from "../ui/share";
import { when } from "../words/phrases";
import { aboutPhrase, roundTitle, statusPhrase } from "../words/tournaments";
import { Bracket } from "./bracket";
import { CrossTable } from "./cross_table";
import { type Shown, useTournament } from "./live";
import { byePhrase, scoreOf } from "./pairing";
import { Standings } from "./standings";
import "./print.css";

export function PrintPage({ id }: { id: string }) {
  const { value: shown, failure } = useTournament(id);
  useTitle(shown?.tournament.title ?? "Tournament");
  if (!shown || failure) {
    return (
      <Page title="Tournament">
        <Waiting failure={failure} />
      </Page>
    );
  }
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
            {[!shown.isOpen && when(tournament.startTime, false), statusPhrase(tournament)]
              .filter(Boolean)
              .join(" · ")}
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
          {round.pairings.map((pairing) => {
            const { table, seeds } = pairing;
            return (
              <tr key={table}>
                <td>{seeds[1] ? table : ""}</td>
                <td>{shown.name(seeds[0])}</td>
                <td>{scoreOf(pairing, 0)}</td>
                <td>{seeds[1] ? shown.name(seeds[1]) : byePhrase(pairing, shown)}</td>
                <td>{seeds[1] ? scoreOf(pairing, 1) : ""}</td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </section>
  );
}
