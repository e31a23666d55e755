// A lesson, a puzzle or a mistake as it is played. It draws nothing.

import { batch, signal } from "@preact/signals";
import type { PlayExerciseResponse } from "v1/coach";
import type { Update } from "v1/view";
import { coach } from "../api/clients";
import { sentenceOf } from "../api/errors";
import { pause } from "../api/retry";
import { paceMs } from "../preferences";
import { Stored } from "../storage";
import type { AnyMove, Sender } from "../turn/sender";

export const lessonsDone = new Stored<string[]>("lessons", []);

export class Exercise implements Sender {
  readonly state = signal<PlayExerciseResponse | undefined>(undefined);
  /** It trails the state while the opponent's replies are played out. */
  readonly shown = signal<Update | undefined>(undefined);
  readonly isBusy = signal(false);
  readonly sending = signal<AnyMove | undefined>(undefined);
  readonly refusal = signal("");
  private moves: AnyMove[] = [];

  constructor(private id: string) {}

  async begin(signal: AbortSignal): Promise<void> {
    await this.show(await coach.playExercise({ exerciseId: this.id }, { signal }));
  }

  play(move: AnyMove): Promise<void> {
    return this.ask([...this.moves, move], false);
  }

  showAnswer(): Promise<void> {
    return this.ask(this.moves, true);
  }

  private async ask(moves: AnyMove[], showAnswer: boolean): Promise<void> {
    if (this.isBusy.value) return;
    [this.isBusy.value, this.refusal.value] = [true, ""];
    try {
      const state = await coach.playExercise({ exerciseId: this.id, moves, showAnswer });
      if (!state.wrong) this.moves = moves;
      await this.show(state);
    } catch (error) {
      this.refusal.value = sentenceOf(error);
    }
    this.isBusy.value = false;
  }

  private async show(state: PlayExerciseResponse): Promise<void> {
    // Today's puzzle has an id of its own, which lasts past midnight.
    this.id = state.exerciseId;
    // An answer comes with the last turn's updates again.
    const seen = this.shown.value?.version ?? -1;
    for (const update of state.updates.slice(0, -1).filter(({ version }) => version > seen)) {
      this.shown.value = update;
      await pause(paceMs.value);
    }
    batch(() => ([this.state.value, this.shown.value] = [state, state.updates.at(-1)]));
    const isLesson = !/^(puzzle|mistake)-/.test(this.id);
    if (state.finished && isLesson)
      lessonsDone.value = [...new Set([...lessonsDone.value, this.id])];
  }
}
