import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { View } from "v1/view";
import { notesOn } from "../deals/notes";
import { Stored } from "../storage";

const SPECTATOR_MS = 6000;
const MOST_KEPT = 20;
const dismissed = new Stored<string[]>("dismissed", []);

/** The showdown to look at. The next hand is dealt at once, but a player sees it when ready. */
export function useShowdown(view: View, wasOver: boolean) {
  const skipped = useSignal("");
  const id = `${view.gameId} ${view.showdown?.handNumber}`;
  const handsSince = (view.hand?.number ?? 0) - (view.showdown?.handNumber ?? 0);
  const hasMoved = view.history.some((play) => play.seat === view.seat);
  const isRecent = handsSince === 0 || (handsSince === 1 && !hasMoved && !view.ending);
  const isDismissed =
    (wasOver && !notesOn(view.gameId)) || skipped.value === id || dismissed.value.includes(id);
  const showdown = view.showdown?.score && isRecent && !isDismissed ? view.showdown : undefined;
  const dismiss = () => {
    if (view.seat) dismissed.value = [...dismissed.value.slice(-MOST_KEPT), id];
    else skipped.value = id;
  };
  useEffect(() => {
    const timer = showdown && !view.seat ? setTimeout(dismiss, SPECTATOR_MS) : undefined;
    return () => clearTimeout(timer);
  }, [showdown && id]);
  return { showdown, dismiss };
}
