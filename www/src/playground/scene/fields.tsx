import type { ComponentChildren, JSX } from "preact";
import { useId } from "preact/hooks";
import type { Diagnostic, ValueType } from "stateyard/world/slim";
import { formatPath, parsePath, type Path } from "../../editor/model/path.ts";
import { useSession } from "../../player/model/session.ts";
import { t } from "../../text/scene/index.ts";
import { Button } from "../../ui/Button.tsx";
import { Problem, withFix } from "../../ui/Problem.tsx";
import { Suggestions } from "../../ui/Suggestions.tsx";
import { TextField } from "../../ui/TextField.tsx";
import { settingAt, useSetting } from "./editing.ts";
import { readNumber, readPlace, readScalar, show } from "../../editor/model/numbers.ts";

interface FieldProps {
  path: Path;
  label: string;
  /** What applies while it is empty. */
  placeholder?: string;
  /** What it becomes when it is emptied, if it can't be left out. */
  otherwise?: unknown;
}

/** A caption over its field. */
export function Labelled({
  text,
  hint,
  wide,
  children,
}: {
  text: string;
  hint?: string;
  wide?: boolean;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <label class={wide ? "scene-field wide" : "scene-field"} title={hint}>
      <span>{text}</span>
      {children}
    </label>
  );
}

const READERS = {
  text: (text: string) => text.trim() || undefined,
  /** The value of a text variable or field, in which spaces count. */
  exact: (text: string) => text || undefined,
  number: readNumber,
  scalar: readScalar,
  place: readPlace,
};

/** The kind of `Input` that takes a value of this type. */
export function inputKind(type: ValueType): keyof typeof READERS {
  return type === "text" ? "exact" : type === "place" ? "place" : "scalar";
}

/** A value as the text of its field: a place is `12, 40`. */
export function inputText(value: unknown): string {
  return Array.isArray(value) ? value.map(show).join(", ") : show(value);
}

/** A line of text that stands for the value at `path`. */
export function Input({
  path,
  kind,
  otherwise,
  suggestions,
  ...rest
}: FieldProps & { kind: keyof typeof READERS; suggestions?: readonly string[] }): JSX.Element {
  const { value, writing, problems } = useSetting(path);
  const list = useId();
  const isText = kind === "text" || kind === "exact";
  return (
    <>
      <TextField
        {...rest}
        {...(suggestions && { list })}
        class={isText || kind === "place" ? "" : "number"}
        replacing={!isText}
        inputMode={kind === "number" ? "decimal" : "text"}
        value={inputText(value)}
        invalid={problems.some(({ severity }) => severity === "error")}
        {...writing((text) => READERS[kind](text) ?? otherwise)}
      />
      {suggestions && <Suggestions id={list} names={suggestions} />}
    </>
  );
}

/** An `Input` under its label. */
export function Field({
  hint,
  wide,
  ...input
}: Parameters<typeof Input>[0] & { hint?: string; wide?: boolean }): JSX.Element {
  return (
    <Labelled text={input.label} hint={hint} wide={wide}>
      <Input {...input} />
    </Labelled>
  );
}

interface ChoiceProps {
  label: string;
  value: unknown;
  /** Values, each with its text. The empty one stands for "left out". */
  options: readonly (readonly [value: string, text: string])[];
  onChange: (value: string | undefined) => void;
}

/** A `Select` under its label. */
export function Choice(props: ChoiceProps): JSX.Element {
  return (
    <Labelled text={props.label}>
      <Select {...props} />
    </Labelled>
  );
}

export function Select({ label, value, options, onChange }: ChoiceProps): JSX.Element {
  const current = show(value);
  const known = options.some(([option]) => option === current);
  return (
    <select
      class="input"
      aria-label={label}
      value={current}
      onChange={({ currentTarget }) => onChange(currentTarget.value || undefined)}
    >
      {[...(known ? [] : [[current, current]]), ...options].map(([option, text]) => (
        <option key={option} value={option}>
          {text}
        </option>
      ))}
    </select>
  );
}

export function asOptions(names: readonly string[]): [string, string][] {
  return names.map((name) => [name, name]);
}

export function Check({
  checked,
  onChange,
  label,
  children,
}: {
  checked: boolean;
  onChange: (checked: boolean) => void;
  label?: string;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <label class="scene-check">
      <input
        type="checkbox"
        aria-label={label}
        checked={checked}
        onChange={({ currentTarget }) => onChange(currentTarget.checked)}
      />
      {children}
    </label>
  );
}

/** A colour that may be left out. `automatic` is shown meanwhile. */
export function Color({
  path,
  label,
  automatic,
  text,
}: {
  path: Path;
  label: string;
  automatic: string;
  text?: string;
}): JSX.Element {
  const { value, set } = useSetting(path);
  const color = typeof value === "string" ? value.replace(/^#(\w)(\w)(\w)$/, "#$1$1$2$2$3$3") : automatic;
  return (
    <span class="scene-color">
      <input type="color" aria-label={label} value={color} onChange={({ currentTarget }) => set(currentTarget.value)} />
      {text}
      {value !== undefined && (
        <Button kind="quiet" icon="close" label={t.clear(label)} onClick={() => set(undefined)} />
      )}
    </span>
  );
}

/** The numbers of a point or a box, side by side. `whole` stands in for one that is left out. */
export function Numbers({
  path,
  label,
  names,
  whole,
}: {
  path: Path;
  label: string;
  names: readonly string[];
  whole?: readonly number[];
}): JSX.Element {
  const { value, writing, problems } = useSetting(path);
  const numbers: readonly unknown[] = Array.isArray(value) ? value : (whole ?? []);
  return (
    <span class="scene-numbers">
      {names.map((name, index) => (
        <label key={name}>
          <span>{name}</span>
          <TextField
            label={`${label}, ${name}`}
            class="number"
            replacing
            inputMode="decimal"
            value={show(numbers[index])}
            invalid={problems.some(({ severity }) => severity === "error")}
            {...writing((text) => names.map((_, at) => (at === index ? readNumber(text) : numbers[at]) ?? 0))}
          />
        </label>
      ))}
    </span>
  );
}

/** The problems with the value at `path` and all inside it, each with its fix if it has one. */
export function Problems({ path, except }: { path: Path; except?: Diagnostic }): JSX.Element {
  const session = useSession();
  return (
    <>
      {settingAt(session, path).problems.map((diagnostic, index) => {
        if (diagnostic === except) return null;
        const inside = diagnostic.path.slice(formatPath(path).length).replace(/^\./, "");
        const setting = settingAt(session, [...path, ...parsePath(inside)]);
        const { value } = setting;
        const fixable = typeof value === "string" && diagnostic.code !== "unknown-key";
        const fix = fixable ? () => setting.set(withFix(value, diagnostic)) : undefined;
        return <Problem key={index} diagnostic={diagnostic} where={inside} onFix={fix} />;
      })}
    </>
  );
}
