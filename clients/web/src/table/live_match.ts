// A match as it is played or watched, game after game. It draws nothing.

import { batch, signal } from "@preact/signals";
import { type Assignment, type Match, PlayerKind } from "v1/club";
import type { Clocks, Update, View } from "v1/view";
import { openMatch } from "../api/clients";
import { reasonOf, sentenceOf } from "../api/errors";
import { pause } from "../api/retry";
import { changeNotes, contributionTo, notesOn, noteUpdate } from "../deals/notes";
import { paceMs } from "../preferences";
import { href, replace } from "../router";
import { other } from "../seats";
import type { AnyMove } from "../turn/sender";
import { GameStream, lastUpdate } from "./game_stream";

// With more waiting than this, as after a sleep, the table jumps to the present.
const MOST_PACED = 6;

function isUnderWay({ hand, history, seat, ending }: View): boolean {
  return Boolean(ending) || (hand?.number ?? 0) > 1 || history.some((play) => play.seat === seat);
}

export class LiveMatch {
  readonly match = signal<Match | undefined>(undefined);
  /** The player's seat at the latest game. It is kept after the end, for a last word. */
  readonly seat = signal<Assignment | undefined>(undefined);
  /** What is on the table. It trails the game while the opponent's moves are played out. */
  readonly shown = signal<Update | undefined>(undefined);
  readonly isCaughtUp = signal(true);
  /** These are the game's own, whatever is on the table. */
  readonly clocks = signal<{ clocks?: Clocks; view?: View; at: number }>({ at: 0 });
  readonly sending = signal<AnyMove | undefined>(undefined);
  readonly refusal = signal("");
  /** The match was over before this page was opened. */
  wasOver = false;

  /** The end of the game before. It stays on the table, though the next is joined at once. */
  private held: Update | undefined;
  private stream: GameStream | undefined;
  private latest: Update | undefined;
  private waiting: Update[] = [];
  private shownAt = 0;

  constructor(readonly id: string) {}

  async run(stop: AbortSignal): Promise<void> {
    let assignment = await this.refresh(stop);
    const { gameIds, sheet, atTable } = this.match.value as Match;
    if (atTable) return replace(href("replay", this.id));
    const previous = gameIds.at(assignment.gameId ? -2 : -1) ?? "";
    if (!assignment.gameId) {
      this.wasOver = true;
      this.show(await lastUpdate(previous, assignment.seat, stop));
    } else if (notesOn(previous) && !sheet?.games.at(-1)?.hands.length) {
      this.held = await lastUpdate(previous, assignment.seat, stop);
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
      // It is the same game if a failover has taken the ending back.
      if (assignment.gameId !== gameId) this.held = this.latest;
    }
  }

  /** Leaves the end of one game for the next. */
  goOn(): void {
    const isBegun = this.latest !== this.held;
    this.held = undefined;
    if (isBegun && this.latest) this.show(this.latest);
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

  async refresh(stop?: AbortSignal): Promise<Assignment> {
    const { match, assignment } = await openMatch(this.id, stop);
    this.match.value = match;
    if (assignment?.seatToken) this.seat.value = assignment;
    return assignment as Assignment;
  }

  private receive(update: Update): void {
    const { view } = update;
    const isFirst =
      view?.gameId !== this.shown.value?.view?.gameId ||
      update.version !== (this.latest?.version ?? 0) + 1;
    this.latest = update;
    this.setClocks(update.clocks);
    if (view?.seat) {
      const opponent = this.match.value?.players[other(view.seat) - 1];
      noteUpdate(update, view, opponent?.kind === PlayerKind.HOUSE_BOT);
      if (!update.superseded && update.choices[0]?.move?.kind.case === "join")
        void this.join(update);
    }
    if (this.held && view && !isUnderWay(view)) {
      if (!this.shown.value) this.show(this.held);
      return;
    }
    this.held = undefined;
    const mover = update.events.map(({ kind }) =>
      kind.value && "seat" in kind.value ? kind.value.seat : 0,
    )[0];
    if (
      isFirst ||
      !update.events.length ||
      mover === view?.seat ||
      document.hidden ||
      this.waiting.length >= MOST_PACED
    ) {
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
      if (update.events.length && this.sending.value?.kind?.case !== "resign")
        this.sending.value = undefined;
      this.shown.value = update;
      this.refusal.value = "";
      this.isCaughtUp.value = update === this.latest || !this.latest;
    });
  }

  private setClocks(clocks: Clocks | undefined): void {
    this.clocks.value = { clocks, view: this.latest?.view, at: Date.now() };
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
