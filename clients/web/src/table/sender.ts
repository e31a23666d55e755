import type { ReadonlySignal } from "@preact/signals";
import type { AnyMove } from "./game_stream";

/** Where a player's moves go: to a match, to the tutor first, or to an exercise. */
export interface Sender {
  readonly sending: ReadonlySignal<AnyMove | undefined>;
  readonly refusal: ReadonlySignal<string>;
  play(move: AnyMove): Promise<void>;
}
