// One game's updates and moves. It mends itself: no update is missed, and no move made twice.

import type { CallOptions } from "@connectrpc/connect";
import type { Assignment } from "v1/club";
import { Perspective } from "v1/engine";
import type { Clocks, Update } from "v1/view";
import { engine } from "../api/clients";
import { reasonOf } from "../api/errors";
import { pause, retrying } from "../api/retry";
import type { AnyMove } from "../turn/sender";

const NEEDS_ASSIGNMENT = ["TOKEN_EXPIRED", "BAD_SEAT_TOKEN", "NO_SUCH_GAME"];
const REWOUND = ["REWOUND", "BAD_VERSION", "NO_SUCH_GAME"];
// The update that overtook such a move is on its way.
const OVERTAKEN = ["STALE_VERSION", "GAME_OVER", ...REWOUND];

interface Listener {
  onUpdate(update: Update): void;
  onClocks(clocks: Clocks | undefined): void;
  reassign(): Promise<Assignment>;
}

/** The end of a finished game, as a seat saw it. It needs no token now. */
export async function lastUpdate(
  gameId: string,
  seat: number,
  signal: AbortSignal,
): Promise<Update> {
  const perspective = [Perspective.SPECTATOR, Perspective.SEAT_1, Perspective.SEAT_2][seat];
  return (await engine.getUpdate({ gameId, perspective }, { signal })).update as Update;
}

export class GameStream {
  private readonly gameId: string;
  private version: number | undefined;

  constructor(
    private assignment: Assignment,
    private readonly listener: Listener,
    private readonly stop: AbortSignal,
  ) {
    this.gameId = assignment.gameId;
  }

  /** Returns once the game's last update has been passed on. */
  async follow(): Promise<void> {
    const ended = await this.whileSeated(
      (options) =>
        retrying(async (mended) => {
          const request = { gameId: this.gameId, afterVersion: this.version };
          for await (const { kind } of engine.watchGame(request, options)) {
            mended();
            if (kind.case === "heartbeat") this.listener.onClocks(kind.value.clocks);
            if (kind.case === "update") this.pass(kind.value);
          }
          return true;
        }, this.stop).catch((error) => {
          if (REWOUND.includes(reasonOf(error))) this.version = undefined;
          throw error;
        }),
      [...NEEDS_ASSIGNMENT, ...REWOUND],
    );
    if (!ended)
      this.listener.onUpdate(await lastUpdate(this.gameId, this.assignment.seat, this.stop));
  }

  /** Sends a move until it is answered. The version makes a repeat harmless. Gives whether it stands. */
  async submit(expectedVersion: number, move: AnyMove): Promise<boolean> {
    const request = { gameId: this.gameId, expectedVersion, move };
    try {
      const update = (
        await this.whileSeated((options) => engine.submitMove(request, options), NEEDS_ASSIGNMENT)
      )?.update;
      // The stream brings it too, but may be the slower of the two.
      if (update && update.version - 1 === this.version) this.pass(update);
      return update !== undefined;
    } catch (error) {
      if (!OVERTAKEN.includes(reasonOf(error))) throw error;
      return false;
    }
  }

  private pass(update: Update): void {
    if (update.version <= (this.version ?? 0)) return;
    this.version = update.version;
    this.listener.onUpdate(update);
  }

  /** Gets a new seat token when it must. Gives nothing if the game has ended meanwhile. */
  private async whileSeated<T>(
    call: (options: CallOptions) => Promise<T>,
    curable: string[],
  ): Promise<T | undefined> {
    while (this.assignment.gameId === this.gameId) {
      const { seatToken } = this.assignment;
      try {
        return await call({
          signal: this.stop,
          headers: seatToken ? { authorization: `Bearer ${seatToken}` } : {},
        });
      } catch (error) {
        if (!curable.includes(reasonOf(error))) throw error;
        await pause(200);
        this.assignment = await this.listener.reassign();
      }
    }
    return undefined;
  }
}
