// The way to the first lesson, for someone who may not know the game.

import { href, returningTo } from "../router";
import { Stored } from "../storage";
import { lessonsDone } from "./exercise";

const FIRST_LESSON = "first-hand";

/** Whether this browser has sat at a table. */
export const hasPlayed = new Stored("played", false);

export function isNewcomer(): boolean {
  return !hasPlayed.value && !lessonsDone.value.includes(FIRST_LESSON);
}

/** `then` is where to come back to. */
export function NeverPlayed({ then }: { then?: string }) {
  const lesson = href("exercise", FIRST_LESSON);
  return (
    <p>
      Never played?{" "}
      <a href={then ? returningTo(then, lesson) : lesson}>Learn with one guided hand</a>.
    </p>
  );
}
