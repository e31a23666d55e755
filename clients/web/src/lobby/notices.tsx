// What must be seen on any page: a lost connection, a challenge, a match that has begun.

import { useSignal } from "@preact/signals";
import type { Match, Ticket } from "v1/club";
import { isMe } from "../account/account";
import { troubles } from "../api/retry";
import { href, route } from "../router";
import { IconButton } from "../ui/icon";
import { label } from "../words/phrases";
import { begun, inbox } from "./inbox";
import { challengeSentence } from "./rows";

/** Whether a look at another page could cost it on time. */
function isBrisk({ terms }: Match): boolean {
  const seconds = terms?.clock?.moveSeconds ?? 0;
  return seconds > 0 && seconds < 3600;
}

export function Notices({ failure }: { failure: string }) {
  const closed = useSignal<string[]>([]);
  const { page, subject } = route.value;
  const { tickets, matches } = inbox.value;
  const isShown = (ticket: Ticket) =>
    subject !== "" && [ticket.id, ticket.rematchOf].includes(subject);
  const challenges = tickets
    .filter((each) => !isMe(each.owner) && page && !isShown(each))
    .map((each) => ({
      to: href("join", each.id),
      text: `${challengeSentence(each)}.`,
      act: "See",
    }));
  const waiting = matches
    .filter((each) => each.id !== subject && (each.id === begun.value || isBrisk(each)))
    .map((each) => {
      const opponent = label(each.players.find((player) => !isMe(player)));
      const text =
        each.id === begun.value
          ? `${opponent} is waiting for you.`
          : `Your match with ${opponent} is still open.`;
      return { to: href("match", each.id), text, act: "Go" };
    });
  const notice = [...waiting, ...challenges].find((each) => !closed.value.includes(each.to));
  return (
    <div class="notices" role="status">
      {troubles.value > 0 && (
        <p class="notice trouble">No connection. Nothing is lost; trying again…</p>
      )}
      {failure && <p class="notice trouble">{failure}</p>}
      {notice && (
        <p class="notice">
          <span>{notice.text}</span>
          <a class="button gold" href={notice.to} onClick={() => (begun.value = "")}>
            {notice.act}
          </a>
          <IconButton
            name="close"
            label="Hide"
            onClick={() => (closed.value = [...closed.value, notice.to])}
          />
        </p>
      )}
    </div>
  );
}
