// A tournament for a room to read. Long lists turn their own pages.

import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { href } from "../../router";
import { linkForOthers } from "../../site";
import { useTitle } from "../../ui/hooks";
import { Icon } from "../../ui/icon";
import { QrCode } from "../../ui/share";
import { counted } from "../../words/phrases";
import { roundTitle } from "../../words/tournaments";
import { Bracket } from "../bracket";
import type { Shown } from "../live";
import { Sides } from "../pairing";
import { Standings } from "../standings";
import { Status } from "../status";
import "./projector.css";

const PAGE_MS = 8000;
const [TABLES, LINES, NAMES] = [12, 12, 30];
// A smaller one says nothing, and a larger one does not fit.
const BRACKETS = [4, 8];

function Pages<T>(props: {
  title: string;
  items: T[];
  size: number;
  children: (items: T[]) => ComponentChildren;
}) {
  const { items, size } = props;
  const turns = useSignal(0);
  useEffect(() => {
    const timer = setInterval(() => turns.value++, PAGE_MS);
    return () => clearInterval(timer);
  }, []);
  const pages = Math.max(Math.ceil(items.length / size), 1);
  const page = turns.value % pages;
  return (
    <section>
      <h2>
        {props.title} {pages > 1 && <small>{`page ${page + 1} of ${pages}`}</small>}
      </h2>
      {props.children(items.slice(page * size, (page + 1) * size))}
    </section>
  );
}

export function ProjectorPage({ shown }: { shown: Shown }) {
  useTitle(shown.tournament.title);
  const { tournament, rounds, standings } = shown;
  const [round, link] = [rounds.at(-1), linkForOthers(`/tournament/${tournament.id}`)];
  // A knockout can begin with more byes than tables.
  const listed = round?.pairings.filter((each) => each.table || !round.knockoutOf) ?? [];
  const hasBracket = BRACKETS.includes(rounds.find((each) => each.knockoutOf)?.knockoutOf ?? 0);
  return (
    <main class="projector">
      <header>
        <a
          class="round"
          href={href("tournament", tournament.id)}
          aria-label="Back to the tournament"
        >
          <Icon name="back" />
        </a>
        <h1 dir="auto">{tournament.title}</h1>
        <Status tournament={tournament} />
        {link && round && <QrCode text={link} />}
      </header>
      {hasBracket && shown.isOver ? (
        <Bracket shown={shown} />
      ) : round ? (
        <Pages
          key={rounds.length}
          title={roundTitle(round, rounds.length)}
          items={listed}
          size={TABLES}
        >
          {(pairings) => (
            <ol class={listed.length > TABLES / 2 ? "tables many" : "tables"}>
              {pairings.map((pairing) => (
                <li key={pairing.slot}>
                  <span class="number">{pairing.table || ""}</span>
                  <Sides shown={shown} pairing={pairing} />
                </li>
              ))}
            </ol>
          )}
        </Pages>
      ) : (
        link && (
          <section class="invitation stack">
            <h2>{tournament.takesEntries ? "Scan to join" : "Scan to follow"}</h2>
            <QrCode text={link} />
            <p>{link}</p>
          </section>
        )
      )}
      {hasBracket && !shown.isOver ? (
        <Bracket shown={shown} />
      ) : (
        <Pages
          title={round ? "Standings" : counted(standings.length, "player")}
          items={standings}
          size={round ? LINES : NAMES}
        >
          {(some) => <Standings shown={shown} listed={some} />}
        </Pages>
      )}
    </main>
  );
}
