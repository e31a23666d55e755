// Stepping through a finished game, through either player's eyes or with all cards open.

import { useSignal } from "@preact/signals";
import { useEffect, useLayoutEffect } from "preact/hooks";
import type { Match } from "v1/club";
import { Perspective } from "v1/engine";
import { openMatch } from "../api/clients";
import { allUpdates } from "../api/updates";
import { Board } from "../board/board";
import { Seat } from "../board/seat";
import { ShowdownPanel } from "../board/showdown";
import { UnfairAlarm, useVerdicts } from "../deals/verdicts";
import { TableMatch } from "../pad/table_match";
import { amend, href, replace, route } from "../router";
import { other, SEATS } from "../seats";
import { Result } from "../table/result";
import { Dialog } from "../ui/dialog";
import { useKeys, useLoad, useTitle } from "../ui/hooks";
import { Icon, IconButton } from "../ui/icon";
import { LoadingOrFailure, Page } from "../ui/page";
import { eventSentence } from "../words/narration";
import { Names, versus } from "../words/phrases";
import { Options } from "./options";
import { addressOf, finishedGames, type Game, type Step, stepNamed, stepsOf } from "./steps";
import { Timeline } from "./timeline";
import "./replay.css";

const STEP_MS = 900;
const PERSPECTIVES = [Perspective.OPEN, Perspective.SEAT_1, Perspective.SEAT_2];

export function ReplayPage({ id }: { id: string }) {
  const { query } = route.value;
  const number = Number(query.get("game") ?? 1);
  const eyes = SEATS.find((seat) => seat === Number(query.get("seat"))) ?? 0;
  const { value: game, failure } = useLoad(
    async (signal): Promise<Game> => {
      const { match, assignment } = await openMatch(id, signal);
      const request = {
        gameId: match?.gameIds[number - 1] ?? "",
        perspective: PERSPECTIVES[eyes] as Perspective,
      };
      const updates =
        finishedGames(match).includes(number) && !match?.atTable
          ? await allUpdates(request, signal)
          : [];
      return {
        match: match as Match,
        number,
        eyes,
        ownSeat: assignment?.seat ?? 0,
        steps: stepsOf(updates),
      };
    },
    [number, eyes],
  );
  if (game?.steps.length && !failure) return <Replay game={game} />;
  if (game?.match.atTable) return <TableMatch match={game.match} />;
  return (
    <Page title="Replay">
      {game && !failure ? (
        <p class="panel">
          Game {number} has not been played to its end, so there is nothing to replay.{" "}
          <a href={href("match", id)}>Go to the match</a>.
        </p>
      ) : (
        <LoadingOrFailure failure={failure} />
      )}
    </Page>
  );
}

function wayOut({ match, ownSeat }: Game): [title: string, to: string] {
  if (match.tournamentId) return ["Tournament", href("tournament", match.tournamentId)];
  return ownSeat ? ["History", href("history")] : ["Lobby", href("")];
}

function Onward({ game: { match, number, eyes } }: { game: Game }) {
  return (
    <p class="centred">
      {finishedGames(match).includes(number + 1) ? (
        <a href={addressOf(match.id, number + 1, eyes)}>Next game</a>
      ) : (
        <a href={href("review", match.id)}>Review the match</a>
      )}
    </p>
  );
}

function Replay({ game }: { game: Game }) {
  const { match, number, eyes, steps } = game;
  const names = new Names(match);
  const [place, isPlaying, isMenuOpen] = [
    useSignal(stepNamed(steps, route.value.query)),
    useSignal(false),
    useSignal(false),
  ];
  const verdicts = useVerdicts(match);
  const at = Math.min(place.value, steps.length - 1);
  const step = steps[at] as Step;
  const isEnd = at === steps.length - 1;
  const goTo = (index: number) => (place.value = Math.max(0, Math.min(index, steps.length - 1)));
  const startOf = (hand: number) => steps.findIndex((each) => each.hand >= hand);
  const previousHand = () => goTo(startOf(step.hand - Number(at === startOf(step.hand))));
  const nextHand = () => goTo(startOf(step.hand + 1) < 0 ? steps.length : startOf(step.hand + 1));
  const look = (seat: number) => replace(addressOf(match.id, number, seat, step));
  const toggle = () => {
    if (isEnd) goTo(0);
    isPlaying.value = !isPlaying.value;
  };

  const title = `Replay of ${versus(match.players)}`;
  useTitle(title);
  // Any later, and it would undo a key pressed as the replay appears.
  useLayoutEffect(() => void goTo(stepNamed(steps, route.value.query)), [steps, route.value]);
  useEffect(() => {
    // Safari refuses an address that changes many times a second.
    const timer = setTimeout(() => amend(addressOf(match.id, number, eyes, step)), 200);
    return () => clearTimeout(timer);
  }, [step, route.value]);
  useEffect(() => {
    if (isEnd) isPlaying.value = false;
    const timer = isPlaying.value
      ? setTimeout(() => goTo(at + 1), STEP_MS * (step.isShowdown ? 4 : 1))
      : undefined;
    return () => clearTimeout(timer);
  }, [step, isPlaying.value]);
  useKeys({
    ArrowLeft: () => goTo(place.value - 1),
    ArrowRight: () => goTo(place.value + 1),
    ArrowUp: previousHand,
    ArrowDown: nextHand,
    Home: () => goTo(0),
    End: () => goTo(steps.length),
    " ": toggle,
    v: () => look((eyes + 1) % 3),
  });

  const near = eyes || game.ownSeat || 1;
  // Of an update that makes two steps, each tells its own part.
  const isDeal = !step.isShowdown && step.update.events.some(({ kind }) => kind.case === "dealt");
  const told = step.update.events.filter(({ kind }) => (kind.case === "dealt") === isDeal);
  const [back, backTo] = wayOut(game);
  const options = <Options game={game} look={look} />;
  return (
    <main class="table replay">
      <h1 class="unseen">{title}</h1>
      <UnfairAlarm verdicts={verdicts} />
      <div class="far-side">
        <a class="round" href={backTo} aria-label={back} title={back}>
          <Icon name="back" />
        </a>
        <Seat match={match} view={step.view} seat={other(near)} />
        <IconButton name="menu" label="Menu" onClick={() => (isMenuOpen.value = true)} />
      </div>
      {step.isShowdown || isEnd ? (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it can scroll, and keys must reach it.
        <section class="overlay" aria-label="The end of the hand" tabIndex={0}>
          {step.view.showdown && !isEnd ? (
            <ShowdownPanel showdown={step.view.showdown} names={names} />
          ) : (
            <>
              <Onward game={game} />
              <Result names={names} number={number} verdicts={verdicts} />
            </>
          )}
        </section>
      ) : (
        <Board view={step.view} nearSeat={near} />
      )}
      <p class="status" role="status">
        {told.map((event) => (
          <span>{eventSentence(event, names)}</span>
        ))}
      </p>
      <div class="near-side">
        <Seat match={match} view={step.view} seat={near} />
        <IconButton
          name="eye"
          label={`Change the view; now ${eyes ? `as ${names.of(eyes)} saw it` : "all cards open"}`}
          onClick={() => look((eyes + 1) % 3)}
        />
      </div>
      <div class="actions">
        <Timeline steps={steps} at={at} names={names} onChange={goTo} />
        <IconButton name="first" label="Previous hand" onClick={previousHand} />
        <IconButton name="back" label="Previous move" onClick={() => goTo(at - 1)} />
        <IconButton
          name={isPlaying.value ? "pause" : "play"}
          label={isPlaying.value ? "Pause" : "Play"}
          onClick={toggle}
        />
        <IconButton name="next" label="Next move" onClick={() => goTo(at + 1)} />
        <IconButton name="last" label="Next hand" onClick={nextHand} />
      </div>
      <section class="sidebar" aria-label="The match">
        {options}
      </section>
      {isMenuOpen.value && (
        <Dialog title="This match" onClose={() => (isMenuOpen.value = false)}>
          {options}
        </Dialog>
      )}
    </main>
  );
}
