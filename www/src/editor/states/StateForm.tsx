import type { ComponentChildren, JSX } from "preact";
import { Field } from "../fields/Field.tsx";
import { Problems } from "../fields/Problems.tsx";
import { expressionSuggester } from "../fields/suggestions.ts";
import { eventsOf, namesOf, type StateEntry } from "../model/definition.ts";
import { diagnosticsUnder, useMachine } from "../model/machine.ts";
import { getIn } from "../model/path.ts";
import { t } from "../../text/states/index.ts";
import { asNames, familyOf, nestState, setStateKey, sideBySide } from "../model/state-edits.ts";
import { NameField } from "./NameField.tsx";

/** More than this many names are of no use in a list to pick from. */
const MOST_CHOICES = 500;

/** Everything about one state, or about the machine itself when there is no `entry`. */
export function StateForm({ entry }: { entry: StateEntry | undefined }): JSX.Element {
  const machine = useMachine();
  const definition = machine.definition.value;
  const name = entry?.name ?? null;
  const owner = entry?.state ?? definition;
  const path = entry?.path ?? [];
  // Text fields are keyed by this, so that typing never carries over to another state. Lists are not, and keep the focus.
  const place = path.join();
  const isHistory = Boolean(entry?.state.type?.endsWith?.("history"));
  // One that is written where it may not be is still shown, so that it can be cleared.
  const actions = (["enter", "tick", "exit"] as const).filter(
    (key) => key in owner || (entry ? !isHistory : key !== "exit"),
  );
  const set = (key: string, value: unknown): void =>
    machine.edit((definition) => setStateKey(definition, name, key, value));
  const writing = (key: string) => ({
    onCommit: (text: string) => set(key, text.trim() || undefined),
    onType: machine.typing((definition, text) => setStateKey(definition, name, key, text.trim() || undefined)),
  });

  const all = machine.states.value.map(({ name }) => name);
  const within = (scope: string | null): string[] => (scope === null ? all : [...familyOf(definition, scope)].slice(1));
  const starts = (isHistory ? within(entry!.parent) : within(name)).filter((other) => other !== name);
  const family = new Set(name === null ? [] : familyOf(definition, name));
  const initial = namesOf(owner.initial);
  const problems = machine.diagnosticsOfState(entry);
  const inActions = actions.flatMap((key) => diagnosticsUnder(problems, [...path, key]));

  return (
    <div class="state-form">
      <div class="state-settings">
        {entry && (
          <>
            <Setting label={t.name}>
              <NameField key={place} kind="state" name={entry.name} label={t.stateName} />
            </Setting>
            <Choice
              label={t.type}
              value={entry.state.type ?? "plain"}
              options={Object.entries(t.types)}
              onChange={(type) => set("type", type === "plain" ? undefined : type)}
            />
            <Choice
              label={t.inside}
              value={entry.parent ?? ""}
              options={[
                ["", t.topLevel],
                ...asOptions(
                  all.filter((other) => !family.has(other)),
                  entry.parent,
                ),
              ]}
              onChange={(parent) => machine.edit((definition) => nestState(definition, entry.name, parent || null))}
            />
          </>
        )}
        {starts.length + initial.length > 0 && (
          <Initial
            label={isHistory ? t.fallback : t.initial}
            chosen={initial}
            starts={starts}
            onChange={(names) => set("initial", asNames(names))}
          />
        )}
        {!entry && (
          <Choice
            label={t.order}
            value={definition.order ?? "act-first"}
            options={Object.entries(t.orders)}
            onChange={(order) => set("order", order === "act-first" ? undefined : order)}
          />
        )}
      </div>
      <Problems problems={problems.filter((problem) => !inActions.includes(problem))} />
      {actions.map((key) => {
        const own = diagnosticsUnder(problems, [...path, key]);
        return (
          <Setting key={`${place} ${key}`} label={t.actions[key]} class="state-action">
            <Field
              code
              label={t.actionOf(name ?? t.wholeMachine, key)}
              value={String(getIn(owner, [key]) ?? "")}
              problems={own}
              suggest={expressionSuggester(machine, [...path, key])}
              {...writing(key)}
            />
            <Problems problems={own} />
          </Setting>
        );
      })}
      <Setting label={t.note} class="state-action">
        <Field key={place} label={t.note} value={String(owner.note ?? "")} {...writing("note")} />
      </Setting>
      {!entry && <Events />}
    </div>
  );
}

interface InitialProps {
  label: string;
  chosen: string[];
  /** The states to choose from. */
  starts: string[];
  onChange: (names: string[]) => void;
}

/** One state to start in, and one more for each parallel region beside it. */
function Initial({ label, chosen, starts, onChange }: InitialProps): JSX.Element {
  const fits = sideBySide(useMachine().states.value);
  // A choice that rules out later ones takes them away.
  const choose = (at: number, name: string): string[] => [
    ...chosen.slice(0, at),
    ...(name ? [name] : []),
    ...chosen.slice(at + 1).filter((later) => (name ? fits(name, later) : at > 0)),
  ];
  return (
    <>
      {[...chosen, ""].map((name, at) => {
        const offered = starts.filter((start) => chosen.slice(0, at).every((earlier) => fits(earlier, start)));
        return (
          (name || offered.length > 0) && (
            <Choice
              key={at}
              label={at === 0 ? label : t.alsoIn(at + 1)}
              value={name}
              options={[["", t.firstState], ...asOptions(offered, name)]}
              onChange={(next) => onChange(choose(at, next))}
            />
          )
        );
      })}
    </>
  );
}

function Events(): JSX.Element | null {
  const events = eventsOf(useMachine().definition.value).filter((name) => !/\*$|^done\.state\./.test(name));
  if (events.length === 0) return null;
  return (
    <Setting label={t.events} class="state-action">
      <div class="state-settings">
        {events.slice(0, MOST_CHOICES).map((name, at) => (
          <NameField key={at} kind="event" name={name} label={t.eventName(name)} />
        ))}
      </div>
    </Setting>
  );
}

/** The names as options, among them the present value. */
function asOptions(names: string[], present: string | null): [string, string][] {
  const shown = new Set([...names.slice(0, MOST_CHOICES), ...(present ? [present] : [])]);
  return [...shown].map((name) => [name, name]);
}

function Setting(props: { label: string; class?: string; children: ComponentChildren }): JSX.Element {
  return (
    <div class={`setting ${props.class ?? ""}`}>
      <span aria-hidden="true">{props.label}</span>
      <div>{props.children}</div>
    </div>
  );
}

interface ChoiceProps {
  label: string;
  value: string;
  options: [value: string, text: string][];
  onChange: (value: string) => void;
}

function Choice({ label, value, options, onChange }: ChoiceProps): JSX.Element {
  return (
    <Setting label={label}>
      <select class="input" aria-label={label} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {options.map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
    </Setting>
  );
}
