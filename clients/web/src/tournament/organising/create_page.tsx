import { timestampFromDate } from "@bufbuild/protobuf/wkt";
import { useSignal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { TournamentFormat } from "v1/tournament";
import { me } from "../../account/account";
import { NameForm } from "../../account/name_form";
import { newRequestId, tournaments } from "../../api/clients";
import { type ChosenTerms, chosenRules, chosenTermsPhrase } from "../../lobby/terms";
import { TermsDialog } from "../../lobby/terms_dialog";
import { href, replace } from "../../router";
import { Stored } from "../../storage";
import { Button, Field, Form, Select, Switch } from "../../ui/controls";
import { useAction } from "../../ui/hooks";
import { Page } from "../../ui/page";
import { rulesPhrase } from "../../words/terms";
import { FORMAT_NAMES } from "../../words/tournaments";
import { noteSeen } from "../to_table";
import { type Length, LengthChoice } from "./length";

const FORMATS: [TournamentFormat, string][] = [
  [TournamentFormat.ROUND_ROBIN, "Everyone meets everyone. For 2 to 32."],
  [TournamentFormat.SWISS, "A few rounds, in which equal wins meet. For 4 to 1,000."],
  [TournamentFormat.KNOCKOUT, "The loser is out. For 2 to 256."],
];
const BREAKS: [number, string][] = [
  [10, "10 seconds"],
  [60, "1 minute"],
  [300, "5 minutes"],
  [900, "15 minutes"],
  [86_400, "1 day"],
  [604_800, "1 week"],
];

const chosen = new Stored<ChosenTerms>("tournament-terms", {
  preset: "house",
  changes: {},
  rated: false,
});

export function CreatePage() {
  return (
    <Page title="New tournament">
      <section class="panel narrow stack">
        {me.value ? (
          <CreateForm />
        ) : (
          <>
            <p>A tournament needs an organiser, so first choose your own name.</p>
            <NameForm ways={[["on", "Go on"]]} onRegistered={async () => {}} />
          </>
        )}
      </section>
    </Page>
  );
}

function CreateForm() {
  const [action, isChanging] = [useAction(), useSignal(false)];
  const [format, length] = [
    useSignal(TournamentFormat.ROUND_ROBIN),
    useSignal<Length>({ rounds: 0, finals: 0 }),
  ];
  const [atTable, plays, breakSeconds] = [useSignal(false), useSignal(true), useSignal(10)];
  const { preset, clock, rated, fromMemory } = chosen.value;
  const rules = chosenRules(chosen.value);
  const usualTitle = useMemo(
    () => `${new Date().toLocaleString("en", { weekday: "long" })} night`,
    [],
  );
  const create = async (field: (name: string) => string, signal: AbortSignal) => {
    const { rounds, finals } = length.value;
    const request = {
      requestId: newRequestId(),
      title: field("title"),
      format: format.value,
      rounds: (format.value === TournamentFormat.SWISS && rounds) || undefined,
      finals: format.value === TournamentFormat.KNOCKOUT ? 0 : finals,
      atTable: atTable.value,
      startTime: field("starts") ? timestampFromDate(new Date(field("starts"))) : undefined,
      terms: atTable.value ? { preset, rules } : { preset, rules, clock, rated, fromMemory },
      breakSeconds: breakSeconds.value,
    };
    const tournamentId =
      (await tournaments.createTournament(request, { signal })).tournament?.id ?? "";
    noteSeen(tournamentId);
    if (plays.value) await tournaments.joinTournament({ tournamentId }, { signal });
    replace(href("tournament", tournamentId));
  };
  return (
    <>
      <Form action={action} onSubmit={create}>
        <Field
          label="Title"
          name="title"
          defaultValue={usualTitle}
          maxLength={80}
          autocapitalize="sentences"
        />
        <fieldset class="formats">
          <legend>Format</legend>
          {FORMATS.map(([value, about]) => (
            <label>
              <input
                type="radio"
                name="format"
                checked={format.value === value}
                onChange={() => (format.value = value)}
              />
              <span class="grow">
                <b>{FORMAT_NAMES[value]}</b>
                <small>{about}</small>
              </span>
            </label>
          ))}
        </fieldset>
        <div>
          <Switch
            label="With real cards"
            about="You enter the results, and the players need no accounts."
            value={atTable.value}
            onChange={(on) => (atTable.value = on)}
          />
          <Switch label="I play too" value={plays.value} onChange={(on) => (plays.value = on)} />
          <LengthChoice format={format.value} length={length} />
          {!atTable.value && (
            <Select
              label="Between rounds"
              value={breakSeconds.value}
              choices={BREAKS}
              onChange={(seconds) => (breakSeconds.value = seconds)}
            />
          )}
        </div>
        <div class="row">
          <p class="grow">
            <small>Matches are played by</small>
            {atTable.value ? rulesPhrase(preset, rules) : chosenTermsPhrase(chosen.value)}
          </p>
          <Button aria-label="Change the rules" onClick={() => (isChanging.value = true)}>
            Change
          </Button>
        </div>
        <Field
          label="Start by itself at (or leave empty, to start it yourself)"
          name="starts"
          type="datetime-local"
          required={false}
        />
        <Button kind="primary" type="submit">
          Create the tournament
        </Button>
      </Form>
      {isChanging.value && (
        <TermsDialog
          chosen={chosen}
          rulesOnly={atTable.value}
          onClose={() => (isChanging.value = false)}
        />
      )}
    </>
  );
}
