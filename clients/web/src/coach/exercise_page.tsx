// An exercise on the table, with the coach's words under the cards.

import { create } from "@bufbuild/protobuf";
import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { MatchSchema } from "v1/club";
import type { PlayExerciseResponse } from "v1/coach";
import { Phase, type Update, type View } from "v1/view";
import { Board } from "../board/board";
import { Seat } from "../board/seat";
import { ShowdownPanel } from "../board/showdown";
import { href, wayBack } from "../router";
import { SEATS } from "../seats";
import { Actions } from "../turn/actions";
import { Melding } from "../turn/melding";
import { Moves } from "../turn/moves";
import { Question } from "../turn/question";
import { Seen } from "../turn/seen";
import { useTurn } from "../turn/turn";
import { Dialog } from "../ui/dialog";
import { useKeys, useSteady, useTask, useTitle } from "../ui/hooks";
import { Icon, IconButton } from "../ui/icon";
import { LoadingOrFailure, Page } from "../ui/page";
import { cardIn, isSameMove, MoveWords, TextWithCards } from "../words/moves";
import { playSentence } from "../words/narration";
import { Names } from "../words/phrases";
import { Exercise } from "./exercise";
import "./coach.css";

/** `onward` is what to offer at the end, in place of the exercise that comes next. */
export function ExercisePage({ id, onward }: { id: string; onward?: ComponentChildren }) {
  const exercise = useMemo(() => new Exercise(id), [id]);
  const failure = useTask((stop) => exercise.begin(stop), [exercise]);
  const [state, update] = [exercise.state.value, exercise.shown.value];
  if (state && update?.view) return <Table {...{ exercise, state, update, onward }} />;
  return (
    <Page title="Learn">
      <LoadingOrFailure failure={failure} />
    </Page>
  );
}

function namesFor({ seat, rules }: View): Names {
  const players = SEATS.map((each) => ({ name: each === seat ? "You" : "Opponent" }));
  return new Names(create(MatchSchema, { players, terms: { rules } }), seat);
}

function Table(props: {
  exercise: Exercise;
  state: PlayExerciseResponse;
  update: Update;
  onward: ComponentChildren;
}) {
  const { exercise, state, update } = props;
  const view = update.view as View;
  const [names, isSeenOpen] = [namesFor(view), useSignal(false)];
  const turn = useTurn(exercise, update, { isOpen: !exercise.isBusy.value });
  const isPresent = update === state.updates.at(-1);
  const showdown = view.phase === Phase.OVER ? view.showdown : undefined;
  const defence = view.phase === Phase.DEFENCE ? update.choices[0] : undefined;
  const answer = update.choices.find(({ move }) => isSameMove(move, state.answers[0]));
  const showAnswer = () => void exercise.showAnswer();
  const last = view.history.at(-1);
  const isSteady = useSteady(`${state.finished}`);
  const [back, backTitle] = origin() ?? [href("learn"), "Learn"];
  useTitle(state.title);
  useKeys({ h: !state.finished && showAnswer, v: () => (isSeenOpen.value = true) });
  useLayoutEffect(() => turn.pick(cardIn(state.answers[0])), [state]);

  const seen = (
    <div class="stack">
      <Seen view={view} names={names} />
      <Moves view={view} names={names} />
    </div>
  );
  return (
    <main class="table exercise">
      <div class="far-side">
        <a class="round" href={back} aria-label={backTitle} title={backTitle}>
          <Icon name="back" />
        </a>
        <h1>{state.title}</h1>
        <IconButton name="eye" label="Cards seen" onClick={() => (isSeenOpen.value = true)} />
      </div>
      {showdown || defence ? (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it can scroll, and keys must reach it.
        <section class="overlay" aria-label="The end of the hand" tabIndex={0}>
          {showdown && <ShowdownPanel showdown={showdown} names={names} />}
          {defence && <Melding sender={exercise} choice={defence} {...{ view, names }} />}
        </section>
      ) : (
        <Board view={view} nearSeat={view.seat} controls={turn.controls} />
      )}
      <p class={state.wrong && isPresent ? "coach-says wrong" : "coach-says"} role="status">
        <span>
          {!isPresent ? (
            last && playSentence(last, names)
          ) : answer ? (
            <>
              The move is to <MoveWords {...answer} view={view} />.
            </>
          ) : (
            <TextWithCards>{exercise.refusal.value || state.text}</TextWithCards>
          )}
        </span>
      </p>
      <div class="near-side">
        <IconButton
          name="sort"
          label={`Sort the cards; now by ${turn.sortingName}`}
          onClick={turn.sort}
        />
        <Seat match={names.match} view={view} seat={view.seat} />
        {!state.finished && <IconButton name="bulb" label="Show the answer" onClick={showAnswer} />}
      </div>
      <div class={isSteady ? "actions" : "actions changing"}>
        {state.finished
          ? (props.onward ?? <Onward state={state} />)
          : !defence && <Actions view={view} turn={turn} />}
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it can scroll, and keys must reach it. */}
      <section class="sidebar" aria-label="Cards seen and moves" tabIndex={0}>
        {seen}
      </section>
      <Question sender={exercise} {...{ view, turn, names }} />
      {isSeenOpen.value && (
        <Dialog title="Cards seen" onClose={() => (isSeenOpen.value = false)}>
          {seen}
        </Dialog>
      )}
    </main>
  );
}

/** The review or the offer to play that led here, as a link. */
function origin(): [to: string, title: string] | undefined {
  const to = wayBack();
  return to
    ? [to, to.startsWith(href("review")) ? "Back to the review" : "Back to the offer"]
    : undefined;
}

function Onward({ state }: { state: PlayExerciseResponse }) {
  const [to, title] = origin() ?? [href(""), "Play a match"];
  const nextId = origin() ? "" : state.nextExerciseId;
  return (
    <>
      <a class={nextId ? "button" : "button gold"} href={to}>
        {title}
      </a>
      {nextId && (
        <a class="button gold" href={href("exercise", nextId)}>
          {nextId.startsWith("puzzle") ? "Next puzzle" : "Next lesson"}
        </a>
      )}
    </>
  );
}
