// Trying again. Every call of the API is safe to repeat.

import { signal } from "@preact/signals";
import { isPassing } from "./errors";

/** How many calls are waiting for the server to come back. */
export const troubles = signal(0);

/** Fires `wake` when old connections are suspect and a new one may well work. */
export const device = new EventTarget();
const wake = () => device.dispatchEvent(new Event("wake"));
addEventListener("online", wake);
addEventListener("offline", wake);
document.addEventListener("visibilitychange", () => document.hidden || wake());

/** Waits, but no longer than until the device wakes. */
export function pause(ms: number): Promise<void> {
  return new Promise((resolve) => {
    const done = () => {
      clearTimeout(timer);
      device.removeEventListener("wake", done);
      resolve();
    };
    const timer = setTimeout(done, ms);
    device.addEventListener("wake", done);
  });
}

/** Repeats work until it ends or is refused. A stream calls `mended` as each message comes. */
export async function retrying<T>(
  work: (mended: () => void) => Promise<T>,
  stop?: AbortSignal,
): Promise<T> {
  let failures = 0;
  // One failure is usual after a sleep, and not worth a warning.
  const mended = () => {
    if (failures > 1) troubles.value--;
    failures = 0;
  };
  try {
    for (;;) {
      stop?.throwIfAborted();
      try {
        return await work(mended);
      } catch (error) {
        if (stop?.aborted || !isPassing(error)) throw error;
        if (++failures === 2) troubles.value++;
        await pause(Math.min(100 * 2 ** failures, 3000) * (0.5 + Math.random() / 2));
      }
    }
  } finally {
    mended();
  }
}
