// What only a tournament's organiser sees: entering and withdrawing players, starting, cancelling.

import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { EntrantStatus, TournamentStatus } from "v1/tournament";
import { me } from "../../account/account";
import { catalogue } from "../../api/catalogue";
import { matchmaker, tournaments } from "../../api/clients";
import { Button, Failure, Form, Select } from "../../ui/controls";
import { Confirm } from "../../ui/dialog";
import { useAction, useLoad } from "../../ui/hooks";
import { label } from "../../words/phrases";
import type { Shown } from "../live";
import { type Length, LengthChoice } from "./length";

type Change = (options: { signal: AbortSignal }) => Promise<unknown>;

interface Question {
  title: string;
  yes: string;
  about: string;
  change: Change;
}

export function Organising({ shown }: { shown: Shown }) {
  const { tournament, request, isOrganiser } = shown;
  const [action, question] = [useAction(), useSignal<Question>()];
  const length = useSignal<Length>({ rounds: tournament.plannedRounds, finals: tournament.finals });
  const account = useLoad(
    async (signal) => me.value && matchmaker.getAccount({}, { signal }),
    [me.value?.name],
  );
  const canCancel = isOrganiser
    ? !shown.isOver
    : account.value?.organiser && tournament.status !== TournamentStatus.CANCELLED;
  if (!canCancel) return null;
  const run = (change: Change) => action.run((signal) => shown.after(change({ signal }), signal));
  const start: Change = (options) =>
    tournaments.startTournament(
      { ...request, ...length.value, rounds: length.value.rounds || undefined },
      options,
    );
  const askToCancel = () =>
    (question.value = {
      title: "Cancel the tournament?",
      yes: "Cancel it",
      about: "Its open matches are aborted, and nobody gets a place. This cannot be undone.",
      change: (options) => tournaments.cancelTournament(request, options),
    });
  const askToPair = () =>
    (question.value = {
      title: `Pair round ${tournament.round} again?`,
      yes: "Pair it again",
      about: "It is paired for those who are in now, so players may have to change tables.",
      change: (options) => tournaments.pairRoundAgain(request, options),
    });
  const askToWithdraw = (seed: number) =>
    (question.value = {
      title: `Remove ${shown.name(seed)}?`,
      yes: "Remove",
      about: "They forfeit any match that they are paired for. Add them again to bring them back.",
      change: (options) =>
        tournaments.removeEntrant({ ...request, name: shown.entrant(seed)?.player?.name }, options),
    });
  const active = shown.standings.filter((each) => each.status === EntrantStatus.IN);
  const names = active
    .map((each) => [each.seed, label(each.player)] as const)
    .sort((a, b) => a[1].localeCompare(b[1]));
  return (
    <section class="panel stack">
      <h2>{isOrganiser ? "Run it" : "As an organiser of the club"}</h2>
      {isOrganiser && (
        <>
          {(tournament.takesEntries || active.length < shown.standings.length) && (
            <Adding shown={shown} />
          )}
          <div>
            {active.length > 0 && (
              <Select
                key={Boolean(question.value)}
                label="Remove"
                value={0}
                choices={[[0, "Choose a player"], ...names]}
                onChange={(seed) => seed && askToWithdraw(seed)}
              />
            )}
            {shown.isOpen && (
              <LengthChoice
                format={tournament.format}
                length={length}
                isFixed={tournament.plannedRounds > 0}
              />
            )}
          </div>
        </>
      )}
      <Failure>{action.failure}</Failure>
      <div class="buttons">
        {isOrganiser && shown.isOpen && (
          <Button kind="primary" onClick={() => run(start)}>
            Start now
          </Button>
        )}
        {isOrganiser && !shown.isOpen && tournament.atTable && (
          <Button onClick={askToPair}>Pair the round again</Button>
        )}
        <Button onClick={askToCancel}>Cancel the tournament</Button>
      </div>
      {question.value && (
        <Asking question={question.value} run={run} onClose={() => (question.value = undefined)} />
      )}
    </section>
  );
}

function Asking(props: { question: Question; run: (change: Change) => void; onClose: () => void }) {
  const { title, yes, about, change } = props.question;
  return (
    <Confirm title={title} yes={yes} onYes={() => props.run(change)} onClose={props.onClose}>
      {about}
    </Confirm>
  );
}

function Adding({ shown }: { shown: Shown }) {
  const { tournament, request } = shown;
  const [action, told, box] = [useAction(), useSignal(""), useRef<HTMLTextAreaElement>(null)];
  const add = async (names: string[], signal: AbortSignal) => {
    told.value = "";
    const { inAlready } = await shown.after(
      tournaments.addEntrants({ ...request, names }, { signal }),
      signal,
    );
    const late = tournament.atTable
      ? "the next round, or from this one if you pair it again"
      : "the next round";
    told.value = inAlready.length
      ? `In already: ${inAlready.join(", ")}.`
      : shown.isOpen
        ? ""
        : `They play from ${late}.`;
  };
  const addTyped = async (field: (name: string) => string, signal: AbortSignal) => {
    // A row that is pasted from a spreadsheet has tabs between its cells.
    const lines = field("names").replaceAll("\t", " ").split(/\r?\n/);
    await add(
      lines.filter((each) => each.trim()),
      signal,
    );
    box.current?.form?.reset();
  };
  const bots = (catalogue.value?.houseBots ?? []).filter(
    ({ name }) =>
      !tournament.atTable &&
      tournament.takesEntries &&
      shown.standings.every((each) => each.player?.name !== name),
  );
  return (
    <Form action={action} onSubmit={addTyped}>
      <label class="field">
        <span>
          {tournament.atTable ? "Players' names, one a line" : "Members' names, one a line"}
        </span>
        <textarea ref={box} name="names" rows={3} required spellcheck={false} />
      </label>
      <div class="choices">
        <Button type="submit">Add them</Button>
        {bots.map(({ name }) => (
          <Button key={name} onClick={() => action.run((signal) => add([name], signal))}>
            {`Add the ${name} bot`}
          </Button>
        ))}
      </div>
      {told.value && <p role="status">{told.value}</p>}
    </Form>
  );
}
