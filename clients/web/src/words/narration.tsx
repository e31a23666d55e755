// What happened in a game, in sentences.

import type { ComponentChildren } from "preact";
import { Action, type Event, type Played } from "v1/events";
import { Cause, End, type Ending, type HandScore } from "v1/score";
import { CardName } from "../cards/face";
import { sum } from "../numbers";
import type { Names } from "./phrases";

export const END_WORDS: Record<End, string> = {
  [End.UNSPECIFIED]: "Unfinished",
  [End.KNOCK]: "Knock",
  [End.GIN]: "Gin",
  [End.BIG_GIN]: "Big gin",
  [End.UNDERCUT]: "Undercut",
  [End.PUSH]: "Push",
  [End.DEAD]: "Dead hand",
};

const VERBS: Partial<Record<Action, string>> = {
  [Action.PASS]: "pass",
  [Action.DRAW]: "draw",
  [Action.TAKE]: "take",
  [Action.DISCARD]: "discard",
};

export function winnerOf(score: HandScore | undefined): number {
  return (score?.points.findIndex(Boolean) ?? -1) + 1;
}

export function playSentence({ seat, action, card }: Played, names: Names): ComponentChildren {
  const does = names.does(seat, VERBS[action] ?? "move");
  if (!card) return action === Action.DRAW ? `${does} from the stock.` : `${does}.`;
  return (
    <>
      {does} <CardName card={card} />
    </>
  );
}

export function endingSentence({ cause, reachedBy, forfeitedBy }: Ending, names: Names): string {
  if (reachedBy) return `${names.does(reachedBy, "reach")} the target.`;
  const forfeits: Partial<Record<Cause, string>> = {
    [Cause.RESIGNED]: `${names.does(forfeitedBy, "resign")}.`,
    [Cause.TIMEOUT]: `${names.does(forfeitedBy, "run")} out of time.`,
    [Cause.ABSENT]: `${names.of(forfeitedBy)} did not turn up.`,
  };
  if (forfeitedBy)
    return forfeits[cause] ?? `${names.does(forfeitedBy, "forfeit")}, by an organiser's ruling.`;
  const aborts: Partial<Record<Cause, string>> = {
    [Cause.RESIGNED]: "A player left before the first deal.",
    [Cause.ABSENT]: "Not everyone turned up.",
    [Cause.HAND_LIMIT]: "The game reached its limit of hands.",
    [Cause.HOST]: "An organiser stopped it.",
  };
  return aborts[cause] ?? "Time ran out.";
}

export function eventSentence({ kind }: Event, names: Names): ComponentChildren {
  switch (kind.case) {
    case "played":
      return playSentence(kind.value, names);
    case "dealt":
      return `${names.does(kind.value.dealer, "deal")}.`;
    case "knocked": {
      const { seat, discard, shown } = kind.value;
      if (!discard) return `${names.does(seat, "declare")} big gin.`;
      if (!shown?.deadwood) return `${names.does(seat, "go")} gin.`;
      return `${names.does(seat, "knock")} with ${shown.deadwood}.`;
    }
    case "handEnded": {
      const { score } = kind.value;
      const winner = winnerOf(score);
      return winner
        ? `${names.does(winner, "score")} ${sum(score?.points ?? [])}.`
        : "Nobody scores.";
    }
    case "gameEnded":
      return endingSentence(kind.value, names);
    default:
      return null;
  }
}
