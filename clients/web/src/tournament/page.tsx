// A tournament's live page.

import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { saveFile } from "../api/records";
import { href } from "../router";
import { linkForOthers, site } from "../site";
import { Button, Field } from "../ui/controls";
import { Dialog } from "../ui/dialog";
import { Page } from "../ui/page";
import { NoLink, Share } from "../ui/share";
import { counted, label } from "../words/phrases";
import { aboutPhrase } from "../words/tournaments";
import { Bracket } from "./bracket";
import { CrossTable } from "./cross_table";
import { Entry } from "./entry";
import type { Shown } from "./live";
import { Organising } from "./organising/panel";
import { Rounds } from "./rounds";
import { standingsCsv } from "./spreadsheet";
import { Standings } from "./standings";
import { Status } from "./status";
import { noteSeen } from "./to_table";
import "./tournament.css";

const MOST_LISTED = 64;

export function TournamentPage({ shown }: { shown: Shown }) {
  const [search, isSharing] = [useSignal(""), useSignal(false)];
  useEffect(() => noteSeen(shown.tournament.id), [shown.tournament.id]);
  const { tournament, standings } = shown;
  const sought = search.value.trim().toLowerCase();
  const found = standings.filter((each) => each.player?.name.toLowerCase().includes(sought));
  const listed = found.filter((each, place) => place < MOST_LISTED || each === shown.own);
  return (
    <Page title={tournament.title} heading={false}>
      <section class="hero banner">
        <h1 dir="auto">{tournament.title}</h1>
        <p class="soft">{`${aboutPhrase(tournament)} · Organised by ${label(tournament.organiser)}`}</p>
        <Status tournament={tournament} />
        <Entry shown={shown} />
      </section>
      <div class="buttons">
        <Button onClick={() => (isSharing.value = true)}>Share</Button>
        <a class="button" href={href("projector", tournament.id)}>
          Projector
        </a>
        <a class="button" href={href("print", tournament.id)}>
          Print
        </a>
      </div>
      {standings.length > MOST_LISTED && (
        <Field
          label={`Find one of the ${counted(standings.length, "player")}`}
          type="search"
          required={false}
          onInput={(event) => (search.value = event.currentTarget.value)}
        />
      )}
      <div class="two-columns from-the-top">
        {shown.rounds.length > 0 && (
          <div class="stack">
            <Rounds shown={shown} listed={listed} />
            <Organising shown={shown} />
          </div>
        )}
        <section class="panel stack">
          <h2>{shown.isOpen ? counted(standings.length, "player") : "Standings"}</h2>
          <Standings shown={shown} listed={listed} />
          {listed.length < found.length && <small>Find any other player by name, above.</small>}
          {shown.rounds.length > 0 && (
            <Button
              onClick={() => saveFile(`${tournament.id}.csv`, standingsCsv(standings), "text/csv")}
            >
              Download for a spreadsheet
            </Button>
          )}
        </section>
        {shown.isOpen && <Organising shown={shown} />}
        {shown.isOpen && (
          <section class="panel stack">
            <h2>Invite players</h2>
            <Link shown={shown} />
          </section>
        )}
      </div>
      <Bracket shown={shown} />
      <CrossTable shown={shown} listed={listed} />
      <p class="centred">
        <a href={href("tournaments")}>All tournaments</a>
      </p>
      {isSharing.value && (
        <Dialog title="Share the tournament" onClose={() => (isSharing.value = false)}>
          <Link shown={shown} />
        </Dialog>
      )}
    </Page>
  );
}

function Link({ shown }: { shown: Shown }) {
  const link = linkForOthers(`/tournament/${shown.tournament.id}`);
  return (
    <>
      {link ? (
        <Share link={link} />
      ) : site.isSolo ? (
        <p>
          This is your private server. <code>ginrummy serve --web 0.0.0.0 --plaintext</code> starts
          one that others can reach.
        </p>
      ) : (
        shown.isOrganiser && <NoLink />
      )}
      <small class="centred">
        In a terminal, its id is <code>{shown.tournament.id}</code>.
      </small>
    </>
  );
}
