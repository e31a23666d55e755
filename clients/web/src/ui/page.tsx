// The frame of every page but the table, and what a page shows until it has something.

import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { me } from "../account/account";
import { href, route } from "../router";
import { site } from "../site";
import { type Loading, useTitle } from "./hooks";
import { Icon, type IconName } from "./icon";

const SECTIONS: Record<string, string[]> = {
  Learn: ["learn", "exercise", "practice", "progress"],
  Club: ["members", "leaders", "organise", "tournaments", "new-tournament", "tournament"],
};

function Navigation() {
  const links: [string, IconName, string][] = [
    ["", "cards", "Lobby"],
    ["learn", "bulb", "Learn"],
    ["history", "history", "History"],
    [me.value && !site.isSolo ? "members" : "leaders", "people", "Club"],
    ["pad", "sheet", "Pad"],
    ["rules", "book", "Rules"],
    me.value ? ["account", "person", "Account"] : ["sign-in", "person", "Sign in"],
  ];
  const isAt = (page: string, title: string) =>
    (SECTIONS[title] ?? [page]).includes(route.value.page);
  return (
    <nav aria-label="Main">
      {links.map(([page, icon, title]) => (
        <a href={href(page)} aria-current={isAt(page, title) ? "page" : undefined}>
          <Icon name={icon} />
          {title}
        </a>
      ))}
    </nav>
  );
}

export function Page(props: { title: string; heading?: false; children: ComponentChildren }) {
  const main = useRef<HTMLElement>(null);
  useTitle(props.title);
  useEffect(() => {
    // As after loading a new page, for the keyboard and for screen readers.
    scrollTo(0, 0);
    if (document.activeElement === document.body) main.current?.focus({ preventScroll: true });
  }, []);
  return (
    <div class="page">
      <header>
        <a class="brand" href={href("")}>
          <img src="icon.svg" alt="" width="34" height="34" />
          ginrummy
        </a>
        <Navigation />
      </header>
      <main ref={main} tabIndex={-1}>
        {props.heading ?? <h1>{props.title}</h1>}
        {props.children}
      </main>
      <footer>
        No adverts. <a href={href("fair-deals")}>Deals that you can check</a>. Court cards by Adrian
        Kennard;{" "}
        <a href="credits.txt" target="_blank" rel="noopener">
          credits
        </a>
        .
      </footer>
    </div>
  );
}

/** Links between the parts of a page: each an address, a title, and whether it is shown. */
export function Chips(props: { label: string; links: [string, string, boolean][] }) {
  return (
    <nav class="chips" aria-label={props.label}>
      {props.links.map(([to, title, isCurrent]) => (
        <a href={to} aria-current={isCurrent ? "page" : undefined}>
          {title}
        </a>
      ))}
    </nav>
  );
}

/** For what may be wider than a phone. */
export function Scrolling(props: { label: string; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it can scroll, and keys must reach it.
    <section class="scrolling" aria-label={props.label} tabIndex={0}>
      {props.children}
    </section>
  );
}

export function Empty({ children }: { children: ComponentChildren }) {
  return <p class="empty">{children}</p>;
}

export function LoadingOrFailure({ failure }: { failure: string }) {
  if (!failure) return <p class="empty loading">Loading…</p>;
  return (
    <div class="panel stack centred">
      <p role="alert">{failure}</p>
      <a class="button primary" href={href("")}>
        Go to the lobby
      </a>
    </div>
  );
}

export function Loaded<T>(props: { from: Loading<T>; children: (value: T) => ComponentChildren }) {
  const { value, failure } = props.from;
  return failure || value === undefined ? (
    <LoadingOrFailure failure={failure} />
  ) : (
    props.children(value)
  );
}
