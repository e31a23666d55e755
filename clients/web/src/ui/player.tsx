import type { ComponentChildren } from "preact";
import { type Player, PlayerKind } from "v1/club";
import { sum } from "../numbers";
import { href } from "../router";
import { isBot, label } from "../words/phrases";
import { Icon } from "./icon";

export function Avatar({ player }: { player: Player | undefined }) {
  const letters = [...(player?.name ?? "")];
  const hue = (sum(letters.map((each) => each.codePointAt(0) ?? 0)) * 47) % 360;
  return (
    <span class="avatar" style={{ "--hue": hue }} aria-hidden="true">
      {isBot(player) ? <Icon name="bot" /> : letters[0]?.toUpperCase()}
    </span>
  );
}

export function PlayerLink({ player }: { player: Player | undefined }) {
  if (player?.kind === PlayerKind.HOUSE_BOT || player?.closed) return <>{label(player)}</>;
  return <a href={href("player", player?.name)}>{label(player)}</a>;
}

export function PlayerRow(props: {
  to: string;
  player: Player | undefined;
  title: string;
  about: string;
  children: ComponentChildren;
}) {
  return (
    <li>
      <a class="row" href={props.to}>
        <Avatar player={props.player} />
        <span class="grow">
          <b>{props.title}</b>
          <small>{props.about}</small>
        </span>
        {props.children}
      </a>
    </li>
  );
}

export function ratingOf(player: Player | undefined): string {
  const rating = player?.rating;
  return rating ? `${rating.value.toFixed(0)}${rating.provisional ? "?" : ""}` : "";
}
