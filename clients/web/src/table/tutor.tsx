// The tutor looks at each move before it is sent, and stops a bad one.

import { create } from "@bufbuild/protobuf";
import { useSignal } from "@preact/signals";
import type { Match } from "v1/club";
import { MoveSchema } from "v1/moves";
import { type Mistake, MistakeKind } from "v1/review";
import type { Update, View } from "v1/view";
import { coach } from "../api/clients";
import { tutorOn } from "../preferences";
import type { AnyMove } from "../turn/sender";
import { Button } from "../ui/controls";
import { Dialog } from "../ui/dialog";
import { cardIn, TextWithCards } from "../words/moves";
import { hasTutor, YourHand } from "./hint";
import type { LiveMatch } from "./live_match";

const PATIENCE_MS = 8000;

export function useTutor(live: LiveMatch, match: Match, update: Update) {
  const isLooking = useSignal(false);
  const stopped = useSignal<{ update: Update; move: AnyMove; mistake: Mistake }>();

  async function mistakeIn(move: AnyMove): Promise<Mistake | undefined> {
    const patience = new AbortController();
    const { signal } = patience;
    setTimeout(() => patience.abort(), PATIENCE_MS);
    // A tutor that cannot answer must not stop the game.
    const answer = await coach.checkMove({ matchId: match.id, move }, { signal }).catch(() => {});
    // The table has asked already whether to throw a card and pass up gin.
    const wasAsked = answer?.mistake?.kind === MistakeKind.MISSED_GIN;
    return wasAsked && cardIn(create(MoveSchema, move)) ? undefined : answer?.mistake;
  }

  async function play(move: AnyMove): Promise<void> {
    if (!(tutorOn.value && hasTutor(match) && update.choices.length > 1)) return live.play(move);
    if (isLooking.value) return;
    isLooking.value = true;
    const mistake = await mistakeIn(move);
    isLooking.value = false;
    if (live.shown.value !== update) return;
    if (mistake) stopped.value = { update, move, mistake };
    else await live.play(move);
  }

  return {
    sending: live.sending,
    refusal: live.refusal,
    play,
    isLooking: isLooking.value,
    stopped: stopped.value?.update === update ? stopped.value : undefined,
    dismiss: () => (stopped.value = undefined),
  };
}

export function TutorDialog(props: {
  mistake: Mistake;
  view: View;
  onAgain(): void;
  onInsist(): void;
}) {
  const { loss, reason } = props.mistake;
  return (
    <Dialog title="Wait a moment" onClose={props.onAgain}>
      <p>
        <b>That move loses {loss?.points.toFixed(1)} points on average.</b>{" "}
        <TextWithCards>{reason}</TextWithCards>
      </p>
      <YourHand view={props.view} />
      <div class="buttons">
        <Button onClick={props.onInsist}>Play it anyway</Button>
        <Button kind="primary" focused onClick={props.onAgain}>
          Try again
        </Button>
      </div>
    </Dialog>
  );
}
