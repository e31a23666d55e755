// Who is in the club, and who is there now.

import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import type { Member } from "v1/club";
import { isMe } from "../account/account";
import { matchmaker } from "../api/clients";
import { pause } from "../api/retry";
import { offer } from "../lobby/offers";
import { Button, Failure, Field } from "../ui/controls";
import { useAction, useTask } from "../ui/hooks";
import { Empty } from "../ui/page";
import { Paged } from "../ui/paged";
import { Avatar, PlayerLink, ratingOf } from "../ui/player";
import { label } from "../words/phrases";
import { ClubPage } from "./club_page";

const REFRESH_MS = 5000;

type Act = (member: Member) => ComponentChildren;

export function MemberRows({ members, act }: { members: Member[]; act: Act }) {
  return (
    <ul class="rows">
      {members.map((member) => (
        <li key={member.player?.name} class="row">
          <Avatar player={member.player} />
          <span class="grow">
            <b>
              <PlayerLink player={member.player} />
            </b>
            <small>
              {member.online && <span class="online">Online · </span>}
              {member.organiser && "Organiser · "}
              {ratingOf(member.player)}
            </small>
          </span>
          {act(member)}
        </li>
      ))}
    </ul>
  );
}

/** It is loaded afresh when `version` changes. */
export function AllMembers({ act, version = 0 }: { act: Act; version?: number }) {
  const start = useSignal("");
  return (
    <>
      <Field
        label="Find by name"
        type="search"
        required={false}
        onInput={(event) => (start.value = event.currentTarget.value)}
      />
      <Paged<Member>
        key={`${version} ${start.value}`}
        load={async (pageToken, signal) => {
          const page = await matchmaker.listMembers(
            { pageToken, startingWith: start.value },
            { signal },
          );
          return [page.members, page.nextPageToken];
        }}
        empty="No member's name starts with that."
      >
        {(members) => <MemberRows members={members} act={act} />}
      </Paged>
    </>
  );
}

export function MembersPage() {
  const [online, action] = [useSignal<Member[]>(), useAction()];
  const failure = useTask(async (signal) => {
    for (; !signal.aborted; await pause(REFRESH_MS)) {
      if (document.hidden && online.value) continue;
      const { members } = await matchmaker.listMembers({ online: true, pageSize: 100 }, { signal });
      online.value = members.filter(({ player }) => !isMe(player));
    }
  }, []);
  const challenge: Act = ({ player }) =>
    !isMe(player) && (
      <Button
        aria-label={`Challenge ${label(player)}`}
        onClick={() =>
          action.run((stop) => offer({ case: "challenge", value: player?.name ?? "" }, stop))
        }
      >
        Challenge
      </Button>
    );
  return (
    <ClubPage title="Members">
      <Failure>{action.failure || failure}</Failure>
      <div class="two-columns">
        <section class="panel">
          <h2>Online now</h2>
          {online.value?.length ? (
            <MemberRows members={online.value} act={challenge} />
          ) : (
            <Empty>
              {online.value ? "Nobody else is here. A challenge waits for an hour." : "Loading…"}
            </Empty>
          )}
        </section>
        <section class="panel stack">
          <h2>Everyone</h2>
          <AllMembers act={challenge} />
        </section>
      </div>
    </ClubPage>
  );
}
