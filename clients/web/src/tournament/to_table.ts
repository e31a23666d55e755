// Taking a player to their table when their round starts, once they are not at another.

import { timestampMs } from "@bufbuild/protobuf/wkt";
import { useSignalEffect } from "@preact/signals";
import type { Match } from "v1/club";
import { begun, inbox, isAtTable } from "../lobby/inbox";
import { go, href, route } from "../router";
import { Stored } from "../storage";

const MOST_SEEN = 50;
// In a tournament that takes days, an older match can wait in the lobby.
const FRESH_MS = 15 * 60_000;

const seen = new Stored<string[]>("tournaments-seen", []);
const called = new Set<string>();

export function noteSeen(tournamentId: string): void {
  seen.value = [tournamentId, ...seen.value.filter((id) => id !== tournamentId)].slice(
    0,
    MOST_SEEN,
  );
}

/** Anyone can enter a player, so a rated match does not begin unless they know of it. */
function isExpected({ terms, tournamentId }: Match): boolean {
  return !terms?.rated || seen.value.includes(tournamentId);
}

function isFresh({ createTime }: Match): boolean {
  return Boolean(createTime && Date.now() - timestampMs(createTime) < FRESH_MS);
}

export function useCallsToTable(): void {
  useSignalEffect(() => {
    const { page, subject } = route.value;
    if (page === "match") called.add(subject);
    const match = inbox.value.matches.find(
      (each) => each.tournamentId && !called.has(each.id) && isFresh(each),
    );
    if (!match || page === "projector") return;
    if (isAtTable.value || !isExpected(match)) {
      begun.value = match.id;
    } else {
      called.add(match.id);
      begun.value = "";
      go(href("match", match.id));
    }
  });
}
