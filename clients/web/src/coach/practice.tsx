// The player's own mistakes, one after another.

import { useSignal } from "@preact/signals";
import { coach } from "../api/clients";
import { href } from "../router";
import { Button } from "../ui/controls";
import { Page } from "../ui/page";
import { when } from "../words/phrases";
import { useAnswer, Working } from "./answer";
import { ExercisePage } from "./exercise_page";

export function PracticePage() {
  const round = useSignal(0);
  return <NextMistake key={round.value} onNext={() => round.value++} />;
}

function NextMistake({ onNext }: { onNext: () => void }) {
  const found = useAnswer((signal) => coach.findPractice({}, { signal }));
  const practice = found.value;
  if (practice?.exerciseId) {
    const onward = (
      <Button kind="gold" focused onClick={onNext}>
        {practice.due > 1 ? `Next: ${practice.due - 1} more due` : "Next"}
      </Button>
    );
    return <ExercisePage id={practice.exerciseId} onward={onward} />;
  }
  return (
    <Page title="Practice">
      {practice ? (
        <div class="panel stack centred">
          <p>
            {practice.nextTime
              ? `No mistake is due now. The next comes back at ${when(practice.nextTime)}.`
              : "There is no mistake to practise. Finish a match, and any in it will come back here."}
          </p>
          <a class="button primary" href={href("")}>
            Play a match
          </a>
        </div>
      ) : (
        <Working {...found} />
      )}
    </Page>
  );
}
