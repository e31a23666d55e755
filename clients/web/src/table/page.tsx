// The table, for a player or a spectator.

import { useSignal } from "@preact/signals";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { type Match, PlayerKind } from "v1/club";
import { MatchStatus } from "v1/score";
import { Phase, type Update, type View } from "v1/view";
import { me } from "../account/account";
import { Board } from "../board/board";
import { Seat } from "../board/seat";
import { ShowdownPanel } from "../board/showdown";
import { hasPlayed } from "../coach/never_played";
import { UnfairAlarm, useVerdicts } from "../deals/verdicts";
import { isAtTable } from "../lobby/inbox";
import { href } from "../router";
import { other } from "../seats";
import { Actions, prompt } from "../turn/actions";
import { Melding } from "../turn/melding";
import { Moves } from "../turn/moves";
import { Question } from "../turn/question";
import { useTurn } from "../turn/turn";
import { Button } from "../ui/controls";
import { useSteady, useTask, useTitle } from "../ui/hooks";
import { Icon, IconButton } from "../ui/icon";
import { LoadingOrFailure, Page } from "../ui/page";
import { eventSentence, playSentence } from "../words/narration";
import { Names } from "../words/phrases";
import { Clock } from "./clock";
import { useCompany } from "./company";
import { hasHints } from "./hint";
import { LiveMatch } from "./live_match";
import { Dialogs, type Opened, PlayingSheet } from "./menu";
import { isRematchOffered, Result, ResultActions } from "./result";
import { useShowdown } from "./showdown";
import { useSounds } from "./sound";
import { Pause, PauseActions, TableNews } from "./talk";
import { TutorDialog, useTutor } from "./tutor";
import "./table.css";

export function MatchPage({ id }: { id: string }) {
  const live = useMemo(() => new LiveMatch(id), [me.value?.name]);
  const failure = useTask((stop) => live.run(stop), [live]);
  const [match, update] = [live.match.value, live.shown.value];
  if (match && update?.view && !failure)
    return <Table {...{ live, match, update }} view={update.view} />;
  if (!failure)
    return (
      <main class="table opening">
        <h1>
          Finding your table… <a href={href("")}>Lobby</a>
        </h1>
      </main>
    );
  return (
    <Page title="Match">
      <LoadingOrFailure failure={failure} />
    </Page>
  );
}

function Table(props: { live: LiveMatch; match: Match; update: Update; view: View }) {
  const { live, match, update, view } = props;
  const names = new Names(match, view.seat);
  const near = view.seat || 1;
  const tutor = useTutor(live, match, update);
  const { stopped } = tutor;
  const turn = useTurn(tutor, update, {
    isOpen: live.isCaughtUp.value && !live.clocks.value.clocks?.paused && !tutor.isLooking,
    isFromMemory: match.terms?.fromMemory,
  });
  const opened = useSignal<Opened>();
  const company = useCompany(live, names);
  const canTalk =
    company.isSeated && match.players.every(({ kind }) => kind !== PlayerKind.HOUSE_BOT);
  const hasAids = !(view.seat && match.terms?.fromMemory);
  // Without the earlier plays, no card that the opponent picked up stays face up.
  const onBoard = hasAids ? view : { ...view, history: view.history.slice(-1) };
  const verdicts = useVerdicts(match);
  const { showdown, dismiss } = useShowdown(view, live.wasOver);
  const hasResult =
    !showdown && update.last && Boolean(match.sheet?.games[view.gameNumber - 1]?.ending);
  const isStopped = company.paused && !showdown && !hasResult;
  const defence =
    !isStopped && view.phase === Phase.DEFENCE && view.turn === view.seat
      ? update.choices[0]
      : undefined;
  const isMyTurn = turn.choices.length > 0 && view.phase !== Phase.JOINING;
  const versus = `${names.of(near)} against ${names.of(other(near))}`;
  const isPaused = Boolean(showdown || hasResult || defence || isStopped);
  const isAwaited = view.seat > 0 && !company.paused && live.clocks.value.view?.turn === view.seat;
  useTitle(isMyTurn || (isPaused && isAwaited) ? "● Your turn" : versus);
  useSounds(
    update,
    isMyTurn,
    hasResult && !live.wasOver && view.seat > 0 && match.sheet?.winner === view.seat,
  );
  const isFree = !view.seat || (hasResult && match.sheet?.status !== MatchStatus.UNFINISHED);
  useEffect(() => {
    isAtTable.value = !isFree;
    return () => (isAtTable.value = false);
  }, [isFree]);
  // Before the table is shown, since a player can leave it at once.
  useLayoutEffect(() => {
    if (view.seat) hasPlayed.value = true;
  }, []);
  const main = useRef<HTMLElement>(null);
  useEffect(() => {
    // What had the focus has often just left the table.
    if (document.activeElement === document.body) main.current?.focus();
  });
  const isSteady = useSteady(`${Boolean(showdown)} ${hasResult} ${isStopped} ${company.askedBy}`);

  const tryAgain = () => {
    tutor.dismiss();
    turn.pick();
  };
  const [back, backTo] = match.tournamentId
    ? ["Tournament", href("tournament", match.tournamentId)]
    : ["Lobby", href("")];
  const overlayName = isStopped ? "A pause" : "The end of the hand";
  const last = view.history.at(-1);
  const dealt = view.hand?.dealer ? `${names.does(view.hand.dealer, "deal")}.` : null;
  const told = last ? last.seat !== view.seat && playSentence(last, names) : dealt;
  return (
    <main
      ref={main}
      tabIndex={-1}
      class={["table", isPaused && "paused", canTalk && "talking"].filter(Boolean).join(" ")}
    >
      <h1 class="unseen">{versus}</h1>
      <UnfairAlarm verdicts={verdicts} />
      <div class="far-side">
        <a class="round" href={backTo} aria-label={back} title={back}>
          <Icon name="back" />
        </a>
        <Seat
          match={match}
          view={view}
          seat={other(near)}
          isAway={company.isAway && !isRematchOffered(match)}
        >
          <Clock live={live} seat={other(near)} />
        </Seat>
        {canTalk && (
          <IconButton name="talk" label="Say or pause" onClick={() => (opened.value = "talk")} />
        )}
        <IconButton name="menu" label="Menu" onClick={() => (opened.value = "menu")} />
      </div>
      {isPaused ? (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it can scroll, and keys must reach it.
        <section class="overlay" aria-label={overlayName} tabIndex={0}>
          {isStopped && <Pause {...{ company, names }} />}
          {showdown && <ShowdownPanel showdown={showdown} names={names} />}
          {hasResult && <Result names={names} number={view.gameNumber} verdicts={verdicts} />}
          {hasResult && match.sheet?.status !== MatchStatus.UNFINISHED && (
            <p class="centred">
              <a href={href("replay", match.id)}>Replay</a>
            </p>
          )}
          {defence && !showdown && <Melding sender={live} {...{ view, names }} choice={defence} />}
        </section>
      ) : (
        <Board view={onBoard} nearSeat={near} controls={view.seat ? turn.controls : undefined} />
      )}
      <TableNews {...{ company, names }} />
      {isPaused ? (
        <p class="status" role="status">
          <span class="mine">
            {isAwaited && Boolean(match.terms?.clock?.moveSeconds) && "Your clock is running."}
            {isRematchOffered(match) && `${names.of(other(near))} wants a rematch.`}
          </span>
        </p>
      ) : (
        <p class="status">
          <span>{told}</span>
          <span class={isMyTurn ? "mine" : ""}>
            {live.refusal.value ||
              (tutor.isLooking ? "The tutor is looking…" : prompt(view, turn, names))}
          </span>
        </p>
      )}
      <div class="unseen" role="log" aria-label="Moves">
        <p key={`${view.gameId} ${update.version}`}>
          {update.events.map((event) => (
            <>{eventSentence(event, names)} </>
          ))}
        </p>
        <p key={isMyTurn && update.version}>
          {isMyTurn && `Your turn. ${prompt(view, turn, names)}`}
        </p>
        <p>{live.refusal.value}</p>
      </div>
      <div class="near-side">
        {view.seat > 0 && (
          <IconButton
            name="sort"
            label={`Sort the cards; now by ${turn.sortingName}`}
            onClick={turn.sort}
          />
        )}
        <Seat match={match} view={view} seat={near}>
          <Clock live={live} seat={near} />
        </Seat>
        {view.seat > 0 && hasHints(match) && !view.ending && (
          <IconButton name="bulb" label="Hint" onClick={() => (opened.value = "hint")} />
        )}
        <IconButton name="sheet" label="Score sheet" onClick={() => (opened.value = "sheet")} />
      </div>
      <div class={isSteady ? "actions" : "actions changing"}>
        {showdown ? (
          <Button kind="gold" focused onClick={dismiss}>
            Continue
          </Button>
        ) : hasResult ? (
          <ResultActions live={live} names={names} />
        ) : isStopped ? (
          <PauseActions {...{ company, names }} />
        ) : (
          view.seat > 0 && !defence && <Actions view={view} turn={turn} />
        )}
      </div>
      <Sidebar view={hasAids ? view : { ...view, history: [] }} names={names} />
      {stopped ? (
        <TutorDialog
          mistake={stopped.mistake}
          view={view}
          onAgain={tryAgain}
          onInsist={() => {
            tryAgain();
            void live.play(stopped.move);
          }}
        />
      ) : (
        <Question sender={tutor} {...{ view, turn, names }} />
      )}
      <Dialogs {...{ opened, live, view, names, company }} />
    </main>
  );
}

function Sidebar({ view, names }: { view: View; names: Names }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it can scroll, and keys must reach it.
    <section class="sidebar" aria-label="Score and moves" tabIndex={0}>
      <PlayingSheet view={view} names={names} />
      <Moves view={view} names={names} />
    </section>
  );
}
