// The score pad, for a match played with real cards.

import { useSignal } from "@preact/signals";
import { type HandScore, MatchStatus } from "v1/score";
import { me } from "../account/account";
import { saveFile } from "../api/records";
import { chosenRules } from "../lobby/terms";
import { TermsDialog } from "../lobby/terms_dialog";
import { sum } from "../numbers";
import { ScoreSheet } from "../score/sheet";
import { site } from "../site";
import { Button, Failure, Field, Form } from "../ui/controls";
import { Confirm } from "../ui/dialog";
import { useAction, useLoad } from "../ui/hooks";
import { Page } from "../ui/page";
import { END_WORDS, winnerOf } from "../words/narration";
import type { Names } from "../words/phrases";
import { rulesPhrase } from "../words/terms";
import { HandForm } from "./hand_form";
import { type Hand, namesOn, type Pad, pad, padTerms, score } from "./pad";
import { ImportForm, ReportForm, Reports } from "./reports";
import { Outcome } from "./table_match";
import "./pad.css";

export function PadPage() {
  return (
    <Page title="Score pad">
      {pad.value ? <Scoring kept={pad.value} /> : <NewPad />}
      {me.value && !site.isSolo && pad.value && <ImportForm />}
      {me.value && !site.isSolo && <Reports />}
    </Page>
  );
}

function scoreSentence(hand: HandScore, names: Names): string {
  const winner = winnerOf(hand);
  const who = winner ? `${names.of(winner)} scored ${sum(hand.points)}` : "nobody scored";
  return `Last hand: ${who}${winner && hand.end ? ` (${END_WORDS[hand.end].toLowerCase()})` : ""}.`;
}

function NewPad() {
  const [isChoosing, terms] = [useSignal(false), padTerms.value];
  const start = async (field: (name: string) => string) => {
    const players = [field("first").trim(), field("second").trim()];
    pad.value = { players, terms, startedMs: Date.now(), hands: [] };
  };
  return (
    <div class="two-columns">
      <section class="panel">
        <h2>Playing with real cards?</h2>
        <Form action={useAction()} onSubmit={start}>
          <div class="fields">
            <Field
              label="First player"
              name="first"
              autocapitalize="words"
              maxLength={32}
              pattern=".*\S.*"
              defaultValue={me.value?.name}
            />
            <Field
              label="Second player"
              name="second"
              autocapitalize="words"
              maxLength={32}
              pattern=".*\S.*"
            />
          </div>
          <p class="row">
            <b class="grow">{rulesPhrase(terms.preset, chosenRules(terms))}</b>
            <Button aria-label="Change the rules" onClick={() => (isChoosing.value = true)}>
              Change
            </Button>
          </p>
          <Button kind="primary" type="submit">
            Start the pad
          </Button>
        </Form>
      </section>
      {me.value && !site.isSolo && <ImportForm />}
      {isChoosing.value && (
        <TermsDialog chosen={padTerms} rulesOnly onClose={() => (isChoosing.value = false)} />
      )}
    </div>
  );
}

function Scoring({ kept }: { kept: Pad }) {
  const { value: scored, failure } = useLoad((signal) => score(kept, signal), [kept]);
  const [action, isClearing] = [useAction(), useSignal(false)];
  const { hands, terms } = kept;
  const names = namesOn(kept, scored?.sheet);
  const isOver = scored && scored.sheet?.status !== MatchStatus.UNFINISHED;
  const last = scored?.sheet?.games.at(-1);
  const latest = last?.hands.at(-1);
  const clear = () => (pad.value = undefined);
  const add = async (hand: Hand, signal: AbortSignal) => {
    const longer = { ...kept, hands: [...hands, hand] };
    await score(longer, signal); // A hand that the rules refuse is never kept.
    pad.value = longer;
  };
  return (
    <div class="two-columns">
      <section class="panel stack">
        {isOver ? (
          <>
            <Outcome names={names} />
            {!site.isSolo && (
              <ReportForm key={scored.record} record={scored.record} players={kept.players} />
            )}
          </>
        ) : (
          <>
            <h2>Hand {hands.length + 1}</h2>
            {latest && <p role="status">{scoreSentence(latest, names)}</p>}
            <HandForm key={hands.length} {...{ names, action, add }} />
          </>
        )}
      </section>
      <section class="panel stack" aria-label="The sheet">
        <small>{rulesPhrase(terms.preset, chosenRules(terms))}</small>
        <Failure>{failure}</Failure>
        <ScoreSheet
          names={names}
          playing={isOver ? undefined : last?.ending ? [] : (last?.hands ?? [])}
        />
        <div class="buttons">
          <Button
            disabled={!hands.length}
            onClick={() => (pad.value = { ...kept, hands: hands.slice(0, -1) })}
          >
            Undo
          </Button>
          <Button disabled={!scored} onClick={() => saveFile("pad.gin.toml", scored?.record ?? "")}>
            Download
          </Button>
          <Button onClick={hands.length ? () => (isClearing.value = true) : clear}>New pad</Button>
        </div>
      </section>
      {isClearing.value && (
        <Confirm
          title="Start a new pad?"
          yes="Clear this one"
          onClose={() => (isClearing.value = false)}
          onYes={clear}
        >
          This one is cleared from this browser. Download it or send it to the club first, to keep
          it.
        </Confirm>
      )}
    </div>
  );
}
