// A match as it is played or watched, game after game. It draws nothing.

import { batch, signal } from "@preact/signals";
import { type Assignment, type Match, PlayerKind } from "v1/club";
import type { Clocks, Update } from "v1/view";
import { matchmaker } from "../api/clients";
import { reasonOf, sentenceOf } from "../api/errors";
import { pause } from "../api/retry";
import { changeNotes, contributionTo, noteUpdate } from "../deals/notes";
import { paceMs } from "../preferences";
import { other } from "../seats";
import { type AnyMove, GameStream, lastUpdate } from "./game_stream";

// With more waiting than this, as after a sleep, the table jumps to the present.
const MOST_PACED = 6;

export class LiveMatch {
  readonly match = signal<Match | undefined>(undefined);
  /** The viewer's; 0 for a spectator. */
  readonly seat = signal(0);
  /** What is on the table. It trails the game while the opponent's moves are played out. */
  readonly shown = signal<Update | undefined>(undefined);
  readonly isCaughtUp = signal(true);
  readonly clocks = signal<{ clocks?: Clocks; turn: number; at: number }>({ turn: 0, at: 0 });
  readonly sending = signal<AnyMove | undefined>(undefined);
  readonly refusal = signal("");
  /** The game on the table is over, and the match's sheet has it. */
  readonly isSettled = signal(false);
  /** The match was over before this page was opened. */
  wasOver = false;
  goOn = () => {};

  private stream: GameStream | undefined;
  private latest: Update | undefined;
  private waiting: Update[] = [];
  private shownAt = 0;

  constructor(readonly id: string) {}

  async run(stop: AbortSignal): Promise<void> {
    let assignment = await this.refresh(stop);
    if (!assignment.gameId) {
      this.wasOver = true;
      this.show(await lastUpdate(this.match.value?.gameIds.at(-1) ?? "", assignment.seat, stop));
      this.isSettled.value = true;
    }
    while (assignment.gameId) {
      const { gameId } = assignment;
      const listener = {
        onUpdate: (update: Update) => this.receive(update),
        onClocks: (clocks?: Clocks) => this.setClocks(clocks),
        reassign: () => this.refresh(stop),
      };
      this.stream = new GameStream(assignment, listener, stop);
      await this.stream.follow();
      assignment = await this.refresh(stop);
      if (assignment.gameId === gameId) continue; // A failover has taken the ending back.
      this.isSettled.value = true;
      if (!assignment.gameId) return;
      await new Promise<void>((resolve) => (this.goOn = resolve));
      assignment = await this.refresh(stop);
      if (!assignment.gameId) return this.run(stop);
    }
  }

  async play(move: AnyMove): Promise<void> {
    const shown = this.shown.value;
    if (this.sending.value && move.kind?.case !== "resign") return;
    [this.sending.value, this.refusal.value] = [move, ""];
    try {
      await this.stream?.submit(shown?.version ?? 0, move);
      // The game has moved on, by this move or another tab's, and the stream has yet to say so.
      if (this.shown.value === shown) this.isCaughtUp.value = false;
    } catch (error) {
      if (reasonOf(error)) this.refusal.value = sentenceOf(error);
    } finally {
      if (this.sending.value === move) this.sending.value = undefined;
    }
  }

  private async refresh(stop: AbortSignal): Promise<Assignment> {
    const { match, assignment } = await matchmaker.getMatch({ matchId: this.id }, { signal: stop });
    batch(() => {
      this.match.value = match;
      this.seat.value = assignment?.seat ?? 0;
    });
    return assignment as Assignment;
  }

  private receive(update: Update): void {
    const { view } = update;
    const isFirst =
      view?.gameId !== this.latest?.view?.gameId ||
      update.version !== (this.latest?.version ?? 0) + 1;
    this.latest = update;
    this.isSettled.value = false;
    this.setClocks(update.clocks);
    if (view?.seat) {
      const opponent = this.match.value?.players[other(view.seat) - 1];
      noteUpdate(update, view, opponent?.kind === PlayerKind.HOUSE_BOT);
      if (!update.superseded && update.choices[0]?.move?.kind.case === "join")
        void this.join(update);
    }
    const mover = update.events.map(({ kind }) =>
      kind.value && "seat" in kind.value ? kind.value.seat : 0,
    )[0];
    if (isFirst || mover === view?.seat || document.hidden || this.waiting.length >= MOST_PACED) {
      this.waiting = [];
      this.show(update);
    } else if (this.waiting.push(update) === 1) void this.playOut(this.waiting);
  }

  private async playOut(waiting: Update[]): Promise<void> {
    this.isCaughtUp.value = false;
    while (waiting.length) {
      const isDealt = this.shown.value?.view?.hand?.number;
      const wait = isDealt ? this.shownAt + paceMs.value - performance.now() : 0;
      if (wait > 0) await pause(wait);
      if (waiting !== this.waiting) return;
      this.show(waiting.shift() as Update);
    }
  }

  private show(update: Update): void {
    this.shownAt = performance.now();
    batch(() => {
      if (this.sending.value?.kind?.case !== "resign") this.sending.value = undefined;
      this.shown.value = update;
      this.refusal.value = "";
      this.isCaughtUp.value = update === this.latest || !this.latest;
    });
  }

  private setClocks(clocks: Clocks | undefined): void {
    this.clocks.value = { clocks, turn: this.latest?.view?.turn ?? 0, at: Date.now() };
  }

  private async join({ view, version }: Update): Promise<void> {
    if (!view) return;
    try {
      const move: AnyMove = {
        kind: { case: "join", value: { contribution: contributionTo(view) } },
      };
      if (await this.stream?.submit(version, move)) changeNotes(view.gameId, { joined: true });
    } catch (error) {
      // Another device of this player's may have been first.
      if (reasonOf(error) && reasonOf(error) !== "ALREADY_JOINED")
        this.refusal.value = sentenceOf(error);
    }
  }
}
