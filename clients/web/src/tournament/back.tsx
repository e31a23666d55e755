// From the end of a match back to its tournament.

import { useEffect, useMemo } from "preact/hooks";
import { href, replace } from "../router";
import { useNow } from "../ui/hooks";

const READING_SECONDS = 10;

export function BackToTournament({ id, byItself }: { id: string; byItself: boolean }) {
  const [since, to] = [useMemo(Date.now, []), href("tournament", id)];
  const left = READING_SECONDS - Math.max(Math.floor((useNow(500).value - since) / 1000), 0);
  const isDue = byItself && left <= 0 && !document.querySelector("dialog[open]");
  useEffect(() => {
    if (isDue) replace(to);
  }, [isDue]);
  return (
    <a class="button gold" href={to}>
      Tournament {byItself && left > 0 && <span aria-hidden="true">({left})</span>}
    </a>
  );
}
