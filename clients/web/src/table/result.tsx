// The end of a game, and of the match.

import { useEffect } from "preact/hooks";
import type { Match } from "v1/club";
import { BonusKind, MatchStatus } from "v1/score";
import { isMe } from "../account/account";
import type { Verdict } from "../deals/notes";
import { DealVerdict } from "../deals/verdicts";
import { inbox } from "../lobby/inbox";
import { offer } from "../lobby/offers";
import { href } from "../router";
import { ScoreSheet } from "../score/sheet";
import { other, SEATS } from "../seats";
import { BackToTournament } from "../tournament/back";
import { Button, Failure } from "../ui/controls";
import { useAction } from "../ui/hooks";
import { endingSentence } from "../words/narration";
import { type Names, signed } from "../words/phrases";
import type { LiveMatch } from "./live_match";

const SPECTATOR_MS = 8000;
const WORST_FIRST = ["unfair", "doubt", "fair", "undealt"];

export function isRematchOffered(match: Match): boolean {
  return inbox.value.tickets.some((each) => each.rematchOf === match.id && !isMe(each.owner));
}

export function Result(props: { names: Names; number: number; verdicts: Verdict[] }) {
  const { names, number, verdicts } = props;
  const { sheet, players, newRatings } = names.match;
  const isOver = sheet?.status !== MatchStatus.UNFINISHED && number === sheet?.games.length;
  const game = sheet?.games[number - 1];
  const { winner = 0, totals = [] } = (isOver ? sheet : game) ?? {};
  const heading = winner
    ? names.does(winner, "win") + (isOver ? "" : ` game ${number}`)
    : "No result";
  const isForfeit = Boolean(game?.ending?.forfeitedBy);
  // At the end of the match, the most troubling verdict speaks for it.
  const all = isOver && verdicts.length === number ? verdicts : verdicts.slice(number - 1, number);
  const verdict = WORST_FIRST.flatMap(
    (kind) => all.findLast((each) => each.kind === kind) ?? [],
  )[0];
  return (
    <div class="result stack">
      <div class="centred">
        <h2 class={winner && winner === names.you ? "won" : ""}>{heading}</h2>
        {winner > 0 && !isForfeit && (
          <p class="totals">
            {totals[winner - 1]} – {totals[other(winner) - 1]}
          </p>
        )}
        {names.match.voided && <p>An organiser has voided the result.</p>}
        <p class="soft">{game?.ending && endingSentence(game.ending, names)}</p>
        {!winner && names.match.tournamentId && (
          <p>The tournament's page says how this counts there.</p>
        )}
        {SEATS.map((seat) => {
          const [before, after] = [players[seat - 1]?.rating?.value, newRatings[seat - 1]?.value];
          if (!isOver || !before || !after) return null;
          const change = signed(Math.round(after - before));
          return <p>{`${names.of(seat)}: rated ${after.toFixed(0)} (${change})`}</p>;
        })}
      </div>
      <DealVerdict verdict={verdict} />
      <ScoreSheet names={names} />
      {game?.bonuses.some(({ kind }) => kind === BonusKind.BOX) && (
        <small>A box is a hand won. The bonuses are added once the game is over.</small>
      )}
    </div>
  );
}

export function ResultActions({ live, names }: { live: LiveMatch; names: Names }) {
  const { match, you } = names;
  const action = useAction();
  const isOver = match.sheet?.status !== MatchStatus.UNFINISHED;
  useEffect(() => {
    const timer = !isOver && !you ? setTimeout(() => live.goOn(), SPECTATOR_MS) : undefined;
    return () => clearTimeout(timer);
  }, [isOver]);
  if (!isOver) {
    return (
      <Button kind="gold" focused onClick={() => live.goOn()}>
        Next game
      </Button>
    );
  }
  const review = match.sheet?.games.some(({ hands }) => hands.length) && (
    <a class="button" href={href("review", match.id)}>
      Review
    </a>
  );
  if (match.tournamentId) {
    return (
      <>
        <BackToTournament id={match.tournamentId} byItself={you > 0 && !live.wasOver} />
        {review}
      </>
    );
  }
  const rematch = () => action.run((stop) => offer({ case: "rematchOf", value: match.id }, stop));
  return (
    <>
      <Failure>{action.failure}</Failure>
      {you > 0 && (
        <Button kind="gold" onClick={rematch}>
          {isRematchOffered(match) ? "Accept rematch" : "Rematch"}
        </Button>
      )}
      <a class="button" href={href("")}>
        Lobby
      </a>
      {review}
    </>
  );
}
