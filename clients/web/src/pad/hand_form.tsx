// Writing down one hand.

import { useSignal } from "@preact/signals";
import { End } from "v1/score";
import { other, SEATS } from "../seats";
import { Stored } from "../storage";
import { Button, Field, Form, Select, Switch } from "../ui/controls";
import type { Action } from "../ui/hooks";
import type { Names } from "../words/phrases";
import type { Hand } from "./pad";

const byDeadwood = new Stored("pad-by-deadwood", true);

function Choice<T>(props: {
  label: string;
  choices: [T, string][];
  value: T;
  onChange: (value: T) => void;
}) {
  return (
    <fieldset class="choice">
      <legend>{props.label}</legend>
      {props.choices.map(([value, title]) => (
        <label>
          <input
            type="radio"
            name={props.label}
            required
            checked={value === props.value}
            onChange={() => props.onChange(value)}
          />
          <span>{title}</span>
        </label>
      ))}
    </fieldset>
  );
}

function Count(props: { label: string; name: string }) {
  return (
    <Field
      {...props}
      inputMode="numeric"
      pattern="\s*\d{1,6}\s*"
      title="A whole number"
      autocomplete="off"
    />
  );
}

export function HandForm(props: {
  names: Names;
  action: Action;
  add: (hand: Hand, signal: AbortSignal) => Promise<void>;
}) {
  const { names, action, add } = props;
  const rules = names.match.terms?.rules;
  const [seat, end] = [useSignal(0), useSignal(End.UNSPECIFIED)];
  const [bigGin, doubled] = [useSignal(false), useSignal(false)];
  const hasExtraBoxes = Boolean(rules?.ginBoxes || rules?.undercutBoxes);
  const submit = (field: (name: string) => string, signal: AbortSignal) => {
    const deadwood = {
      knocker: seat.value,
      knockerDeadwood: Number(field("own")),
      defenderDeadwood: Number(field("theirs")),
      bigGin: bigGin.value,
      doubled: doubled.value,
    };
    const points = {
      seat: seat.value,
      points: Number(field("points")),
      end: end.value,
      doubled: doubled.value,
    };
    return add(byDeadwood.value ? { deadwood } : { points }, signal);
  };
  const whose = (each: number, role: string) => `${seat.value ? names.of(each) : role}'s deadwood`;
  return (
    <Form action={action} onSubmit={submit}>
      <Choice
        label="Enter the hand by"
        choices={[
          [true, "Deadwood"],
          [false, "Points"],
        ]}
        value={byDeadwood.value}
        onChange={(value) => (byDeadwood.value = value)}
      />
      <Choice
        label={byDeadwood.value ? "Who knocked or went gin?" : "Who scored?"}
        choices={SEATS.map((each) => [each as number, names.of(each)])}
        value={seat.value}
        onChange={(value) => (seat.value = value)}
      />
      {byDeadwood.value ? (
        <div key="deadwood">
          <div class="fields">
            <Count label={whose(seat.value, "Knocker")} name="own" />
            <Count label={whose(other(seat.value), "Defender")} name="theirs" />
          </div>
          <small>Gin is 0. Count the defender's after laying off.</small>
          {Boolean(rules?.bigGinBonus) && (
            <Switch label="Big gin" value={bigGin.value} onChange={(on) => (bigGin.value = on)} />
          )}
        </div>
      ) : (
        <div key="points">
          <Count label="Points, with any bonus for gin or an undercut" name="points" />
          <Select
            label="How it ended"
            about={hasExtraBoxes ? "Extra boxes depend on it." : undefined}
            value={end.value}
            choices={[
              [End.UNSPECIFIED, "Not noted"],
              [End.KNOCK, "Knock"],
              [End.GIN, "Gin"],
              ...(rules?.bigGinBonus ? [[End.BIG_GIN, "Big gin"] as const] : []),
              [End.UNDERCUT, "Undercut"],
            ]}
            onChange={(value) => (end.value = value)}
          />
        </div>
      )}
      {rules?.spadesDouble && (byDeadwood.value || hasExtraBoxes) && (
        <Switch
          label="A spade was turned up"
          about={
            byDeadwood.value
              ? undefined
              : "It doubles any extra boxes. Enter the points already doubled."
          }
          value={doubled.value}
          onChange={(on) => (doubled.value = on)}
        />
      )}
      <div class="buttons">
        <Button kind="primary" type="submit">
          Add the hand
        </Button>
        <Button onClick={() => action.run((signal) => add({ points: {} }, signal))}>
          Dead hand
        </Button>
      </div>
    </Form>
  );
}
