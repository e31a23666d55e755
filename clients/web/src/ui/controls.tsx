// Buttons, fields and forms.

import type { ButtonHTMLAttributes, ComponentChildren, InputHTMLAttributes } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import type { Action } from "./hooks";

type ButtonProps = ButtonHTMLAttributes<HTMLButtonElement> & {
  kind?: "primary" | "danger" | "quiet" | "gold";
  /** Takes the keyboard's focus when it appears. */
  focused?: boolean;
};

export function Button({ kind, focused, ...rest }: ButtonProps) {
  const button = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    // A dialog moves the focus as it opens, which is after this.
    if (focused) queueMicrotask(() => button.current?.focus({ preventScroll: true }));
  }, [focused]);
  return <button type="button" ref={button} class={`button ${kind ?? ""}`} {...rest} />;
}

export function Field({
  label,
  ...rest
}: { label: string } & InputHTMLAttributes<HTMLInputElement>) {
  return (
    <label class="field">
      <span>{label}</span>
      <input required autocapitalize="off" spellcheck={false} {...(rest as object)} />
    </label>
  );
}

export function Failure({ children }: { children: string }) {
  return children ? (
    <p class="failure" role="alert">
      {children}
    </p>
  ) : null;
}

export function Form(props: {
  action: Action;
  onSubmit: (field: (name: string) => string, stop: AbortSignal) => Promise<unknown>;
  children: ComponentChildren;
}) {
  return (
    <form
      class="stack"
      aria-busy={props.action.busy}
      onSubmit={(event) => {
        event.preventDefault();
        const data = new FormData(event.currentTarget);
        props.action.run((stop) => props.onSubmit((name) => String(data.get(name) ?? ""), stop));
      }}
    >
      {props.children}
      <Failure>{props.action.failure}</Failure>
    </form>
  );
}

export function Select<T extends string | number>(props: {
  label: string;
  about?: string;
  value: T;
  choices: (readonly [T, string])[];
  onChange: (value: T) => void;
}) {
  const id = useId();
  return (
    <Setting id={id} label={props.label} about={props.about}>
      <select
        id={id}
        onChange={(event) => {
          const choice = props.choices[event.currentTarget.selectedIndex];
          if (choice) props.onChange(choice[0]);
        }}
      >
        {props.choices.map(([value, title]) => (
          <option key={value} selected={value === props.value}>
            {title}
          </option>
        ))}
      </select>
    </Setting>
  );
}

export function NumberField(props: {
  label: string;
  about?: string;
  value: number;
  least: number;
  most: number;
  onChange: (value: number) => void;
}) {
  const id = useId();
  return (
    <Setting id={id} label={props.label} about={props.about}>
      <input
        id={id}
        type="number"
        required
        min={props.least}
        max={props.most}
        defaultValue={props.value}
        onInput={({ currentTarget }) =>
          currentTarget.validity.valid && props.onChange(currentTarget.valueAsNumber)
        }
      />
    </Setting>
  );
}

export function Switch(props: {
  label: string;
  about?: string;
  value: boolean;
  onChange: (on: boolean) => void;
}) {
  const id = useId();
  return (
    <Setting id={id} label={props.label} about={props.about}>
      <input
        id={id}
        type="checkbox"
        checked={props.value}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
    </Setting>
  );
}

function Setting(props: {
  id: string;
  label: string;
  about?: string;
  children: ComponentChildren;
}) {
  return (
    <div class="setting">
      <label for={props.id}>{props.label}</label>
      {props.children}
      {props.about && <small>{props.about}</small>}
    </div>
  );
}
