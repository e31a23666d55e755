// A match that was played with real cards.

import type { Match } from "v1/club";
import { downloadRecord } from "../api/records";
import { href } from "../router";
import { ScoreSheet } from "../score/sheet";
import { other } from "../seats";
import { Button, Failure } from "../ui/controls";
import { useAction } from "../ui/hooks";
import { Page } from "../ui/page";
import { Names, versus, when } from "../words/phrases";
import { rulesPhrase } from "../words/terms";

export function Outcome({ names }: { names: Names }) {
  const { winner = 0, totals = [] } = names.match.sheet ?? {};
  if (!winner)
    return <h2>{names.match.voided ? "An organiser has voided the result" : "No result"}</h2>;
  return (
    <h2>
      {names.does(winner, "win")}, {totals[winner - 1]} – {totals[other(winner) - 1]}
    </h2>
  );
}

export function tablePhrase({ createTime, terms }: Match): string {
  return `Real cards · ${when(createTime, false)} · ${rulesPhrase(terms?.preset ?? "", terms?.rules)}`;
}

export function TableMatch({ match }: { match: Match }) {
  const [names, action] = [new Names(match), useAction()];
  return (
    <Page title={versus(match.players)}>
      <section class="panel narrow stack">
        <Outcome names={names} />
        <small>{tablePhrase(match)}</small>
        <ScoreSheet names={names} />
        <a class="button" href={href("review", match.id)}>
          Review
        </a>
        <Failure>{action.failure}</Failure>
        <Button onClick={() => action.run((signal) => downloadRecord(match.id, signal))}>
          Download the record
        </Button>
      </section>
    </Page>
  );
}
