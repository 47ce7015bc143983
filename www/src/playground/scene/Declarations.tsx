import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { AddByName } from "../../editor/fields/AddByName.tsx";
import { Field as CodeField } from "../../editor/fields/Field.tsx";
import { expressionSuggester } from "../../editor/fields/suggestions.ts";
import { eventsOf } from "../../editor/model/definition.ts";
import { show } from "../../editor/model/numbers.ts";
import { getIn, type Path } from "../../editor/model/path.ts";
import { tools } from "../../editor/model/tools.ts";
import { freeName, VALUE_TYPES, valueNames } from "../../editor/model/values.ts";
import { useSession } from "../../player/model/session.ts";
import { t } from "../../text/scene/index.ts";
import { Button } from "../../ui/Button.tsx";
import { TextField } from "../../ui/TextField.tsx";
import { keysOf, settingAt, useSetting } from "./editing.ts";
import { Choice, Field, Labelled, Select } from "./fields.tsx";
import type { Thing } from "./names.ts";
import { Card, DeleteButton, keepFocusInSection, NameField, useOpenCard } from "./things.tsx";

const typeOptions = (): [string, string][] => VALUE_TYPES.map((type) => [type, t.types[type]]);

/** What a machine expects of a game: its functions, and the types of events' fields. */
export function Declarations({ machine }: { machine: string }): JSX.Element {
  return (
    <>
      <Functions machine={machine} />
      <Events machine={machine} />
    </>
  );
}

interface FoldedProps {
  words: { title: (machine: string) => string; hint: string; invite: string };
  machine: string;
  isUsed: boolean;
  children: ComponentChildren;
}

/** A section that is only a small button until it is used or asked for. */
function Folded({ words, machine, isUsed, children }: FoldedProps): JSX.Element {
  const [isAsked, setAsked] = useState(false);
  function ask({ currentTarget }: Event): void {
    keepFocusInSection(currentTarget as HTMLElement);
    setAsked(true);
  }
  return isUsed || isAsked ? (
    <section>
      <h2>{words.title(machine)}</h2>
      <p class="scene-hint">{words.hint}</p>
      {children}
    </section>
  ) : (
    <div class="scene-note scene-invitation">
      <Button kind="quiet" icon="plus" onClick={ask}>
        {words.invite}
      </Button>
    </div>
  );
}

function Functions({ machine }: { machine: string }): JSX.Element {
  const session = useSession();
  const home = ["machines", machine];
  const definition = useSetting(home).value;
  const names = valueNames(getIn(definition, ["functions"]));
  const cards = useOpenCard();
  function add(wanted: string): void {
    const taken = ["vars", "params", "functions"].flatMap((key) => keysOf(getIn(definition, [key])));
    settingAt(session, [...home, "functions", freeName(wanted, taken)]).set({});
    cards.open(names.length);
  }
  return (
    <Folded words={t.functions} machine={machine} isUsed={names.length > 0}>
      {names.map((name, index) => {
        const thing: Thing = { kind: "function", machine, name, path: [...home, "functions", name] };
        const [args, returns] = ["args", "returns"].map((key) => getIn(definition, ["functions", name, key]));
        return (
          <Card
            key={index}
            {...cards.at(index)}
            path={thing.path}
            title={name}
            summary={`(${listed(args)})${returns === undefined ? "" : ` → ${show(returns)}`}`}
            actions={<DeleteButton thing={thing} />}
          >
            {() => <FunctionFields thing={thing} />}
          </Card>
        );
      })}
      <AddByName action={t.functions.add} label={t.functions.newName} placeholder="play" onAdd={add} />
    </Folded>
  );
}

function FunctionFields({ thing }: { thing: Thing }): JSX.Element {
  const session = useSession();
  const { name, path } = thing;
  const setting = (...keys: string[]) => settingAt(session, [...path, ...keys]);
  const [args, returns, standIn] = [setting("args"), setting("returns"), setting("stand_in")];

  /** It keeps its place among the others, and the stand-in follows. */
  function renameArgument(from: string, wanted: string): void {
    const others = keysOf(args.value).filter((other) => other !== from);
    const to = freeName(wanted, others);
    const renamed = keysOf(args.value).map((each) => [each === from ? to : each, getIn(args.value, [each])]);
    setting().set({
      ...(setting().value as object),
      args: Object.fromEntries(renamed) as unknown,
      ...(typeof standIn.value === "string" && { stand_in: withNameChanged(standIn.value, from, to) }),
    });
  }

  return (
    <>
      <div class="scene-fields">
        <Labelled text={t.name}>
          <NameField thing={thing} label={t.nameOf(name)} />
        </Labelled>
        <Choice
          label={t.returns}
          value={returns.value}
          options={[["", t.returnsNothing], ...typeOptions()]}
          onChange={returns.set}
        />
      </div>
      <h3>{t.arguments}</h3>
      <TypedNames path={[...path, "args"]} onRename={renameArgument} />
      <AddByName
        action={t.addArgument}
        label={t.newArgument}
        placeholder="amount"
        onAdd={(wanted) => setting("args", freeName(wanted, keysOf(args.value))).set("number")}
      />
      <h3>{t.standIn}</h3>
      <p class="scene-hint">{returns.value === undefined ? t.actionStandInHint : t.senseStandInHint}</p>
      <CodeField
        code
        label={`${name}, ${t.standIn}`}
        value={show(standIn.value)}
        problems={standIn.problems}
        suggest={expressionSuggester(session.machine, ["functions", name, "stand_in"])}
        {...standIn.writing((text) => text.trim() || undefined)}
      />
      <Field kind="text" path={[...path, "note"]} label={t.note} wide />
    </>
  );
}

function withNameChanged(code: string, from: string, to: string): string {
  const uses = (tools.peek()?.tokens(code) ?? []).filter(
    ({ kind, span }) => kind === "name" && code.slice(...span) === from,
  );
  return uses.reduceRight((text, { span }) => text.slice(0, span[0]) + to + text.slice(span[1]), code);
}

function Events({ machine }: { machine: string }): JSX.Element {
  const session = useSession();
  const home = ["machines", machine, "events"];
  const events = useSetting(home).value;
  const names = valueNames(events);
  const heard = eventsOf(session.machine.definition.value).filter((name) => !/\*$|^done\.state\./.test(name));
  const cards = useOpenCard();
  function add(name: string): void {
    if (!names.includes(name)) settingAt(session, [...home, name]).set({});
    cards.open(keysOf(settingAt(session, home).value).indexOf(name));
  }
  return (
    <Folded words={t.events} machine={machine} isUsed={names.length > 0}>
      {names.map((name) => {
        const path = [...home, name];
        const fields = getIn(events, [name]);
        const remove = (): void => settingAt(session, path).set(undefined);
        return (
          <Card
            key={name}
            {...cards.at(keysOf(events).indexOf(name))}
            path={path}
            title={name}
            summary={listed(fields)}
            actions={<Button kind="quiet" icon="trash" label={t.deleteNamed(name)} onClick={remove} />}
          >
            {() => (
              <>
                <TypedNames path={path} />
                <AddByName
                  action={t.addField}
                  label={t.newField}
                  placeholder="amount"
                  onAdd={(wanted) => settingAt(session, [...path, freeName(wanted, keysOf(fields))]).set("number")}
                />
              </>
            )}
          </Card>
        );
      })}
      <AddByName
        action={t.events.add}
        label={t.events.newName}
        placeholder="hit"
        suggestions={heard.filter((name) => !names.includes(name))}
        onAdd={add}
      />
    </Folded>
  );
}

/** Arguments, which can be renamed, or an event's fields: a line for each, with its type. */
function TypedNames({ path, onRename }: { path: Path; onRename?: (from: string, to: string) => void }): JSX.Element {
  const session = useSession();
  return (
    <>
      {keysOf(useSetting(path).value).map((name, index) => {
        const { value, set } = settingAt(session, [...path, name]);
        return (
          <div key={index} class="scene-line scene-typed">
            {onRename ? (
              <TextField
                class="name"
                label={t.nameOf(name)}
                value={name}
                onCommit={(text) => onRename(name, text.trim() || name)}
              />
            ) : (
              <code>event.{name}</code>
            )}
            <Select label={t.typeOf(name)} value={value} options={typeOptions()} onChange={set} />
            <Button kind="quiet" icon="close" label={t.deleteNamed(name)} onClick={() => set(undefined)} />
          </div>
        );
      })}
    </>
  );
}

/** `who: agent, range: number` */
function listed(types: unknown): string {
  return keysOf(types)
    .map((name) => `${name}: ${show(getIn(types, [name]))}`)
    .join(", ");
}
