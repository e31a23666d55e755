// A replayed match's players and sheet, the choice of game and view, and its record.

import { downloadRecord } from "../api/records";
import { href, replace } from "../router";
import { ScoreSheet } from "../score/sheet";
import { SEATS } from "../seats";
import { Button, Failure, Select } from "../ui/controls";
import { useAction } from "../ui/hooks";
import { Icon } from "../ui/icon";
import { PlayerLink } from "../ui/player";
import { Names, when } from "../words/phrases";
import { termsPhrase } from "../words/terms";
import { addressOf, finishedGames, type Game } from "./steps";

export function Options({ game, look }: { game: Game; look: (seat: number) => void }) {
  const { match, number, eyes } = game;
  const [names, games, action] = [new Names(match), finishedGames(match), useAction()];
  return (
    <div class="stack">
      <p>
        <PlayerLink player={match.players[0]} /> against <PlayerLink player={match.players[1]} />
        <small>
          {when(match.createTime)} · {termsPhrase(match.terms)}
        </small>
      </p>
      <div>
        <Select
          label="Cards"
          value={eyes}
          onChange={look}
          choices={[
            [0, "All open"],
            ...SEATS.map((seat) => [seat, `As ${names.of(seat)} saw them`] as const),
          ]}
        />
        {games.length > 1 && (
          <Select
            label="Game"
            value={number}
            onChange={(chosen) => replace(addressOf(match.id, chosen, eyes))}
            choices={games.map((each) => [each, `Game ${each}`] as const)}
          />
        )}
      </div>
      <ScoreSheet names={names} />
      <a class="button" href={href("review", match.id)}>
        <Icon name="bulb" /> Review
      </a>
      <Button onClick={() => action.run((stop) => downloadRecord(match.id, stop))}>
        <Icon name="download" /> Download the record
      </Button>
      <Failure>{action.failure}</Failure>
    </div>
  );
}
