// Waiting on one of the coach's streams, which tell of their work and end with an answer.

import { useSignal } from "@preact/signals";
import type { ReviewWork } from "v1/coach";
import { retrying } from "../api/retry";
import { type Loading, useLoad } from "../ui/hooks";
import { LoadingOrFailure } from "../ui/page";
import { counted } from "../words/phrases";
import "./coach.css";

type Message<T> = {
  kind: { case: "work"; value: ReviewWork } | { case: "answer"; value: T } | { case: undefined };
};

export function useAnswer<T>(
  open: (signal: AbortSignal) => AsyncIterable<Message<T>>,
): Loading<T> & { work: ReviewWork | undefined } {
  const work = useSignal<ReviewWork>();
  const follow = async (stop: AbortSignal, mended: () => void) => {
    for await (const { kind } of open(stop)) {
      mended();
      if (kind.case === "answer") return kind.value;
      if (kind.case === "work") work.value = kind.value;
    }
    throw new Error("The coach's stream ended without an answer.");
  };
  const loading = useLoad((stop) => retrying((mended) => follow(stop, mended), stop), []);
  return { ...loading, work: work.value };
}

export function Working({ work, failure }: { work: ReviewWork | undefined; failure: string }) {
  if (failure || !work?.hands) return <LoadingOrFailure failure={failure} />;
  return (
    <label class="panel stack centred working">
      Reviewing: {work.handsDone} of {counted(work.hands, "hand")} done
      <progress value={work.handsDone} max={work.hands} />
    </label>
  );
}
