import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Point } from "./layout";

// A finger moves this far in an ordinary tap.
const TAP_PIXELS = 10;

export interface Dragged extends Point {
  key: string;
}

/** Tells a drag from a tap. `onDrop` gets the place of the card's corner. */
export function useDrag(board: { current: HTMLElement | null }, onDrop: (at: Dragged) => void) {
  const dragged = useSignal<Dragged>();
  const grip = useSignal<{ key: string; pointer: number; start: Point; corner: Point }>();
  const wasDrag = useSignal(false);
  useEffect(() => {
    // Otherwise Chromium takes a fast drag for a fling, and drops the next tap.
    const stay = (event: TouchEvent) => grip.peek() && event.preventDefault();
    board.current?.addEventListener("touchmove", stay, { passive: false });
  }, []);
  const release = () => {
    grip.value = dragged.value = undefined;
  };
  return {
    dragged: dragged.value,
    handlers: (key: string, corner: Point, onTap: () => void) => ({
      onPointerDown(event: PointerEvent) {
        if (!event.isPrimary || event.button) return;
        (event.currentTarget as Element).setPointerCapture(event.pointerId);
        grip.value = {
          key,
          pointer: event.pointerId,
          start: { x: event.clientX, y: event.clientY },
          corner,
        };
        wasDrag.value = false;
      },
      onPointerMove(event: PointerEvent) {
        const held = grip.peek();
        if (held?.pointer !== event.pointerId) return;
        const [dx, dy] = [event.clientX - held.start.x, event.clientY - held.start.y];
        if (Math.hypot(dx, dy) > TAP_PIXELS) wasDrag.value = true;
        if (wasDrag.peek())
          dragged.value = { key: held.key, x: held.corner.x + dx, y: held.corner.y + dy };
      },
      onPointerUp(event: PointerEvent) {
        if (grip.peek()?.pointer !== event.pointerId) return;
        const at = dragged.peek();
        release();
        if (at) onDrop(at);
      },
      onPointerCancel: release,
      onClick(event: MouseEvent) {
        // A key's click has no detail, and ends no drag.
        if (!(wasDrag.peek() && event.detail)) onTap();
      },
    }),
  };
}
