// Who this browser is signed in as.

import { signal } from "@preact/signals";
import type { Player } from "v1/club";
import { matchmaker, rejected, token, usableToken } from "../api/clients";
import { reasonOf } from "../api/errors";
import { site } from "../site";

export const me = signal<Player>();
let knownToken: string | undefined;

export async function loadAccount(stop: AbortSignal): Promise<void> {
  const sent = usableToken();
  if (sent === knownToken) return;
  try {
    const isSomeone = sent || site.isSolo;
    me.value = isSomeone ? (await matchmaker.getAccount({}, { signal: stop })).player : undefined;
    knownToken = sent;
  } catch (error) {
    if (reasonOf(error) !== "NO_TOKEN") throw error;
    me.value = undefined;
  }
}

export function signInAs(answer: { token: string; player?: Player }): void {
  knownToken = answer.token;
  token.value = answer.token;
  rejected.value = undefined;
  me.value = answer.player;
}

export function isMe(player: Player | undefined): boolean {
  return player !== undefined && player.name === me.value?.name;
}

const BROWSERS = {
  Edg: "Edge",
  "Firefox|FxiOS": "Firefox",
  "Chrome|CriOS": "Chrome",
  Safari: "Safari",
};
const SYSTEMS = {
  iPhone: "iPhone",
  iPad: "iPad",
  Android: "Android",
  CrOS: "ChromeOS",
  Windows: "Windows",
  Mac: "Mac",
  Linux: "Linux",
};

/** What the list of devices calls this one. */
export function deviceName(): string {
  const first = (names: Record<string, string>) =>
    Object.entries(names).find(([pattern]) => new RegExp(pattern).test(navigator.userAgent))?.[1];
  return [first(BROWSERS) ?? "Browser", first(SYSTEMS)].filter(Boolean).join(" on ");
}
