// Lists of tournaments: the club's, the lobby's and a player's.

import {
  EntrantStatus,
  type ListTournamentsResponse_Item as Item,
  type Tournament,
  TournamentStatus,
} from "v1/tournament";
import { tournaments } from "../api/clients";
import { ClubPage } from "../club/club_page";
import { href } from "../router";
import { useLoad, useNow } from "../ui/hooks";
import { Icon } from "../ui/icon";
import { Paged } from "../ui/paged";
import { counted, when } from "../words/phrases";
import { formatPhrase, placePhrase, statusPhrase } from "../words/tournaments";

const IN_THE_LOBBY = 3;
const REFRESH_MS = 15_000;

function tagOf({ tournament, entrant }: Item): string {
  const { status, entrantCount } = tournament as Tournament;
  if (!entrant || status === TournamentStatus.CANCELLED) return counted(entrantCount, "player");
  if (status === TournamentStatus.RUNNING && entrant.status === EntrantStatus.ABSENT)
    return "Come back";
  return status === TournamentStatus.OPEN
    ? "Joined"
    : placePhrase(entrant, tournament as Tournament);
}

function Rows({ items }: { items: Item[] }) {
  return (
    <ul class="rows">
      {items.map((item) => {
        const tournament = item.tournament as Tournament;
        const day =
          tournament.status === TournamentStatus.FINISHED && when(tournament.startTime, false);
        return (
          <li key={tournament.id}>
            <a class="row" href={href("tournament", tournament.id)}>
              <span class="avatar plain">
                <Icon name="cup" />
              </span>
              <span class="grow">
                <b dir="auto">{tournament.title}</b>
                <small>
                  {[statusPhrase(tournament), day || formatPhrase(tournament)].join(" · ")}
                </small>
              </span>
              <span class={item.entrant ? "tag strong place" : "tag place"}>{tagOf(item)}</span>
            </a>
          </li>
        );
      })}
    </ul>
  );
}

export function TournamentList(props: { name?: string; past?: boolean; empty: string }) {
  const { name, past = false } = props;
  const which = name
    ? ({ case: "name", value: name } as const)
    : ({ case: "past", value: past } as const);
  return (
    <Paged<Item>
      load={async (pageToken, signal) => {
        const page = await tournaments.listTournaments({ which, pageToken }, { signal });
        return [page.items, page.nextPageToken];
      }}
      empty={props.empty}
    >
      {(items) => <Rows items={items} />}
    </Paged>
  );
}

export function TournamentsPage() {
  return (
    <ClubPage title="Tournaments">
      <section class="panel stack">
        <div class="heading">
          <h2>Open and running</h2>
          <a class="button primary" href={href("new-tournament")}>
            New tournament
          </a>
        </div>
        <TournamentList empty="There is none now. Anyone can make one, online or for real cards." />
      </section>
      <section class="panel stack">
        <h2>Past</h2>
        <TournamentList past empty="Each tournament shows here once it is over." />
      </section>
    </ClubPage>
  );
}

export function LobbyTournaments() {
  const now = useNow(REFRESH_MS).value;
  const found =
    useLoad((signal) => tournaments.listTournaments({}, { signal }), [now]).value?.items ?? [];
  const ownFirst = [...found].sort((a, b) => Number(!a.entrant) - Number(!b.entrant));
  return (
    <section class={ownFirst[0]?.entrant ? "panel stack entered" : "panel stack"}>
      <div class="heading">
        <h2>Tournaments</h2>
        <a class="button" href={href(found.length ? "tournaments" : "new-tournament")}>
          {found.length ? "See all" : "Make one"}
        </a>
      </div>
      {found.length > 0 && <Rows items={ownFirst.slice(0, IN_THE_LOBBY)} />}
    </section>
  );
}
