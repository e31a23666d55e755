// Names, numbers and times, worded the same way on every page.

import { type Timestamp, timestampDate } from "@bufbuild/protobuf/wkt";
import { type Match, type Player, PlayerKind } from "v1/club";

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function signed(value: number): string {
  return value > 0 ? `+${value}` : String(value).replace("-", "−");
}

/** Leaves out the parts that do not apply. */
export function dotted(parts: unknown[]): string {
  return parts.filter(Boolean).join(" · ");
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function isBot(player: Player | undefined): boolean {
  return player?.kind === PlayerKind.BOT || player?.kind === PlayerKind.HOUSE_BOT;
}

/** The marks around it keep a right-to-left name from turning its sentence round. */
export function label(player: Player | undefined): string {
  const name = player?.name ?? "";
  const isolated = /[\u0590-\u{10ffff}]/u.test(name) ? `\u2068${name}\u2069` : name;
  return isBot(player) ? `${isolated} (bot)` : isolated;
}

export function versus(players: Player[]): string {
  return players.map(label).join(" against ");
}

/** Speaks of the seats by name, and to one of them as "you". */
export class Names {
  constructor(
    readonly match: Match,
    readonly you = 0,
  ) {}

  of(seat: number): string {
    return seat === this.you ? "You" : label(this.match.players[seat - 1]);
  }

  /** `You pass`, or `Ada passes`. */
  does(seat: number, verb: string): string {
    const ending = seat === this.you ? "" : /(s|o|ch)$/.test(verb) ? "es" : "s";
    return `${this.of(seat)} ${verb}${ending}`;
  }
}

/** A clock's face: 3:07, or 24h00. */
export function clockFace(ms: number): string {
  const seconds = Math.max(0, Math.ceil(ms / 1000));
  const two = (value: number) => String(Math.floor(value) % 60).padStart(2, "0");
  if (seconds >= 3600) return `${Math.floor(seconds / 3600)}h${two(seconds / 60)}`;
  return `${Math.floor(seconds / 60)}:${two(seconds)}`;
}

export function when(time: Timestamp | undefined, withTime = true): string {
  const style = { dateStyle: "medium", timeStyle: withTime ? "short" : undefined } as const;
  return time ? timestampDate(time).toLocaleString(undefined, style) : "";
}
