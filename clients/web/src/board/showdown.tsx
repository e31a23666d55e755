// The end of a hand: both players' cards, the lay-offs, and the arithmetic.

import type { Arrangement, LayOff } from "v1/cards";
import type { Rules } from "v1/rules";
import { End } from "v1/score";
import type { Showdown } from "v1/view";
import { byRank } from "../cards/cards";
import { Cards } from "../cards/face";
import { sum } from "../numbers";
import { END_WORDS, winnerOf } from "../words/narration";
import type { Names } from "../words/phrases";
import "./showdown.css";

/** The server has done the scoring. This only shows how its points come about. */
function working(
  { score, knock, defence, multiplier }: Showdown,
  rules: Rules | undefined,
): string {
  const [knocker, defender] = [knock?.shown?.deadwood, defence?.shown?.deadwood];
  const sums: Partial<Record<End, string>> = {
    [End.KNOCK]: `${defender} − ${knocker}`,
    [End.UNDERCUT]: `${rules?.undercutBonus} bonus + ${knocker} − ${defender}`,
    [End.GIN]: `${rules?.ginBonus} bonus + ${defender}`,
    [End.BIG_GIN]: `${rules?.bigGinBonus} bonus + ${defender}`,
  };
  const plain = score && sums[score.end];
  if (!plain) return "";
  return `${multiplier > 1 ? `(${plain}) × ${multiplier} for the spade` : plain} = `;
}

export function Shown(props: {
  title: string;
  shown: Arrangement | undefined;
  layoffs?: LayOff[];
}) {
  const { shown, layoffs = [] } = props;
  return (
    <div class="shown">
      <p>
        <span>{props.title}</span>
        <b>Deadwood {shown?.deadwood}</b>
      </p>
      <div class="groups">
        {shown?.melds.map(({ cards }) => (
          <Cards cards={cards} kind="meld" />
        ))}
        {layoffs.length > 0 && (
          <span class="laid-off">
            <Cards cards={layoffs.map((each) => each.card)} />
            <small title="Added to the knocker's melds, so not counted">laid off</small>
          </span>
        )}
        {Boolean(shown?.loose.length) && <Cards cards={byRank(shown?.loose ?? [])} kind="loose" />}
      </div>
    </div>
  );
}

export function ShowdownPanel({ showdown, names }: { showdown: Showdown; names: Names }) {
  const { score, knock, defence } = showdown;
  const winner = winnerOf(score);
  const isGin = score?.end === End.GIN || score?.end === End.BIG_GIN;
  return (
    <div class="showdown">
      <h2 class={winner && winner === names.you ? "won" : ""}>
        {END_WORDS[score?.end ?? End.UNSPECIFIED]}
        {isGin || score?.end === End.UNDERCUT ? "!" : ""}
      </h2>
      <p class="sum">
        {winner ? (
          <>
            {names.does(winner, "score")} {working(showdown, names.match.terms?.rules)}
            <b>{sum(score?.points ?? [])}</b>
          </>
        ) : (
          "Nobody scores."
        )}
      </p>
      {knock && (
        <Shown title={names.does(knock.seat, isGin ? "show" : "knock")} shown={knock.shown} />
      )}
      {defence && (
        <Shown
          title={names.does(defence.seat, "defend")}
          shown={defence.shown}
          layoffs={defence.layoffs}
        />
      )}
      {score?.end === End.UNDERCUT && (
        <small>The knocker's deadwood was not the lower, so the defender scores.</small>
      )}
      {score?.end === End.DEAD && <p>Nobody knocked before the stock ran down.</p>}
    </div>
  );
}
