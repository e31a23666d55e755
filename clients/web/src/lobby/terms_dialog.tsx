import { ConnectError } from "@connectrpc/connect";
import { useSignal } from "@preact/signals";
import type { RuleOption } from "v1/matchmaker";
import { catalogue } from "../api/catalogue";
import { matchmaker } from "../api/clients";
import { site } from "../site";
import type { Stored } from "../storage";
import { Button, Form, NumberField, Select, Switch } from "../ui/controls";
import { Dialog } from "../ui/dialog";
import { useAction } from "../ui/hooks";
import {
  clockPhrase,
  optionValue,
  presetNamed,
  presetTitle,
  withOptionTitles,
} from "../words/terms";
import { type ChosenTerms, chosenRules, withPreset } from "./terms";

const WEEK_SECONDS = 604_800;
// The terminal lists the same, since the queue pairs only equal clocks.
const CLOCKS = [
  [0, 0],
  [10, 30],
  [20, 60],
  [30, 120],
  [60, 180],
  [120, 600],
  [86_400, 0],
].map(([moveSeconds = 0, reserveSeconds = 0]) => ({ moveSeconds, reserveSeconds }));
const [USUAL, OWN] = [-1, -2];

interface Editing {
  terms: ChosenTerms;
  change(terms: Partial<ChosenTerms>): void;
}

function ClockChoice({ terms: { clock }, change }: Editing) {
  const listed = CLOCKS.findIndex((each) => JSON.stringify(each) === JSON.stringify(clock));
  const choice = useSignal(!clock ? USUAL : listed < 0 ? OWN : listed);
  const choose = (index: number) => {
    choice.value = index;
    change({ clock: index === OWN ? { moveSeconds: 45, reserveSeconds: 120 } : CLOCKS[index] });
  };
  const about = clock
    ? "Running out of time loses the match."
    : `${clockPhrase(60, 180)} between people, and none against a bot.`;
  const choices = CLOCKS.map(
    (each, index) => [index, clockPhrase(each.moveSeconds, each.reserveSeconds)] as const,
  );
  return (
    <>
      <Select
        label="Clock"
        about={about}
        value={choice.value}
        onChange={choose}
        choices={[[USUAL, "The usual"], ...choices, [OWN, "Another…"]]}
      />
      {choice.value === OWN && clock && (
        <>
          <NumberField
            label="Seconds a move"
            value={clock.moveSeconds}
            least={1}
            most={WEEK_SECONDS}
            onChange={(moveSeconds) => change({ clock: { ...clock, moveSeconds } })}
          />
          <NumberField
            label="Seconds in reserve"
            value={clock.reserveSeconds}
            least={0}
            most={WEEK_SECONDS}
            onChange={(reserveSeconds) => change({ clock: { ...clock, reserveSeconds } })}
          />
        </>
      )}
    </>
  );
}

function OptionChoice({ option, terms, change }: Editing & { option: RuleOption }) {
  const common = {
    label: option.title,
    about: option.about,
    value: optionValue(chosenRules(terms), option),
    onChange: (value: number) => change({ changes: { ...terms.changes, [option.name]: value } }),
  };
  if (!option.values.length)
    return <NumberField {...common} least={option.least} most={option.most} />;
  return (
    <Select {...common} choices={option.values.map((each) => [each.number, each.title] as const)} />
  );
}

export function TermsDialog(props: {
  chosen: Stored<ChosenTerms>;
  rulesOnly?: boolean;
  onClose: () => void;
}) {
  const { chosen, rulesOnly, onClose } = props;
  const [draft, action] = [useSignal(chosen.value), useAction()];
  const terms = draft.value;
  const editing: Editing = {
    terms,
    change: (changed) => (draft.value = { ...draft.value, ...changed }),
  };
  const save = async (_: unknown, signal: AbortSignal) => {
    // Some options exclude others, and the server says which.
    await matchmaker.explainRules({ rules: chosenRules(terms) }, { signal }).catch((error) => {
      const { rawMessage, code, metadata } = ConnectError.from(error);
      throw new ConnectError(withOptionTitles(rawMessage), code, metadata);
    });
    chosen.value = terms;
    onClose();
  };
  return (
    <Dialog title={rulesOnly ? "Rules" : "Rules and clock"} onClose={onClose}>
      <Form action={action} onSubmit={save}>
        <div>
          <Select
            label="Preset"
            about={presetNamed(terms.preset)?.about}
            value={terms.preset}
            choices={
              catalogue.value?.presets.map(({ name }) => [name, presetTitle(name)] as const) ?? []
            }
            onChange={(name) => editing.change(withPreset(name, terms))}
          />
          {!rulesOnly && <ClockChoice {...editing} />}
          {!rulesOnly && !site.isSolo && (
            <Switch
              label="Rated"
              about="The result changes both ratings. Never against a house bot."
              value={terms.rated}
              onChange={(rated) => editing.change({ rated })}
            />
          )}
          {!rulesOnly && (
            <Switch
              label="From memory"
              about="Neither player is shown the cards seen, the cards taken, or what a discard leaves."
              value={Boolean(terms.fromMemory)}
              onChange={(fromMemory) => editing.change({ fromMemory })}
            />
          )}
          <details>
            <summary>Change single options</summary>
            {catalogue.value?.options.map((option) => (
              <OptionChoice key={`${terms.preset} ${option.name}`} option={option} {...editing} />
            ))}
          </details>
        </div>
        <div class="pinned">
          <Button kind="primary" type="submit">
            Use these
          </Button>
        </div>
      </Form>
    </Dialog>
  );
}
