import type { MessageInitShape } from "@bufbuild/protobuf";
import type { ReadonlySignal } from "@preact/signals";
import type { MoveSchema } from "v1/moves";

export type AnyMove = MessageInitShape<typeof MoveSchema>;

/** Where a player's moves go: to a match, to the tutor first, or to an exercise. */
export interface Sender {
  readonly sending: ReadonlySignal<AnyMove | undefined>;
  readonly refusal: ReadonlySignal<string>;
  play(move: AnyMove): Promise<void>;
}
