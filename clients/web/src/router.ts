// Addresses follow the #, which a browser never sends. So the codes in links reach no log.

import { signal } from "@preact/signals";

interface Route {
  page: string;
  subject: string;
  query: URLSearchParams;
}

function read(): Route {
  const [path = "", query] = location.hash.slice(1).split("?");
  const [, page = "", subject = ""] = path.split("/");
  // Unlike decodeURIComponent, this takes a link that was cut short.
  const decoded = new URLSearchParams(`s=${subject}`).get("s") ?? "";
  return { page, subject: decoded, query: new URLSearchParams(query) };
}

/** The address of the page on show. The browser's own is ahead of it until `hashchange`. */
let shown = location.hash;

export const route = signal(read());
addEventListener("hashchange", () => {
  shown = location.hash;
  route.value = read();
});

export function href(page: string, subject = ""): string {
  return `#/${page}${subject && `/${encodeURIComponent(subject)}`}`;
}

export function go(to: string): void {
  location.hash = to;
}

/** Goes on from a page that Back should not return to. */
export function replace(to: string): void {
  location.replace(to);
}

/** Gives the page on show a more exact address, unless the person has just left it. */
export function amend(to: string): void {
  if (location.hash !== shown) return;
  history.replaceState(null, "", to);
  shown = location.hash;
}

/** An address that remembers another, to go back to when its business is done. */
export function returningTo(then: string, to: string): string {
  return `${to}?then=${encodeURIComponent(then)}`;
}

/** The one that the page on show remembers. It is never another site's. */
export function wayBack(): string | undefined {
  const then = route.value.query.get("then");
  return then?.startsWith("#/") ? then : undefined;
}
