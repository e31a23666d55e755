import type { Perspective } from "v1/engine";
import type { Update } from "v1/view";
import { engine } from "./clients";

/** Every update of a finished game. */
export async function allUpdates(
  request: { gameId: string; perspective: Perspective; eventsOnly?: boolean },
  signal: AbortSignal,
): Promise<Update[]> {
  const updates: Update[] = [];
  for (;;) {
    const asked = { ...request, afterVersion: updates.length, pageSize: 500 };
    const page = await engine.listUpdates(asked, { signal });
    updates.push(...page.updates);
    if (!page.updates.length || updates.length >= page.latestVersion) return updates;
  }
}
