// Which page is shown, and what every page needs first.

import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useErrorBoundary } from "preact/hooks";
import { loadAccount, me } from "./account/account";
import { AccountPage } from "./account/page";
import { SignInPage } from "./account/sign_in_page";
import { catalogue } from "./api/catalogue";
import { matchmaker, soloKey, usableToken } from "./api/clients";
import { sentenceOf } from "./api/errors";
import { MembersPage } from "./club/members";
import { MembersOnlyPage } from "./club/members_only";
import { ExercisePage } from "./coach/exercise_page";
import { LearnPage } from "./coach/page";
import { PracticePage } from "./coach/practice";
import { ProgressPage } from "./coach/progress";
import { FairDealsPage } from "./deals/page";
import { followInbox } from "./lobby/inbox";
import { Notices } from "./lobby/notices";
import { OfferPage } from "./lobby/offer_page";
import { LobbyPage } from "./lobby/page";
import { OrganisePage } from "./organise/page";
import { PadPage } from "./pad/page";
import { ReplayPage } from "./replay/page";
import { ReviewPage } from "./review/page";
import { route } from "./router";
import { RulesPage } from "./rules/page";
import { HistoryPage } from "./standings/history";
import { LeadersPage } from "./standings/leaders";
import { ProfilePage } from "./standings/profile";
import { MatchPage } from "./table/page";
import { PrintPage } from "./tournament/display/print_page";
import { ProjectorPage } from "./tournament/display/projector";
import { TournamentsPage } from "./tournament/lists";
import { LoadedTournament } from "./tournament/loaded";
import { CreatePage } from "./tournament/organising/create_page";
import { TournamentPage } from "./tournament/page";
import { useCallsToTable } from "./tournament/to_table";
import { Button } from "./ui/controls";
import { useTask } from "./ui/hooks";
import { LoadingOrFailure, Page } from "./ui/page";

const PAGES = new Map<string, (subject: string) => ComponentChildren>([
  ["", () => <LobbyPage />],
  ["invitation", (code) => <LobbyPage invitation={code} />],
  ["join", (id) => <OfferPage id={id} />],
  ["match", (id) => <MatchPage id={id} />],
  ["replay", (id) => <ReplayPage id={id} />],
  ["review", (id) => <ReviewPage id={id} />],
  ["learn", () => <LearnPage />],
  ["exercise", (id) => <ExercisePage id={id} />],
  ["practice", () => <PracticePage />],
  ["progress", () => <ProgressPage />],
  ["history", () => <HistoryPage />],
  ["player", (name) => <ProfilePage name={name} />],
  ["leaders", (kind) => <LeadersPage bots={kind === "bots"} />],
  ["members", () => <MembersPage />],
  ["organise", (part) => <OrganisePage part={part} />],
  ["tournaments", () => <TournamentsPage />],
  ["new-tournament", () => <CreatePage />],
  ["tournament", (id) => <LoadedTournament id={id} view={TournamentPage} />],
  ["projector", (id) => <LoadedTournament id={id} view={ProjectorPage} />],
  ["print", (id) => <LoadedTournament id={id} view={PrintPage} />],
  ["pad", () => <PadPage />],
  ["rules", (name) => <RulesPage name={name} />],
  ["fair-deals", () => <FairDealsPage />],
  ["account", () => (me.value ? <AccountPage /> : <SignInPage code="" />)],
  ["sign-in", (code) => <SignInPage code={code} />],
]);

function needsAccount(page: string): boolean {
  const closed = catalogue.value?.membersOnly
    ? [
        "join",
        "match",
        "replay",
        "review",
        "player",
        "leaders",
        "tournaments",
        "tournament",
        "projector",
        "print",
      ]
    : [];
  return ["members", "organise", "practice", "progress", ...closed].includes(page);
}

function Routed({ page, subject }: { page: string; subject: string }) {
  const [error] = useErrorBoundary();
  if (error) return <Failed sentence={sentenceOf(error)} />;
  if (!me.value && needsAccount(page)) return <MembersOnlyPage />;
  return (
    PAGES.get(page)?.(subject) ?? (
      <Page title="Not found">
        <LoadingOrFailure failure="There is no page at this address. The link may have been cut short." />
      </Page>
    )
  );
}

function Failed({ sentence }: { sentence: string }) {
  return (
    <Page title="This page cannot go on">
      <div class="panel stack centred">
        <p role="alert">{sentence}</p>
        <Button kind="primary" onClick={() => location.reload()}>
          Load it again
        </Button>
      </div>
    </Page>
  );
}

export function App() {
  const isReady = useSignal(false);
  const credentials = [usableToken(), soloKey.value];
  const failure = useTask(async (signal) => {
    const [listed] = await Promise.all([
      catalogue.value ?? matchmaker.getCatalogue({}, { signal }),
      loadAccount(signal),
    ]);
    catalogue.value = listed;
    isReady.value = true;
  }, credentials);
  const inboxFailure = useTask(
    async (stop) => me.value && followInbox(stop),
    [me.value?.name, ...credentials],
  );
  useCallsToTable();
  const { page, subject } = route.value;
  return (
    <>
      <Notices failure={me.value ? inboxFailure : ""} />
      {failure ? (
        <Failed sentence={failure} />
      ) : (
        isReady.value && <Routed key={`${page}/${subject}`} page={page} subject={subject} />
      )}
    </>
  );
}
