// Running the club.

import type { ComponentChildren } from "preact";
import { organiser } from "../api/clients";
import { ClubPage } from "../club/club_page";
import { href } from "../router";
import { useLoad } from "../ui/hooks";
import { Chips, Loaded } from "../ui/page";
import { Acts } from "./acts";
import { Invitations } from "./invitations";
import { Matches } from "./matches";
import { Members } from "./members";

const PARTS: [subject: string, title: string, () => ComponentChildren][] = [
  ["", "Membership", Members],
  ["invitations", "Invitations", Invitations],
  ["matches", "Matches", Matches],
  ["log", "Log", Acts],
];

export function OrganisePage({ part }: { part: string }) {
  const allowed = useLoad((signal) => organiser.listActs({ pageSize: 1 }, { signal }), []);
  const Part = PARTS.find(([subject]) => subject === part)?.[2] ?? Members;
  return (
    <ClubPage title="Organise">
      <Loaded from={allowed}>
        {() => (
          <>
            <Chips
              label="What to organise"
              links={PARTS.map(([subject, title, each]) => [
                href("organise", subject),
                title,
                each === Part,
              ])}
            />
            <Part />
          </>
        )}
      </Loaded>
    </ClubPage>
  );
}
