// The frame of the club's pages, with the links between them.

import type { ComponentChildren } from "preact";
import { me } from "../account/account";
import { matchmaker } from "../api/clients";
import { href, route } from "../router";
import { site } from "../site";
import { useLoad } from "../ui/hooks";
import { Chips, Page } from "../ui/page";
import "./club.css";

export function ClubPage(props: { title: string; children: ComponentChildren }) {
  const { page, subject } = route.value;
  const account = useLoad(async (signal) => me.value && matchmaker.getAccount({}, { signal }), []);
  const links: [string, string, boolean][] = [
    [href("tournaments"), "Tournaments", page === "tournaments"],
    [href("leaders"), "Leaderboard", page === "leaders" && subject !== "bots"],
    [href("leaders", "bots"), "Bots", page === "leaders" && subject === "bots"],
  ];
  if (me.value && !site.isSolo) links.unshift([href("members"), "Members", page === "members"]);
  if (account.value?.organiser) links.push([href("organise"), "Organise", page === "organise"]);
  return (
    <Page title={props.title}>
      <Chips label="The club" links={links} />
      {props.children}
    </Page>
  );
}
