// What passes between the two players besides their moves. It draws nothing.

import type { CallOptions } from "@connectrpc/connect";
import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { Phrase } from "v1/table";
import { newRequestId, tables } from "../api/clients";
import { reasonOf, sentenceOf } from "../api/errors";
import { retrying } from "../api/retry";
import { isMuted } from "../preferences";
import { other, SEATS } from "../seats";
import { useTask } from "../ui/hooks";
import { clockFace, type Names } from "../words/phrases";
import type { LiveMatch } from "./live_match";

export const PHRASES = new Map([
  [Phrase.GOOD_LUCK, "Good luck"],
  [Phrase.WELL_PLAYED, "Well played"],
  [Phrase.THANK_YOU, "Thank you"],
  [Phrase.OOPS, "Oops"],
  [Phrase.ONE_MOMENT, "One moment"],
  [Phrase.GOOD_GAME, "Good game"],
]);

const FRESH_MS = 30_000;
const SHOWN_MS = 6000;

export function useCompany(live: LiveMatch, names: Names) {
  const [isConnected, news] = [useSignal<boolean>(), useSignal({ sentence: "" })];
  const tell = (sentence: string) => (news.value = { sentence });
  const { clocks } = live.clocks.value;
  const gameId = live.seat.value?.gameId ?? "";
  const seated = (): CallOptions => ({
    headers: { authorization: `Bearer ${live.seat.value?.seatToken}` },
  });

  useTask(
    async (signal) => {
      let heard = 0;
      if (!gameId) return;
      await retrying(async (mended) => {
        for await (const table of tables.watchTable({ gameId }, { ...seated(), signal })) {
          mended();
          isConnected.value = table.opponentConnected;
          for (const { seat, phrase, ageMs } of table.remarks.slice(heard)) {
            const isWanted = PHRASES.has(phrase) && (seat === names.you || !isMuted.value);
            if (isWanted && ageMs < FRESH_MS) tell(`${names.of(seat)}: ${PHRASES.get(phrase)}`);
          }
          heard = table.remarks.length;
        }
      }, signal);
    },
    [gameId],
  );

  const given = useRef(clocks?.givenMs);
  useEffect(() => {
    for (const seat of SEATS) {
      const gift = (clocks?.givenMs[seat - 1] ?? 0) - (given.current?.[seat - 1] ?? 0);
      const to = seat === names.you ? "you" : names.of(seat);
      if (gift > 0) tell(`${names.does(other(seat), "give")} ${to} ${clockFace(gift)} more.`);
    }
    given.current = clocks?.givenMs;
  }, [clocks]);

  useEffect(() => {
    const timer = setTimeout(() => news.value.sentence && tell(""), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [news.value]);

  const send = (call: () => Promise<unknown>) =>
    void call()
      .catch(async (error) => {
        if (reasonOf(error) !== "TOKEN_EXPIRED") throw error; // As after a long pause.
        await live.refresh();
        return call();
      })
      .catch((error) => tell(sentenceOf(error)));
  return {
    isSeated: Boolean(gameId),
    isAway: isConnected.value === false,
    news: news.value.sentence,
    paused: Boolean(clocks?.paused),
    askedBy: clocks?.askedBy ?? 0,
    say: (phrase: Phrase) =>
      send(() => tables.say({ gameId, phrase, requestId: newRequestId() }, seated())),
    giveTime: () => send(() => tables.giveTime({ gameId, requestId: newRequestId() }, seated())),
    setPause: (paused: boolean) => send(() => tables.setPause({ gameId, paused }, seated())),
  };
}

export type Company = ReturnType<typeof useCompany>;
