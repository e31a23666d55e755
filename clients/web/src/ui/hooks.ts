import { type ReadonlySignal, useSignal } from "@preact/signals";
import { useEffect, useLayoutEffect, useMemo } from "preact/hooks";
import { sentenceOf } from "../api/errors";

/** Runs work while a component is shown. Gives the sentence with which it failed, if it did. */
export function useTask(work: (stop: AbortSignal) => Promise<unknown>, inputs: unknown[]): string {
  const failure = useSignal("");
  useEffect(() => {
    const controller = new AbortController();
    failure.value = "";
    work(controller.signal).catch((error) => {
      if (!controller.signal.aborted) failure.value = sentenceOf(error);
    });
    return () => controller.abort();
  }, inputs);
  return failure.value;
}

export interface Loading<T> {
  value: T | undefined;
  failure: string;
}

export function useLoad<T>(load: (stop: AbortSignal) => Promise<T>, inputs: unknown[]): Loading<T> {
  const value = useSignal<T>();
  const failure = useTask(async (stop) => {
    const loaded = await load(stop);
    if (!stop.aborted) value.value = loaded;
  }, inputs);
  return { value: value.value, failure };
}

export interface Action {
  busy: boolean;
  failure: string;
  /** Does nothing while an earlier one is under way, so a double tap acts once. */
  run(work: (stop: AbortSignal) => Promise<unknown>): void;
}

export function useAction(): Action {
  const [busy, failure] = [useSignal(false), useSignal("")];
  const controller = useMemo(() => new AbortController(), []);
  useEffect(() => () => controller.abort(), []);
  return {
    busy: busy.value,
    failure: failure.value,
    async run(work) {
      if (busy.value) return;
      [busy.value, failure.value] = [true, ""];
      try {
        await work(controller.signal);
      } catch (error) {
        if (!controller.signal.aborted) failure.value = sentenceOf(error);
      }
      busy.value = false;
    },
  };
}

/** The time, kept up to date. */
export function useNow(everyMs: number): ReadonlySignal<number> {
  const now = useSignal(Date.now());
  useEffect(() => {
    const timer = setInterval(() => (now.value = Date.now()), everyMs);
    return () => clearInterval(timer);
  }, [everyMs]);
  return now;
}

const DOUBLE_TAP_MS = 350;

/** False just after a change, when the second half of a double tap would hit something new. */
export function useSteady(state: string): boolean {
  const settled = useSignal(state);
  useEffect(() => {
    const timer = setTimeout(() => (settled.value = state), DOUBLE_TAP_MS);
    return () => clearTimeout(timer);
  }, [state]);
  return settled.value === state;
}

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · ginrummy`;
  }, [title]);
}

/** Handles keys by name, as in `n` or `Shift+ArrowLeft`, unless a field or a dialog has them. */
export function useKeys(keys: Record<string, (() => void) | undefined | false>): void {
  const latest = useMemo(() => ({ keys }), []);
  latest.keys = keys;
  useLayoutEffect(() => {
    const handle = (event: KeyboardEvent) => {
      const target = event.target as HTMLElement;
      const presses = event.key === " " || event.key === "Enter";
      // A held Enter would otherwise go through one confirmation after another.
      if (presses && event.repeat) return event.preventDefault();
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (document.querySelector("dialog[open]") || target.closest("input, select")) return;
      if (presses && target.closest("a, button:not(.card), summary")) return;
      const isLetter = event.key.length === 1;
      const name = isLetter
        ? event.key.toLowerCase()
        : `${event.shiftKey ? "Shift+" : ""}${event.key}`;
      const act = latest.keys[name];
      if (!act) return;
      event.preventDefault();
      act();
    };
    addEventListener("keydown", handle);
    return () => removeEventListener("keydown", handle);
  }, []);
}
