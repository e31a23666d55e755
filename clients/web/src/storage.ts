// What this browser remembers. Where it refuses to, things last as long as the page.

import { computed, type ReadonlySignal, signal } from "@preact/signals";

// A browser has one store for a whole site, which may serve several clubs under their own paths.
const PREFIX = `ginrummy:${new URL(".", location.href).pathname}:`;

const unsaved = new Map<string, unknown>();

export function recall<T>(key: string): T | undefined {
  try {
    const saved = () => JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
    return (unsaved.get(key) ?? saved() ?? undefined) as T;
  } catch {
    return undefined;
  }
}

export function keep(key: string, value: unknown): void {
  unsaved.delete(key);
  try {
    if (value === undefined) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    unsaved.set(key, value);
  }
}

/** A remembered value that every tab shares. */
export class Stored<T> {
  private readonly changes = signal(0);
  private readonly current: ReadonlySignal<T>;

  constructor(
    private readonly key: string,
    initial: T,
  ) {
    this.current = computed(() => {
      this.changes.value;
      return recall<T>(key) ?? initial;
    });
    addEventListener("storage", (event) => {
      if (event.key === PREFIX + key || event.key === null) this.changes.value++;
    });
  }

  get value(): T {
    return this.current.value;
  }

  set value(value: T) {
    keep(this.key, value);
    this.changes.value = this.changes.peek() + 1;
  }
}
