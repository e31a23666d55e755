import { useNow } from "../ui/hooks";
import { clockFace } from "../words/phrases";
import type { LiveMatch } from "./live_match";

const HURRY_MS = 15_000;

/** The time for this move, and then the reserve for the rest of the game. */
export function Clock({ live, seat }: { live: LiveMatch; seat: number }) {
  const now = useNow(250).value;
  const { clocks, view, at } = live.clocks.value;
  const moveMs = (live.match.value?.terms?.clock?.moveSeconds ?? 0) * 1000;
  if (!moveMs || clocks?.leftMs === undefined) return null;
  const reserve = clocks.reserveMs[seat - 1] ?? 0;
  const isRunning = view?.turn ? view.turn === seat : !view?.joined[seat - 1];
  const left = isRunning
    ? clocks.leftMs - (clocks.paused ? 0 : Math.max(0, now - at))
    : moveMs + reserve;
  const isSpare = left <= reserve;
  const share = isSpare ? left / Math.max(1, reserve) : (left - reserve) / moveMs;
  const state = !isRunning || clocks.paused ? "" : left < HURRY_MS ? "running hurry" : "running";
  return (
    <p class={`clock ${state}`} role="timer">
      <b>{clockFace(isSpare ? left : left - reserve)}</b>
      <small>{isSpare ? "reserve" : reserve > 0 && `+${clockFace(reserve)}`}</small>
      {isRunning && <span class="bar" style={{ "--share": Math.max(0, Math.min(1, share)) }} />}
    </p>
  );
}
