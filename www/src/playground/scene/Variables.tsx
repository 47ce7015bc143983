import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Scene, ValueType } from "stateyard/world/slim";
import { getIn, isRecord, type Path } from "../../editor/model/path.ts";
import { useSession } from "../../player/model/session.ts";
import { tools } from "../../editor/model/tools.ts";
import { t } from "../../text/scene/index.ts";
import { t as ui } from "../../text/ui/index.ts";
import { fittingType } from "../../editor/fields/declarations.ts";
import { AddByName } from "../../editor/fields/AddByName.tsx";
import { Menu, MenuItem } from "../../ui/Menu.tsx";
import { TextField } from "../../ui/TextField.tsx";
import { ValuePrompt } from "../../editor/fields/ValuePrompt.tsx";
import { BLANK, declaredType, freeName, PARAM_TYPES, VALUE_TYPES, valueNames } from "../../editor/model/values.ts";
import { groupsOf, setTidily, settingAt } from "./editing.ts";
import { Declarations } from "./Declarations.tsx";
import { Check, Input, Labelled, Problems } from "./fields.tsx";
import type { Thing } from "./names.ts";
import { Note } from "./Note.tsx";
import { readNumber, readScalar, show } from "../../editor/model/numbers.ts";
import { DeleteButton, keepFocusInSection, NameField } from "./things.tsx";

type Kind = "vars" | "params";

const RANGE = ["min", "max", "step"] as const;

/** The variables, params, functions and events of the machine on show. */
export function Variables(): JSX.Element {
  const machine = useSession().machineName.value;
  if (!machine) return <p class="empty">{t.noMachines}</p>;
  return (
    <>
      <Values machine={machine} kind="vars" />
      <Values machine={machine} kind="params" />
      <Declarations key={machine} machine={machine} />
    </>
  );
}

function Values({ machine, kind }: { machine: string; kind: Kind }): JSX.Element {
  const session = useSession();
  const namesIn = (key: Kind): string[] => valueNames(settingAt(session, ["machines", machine, key]).value);
  const [added, setAdded] = useState<string>();
  const [asking, setAsking] = useState<{ name: string; type: ValueType }>();
  const words = t[kind];
  function add(wanted: string): void {
    const name = freeName(wanted, [...namesIn("vars"), ...namesIn("params")]);
    // A row that is waiting for this name must not fire on a 0 that nobody chose.
    const uses = tools.peek()?.uses(session.document.value.peek(), { kind: "var", machine, name }) ?? [];
    if (uses.length > 0) setAsking({ name, type: fittingType(session.machine, kind, name) });
    else declare(name, 0);
  }
  function declare(name: string, value: unknown): void {
    settingAt(session, ["machines", machine, kind, name]).set(value);
    setAsking(undefined);
    setAdded(name);
  }
  return (
    <section>
      <h2>{words.title(machine)}</h2>
      <p class="scene-hint">{words.hint}</p>
      {namesIn(kind).map((name, index) => (
        // By place, so that a renamed one keeps its fields and the focus.
        <Value key={index} machine={machine} kind={kind} name={name} isNew={name === added} />
      ))}
      {asking && (
        <ValuePrompt
          {...asking}
          onAnswer={(value) => declare(asking.name, value)}
          onCancel={() => setAsking(undefined)}
        />
      )}
      <AddByName
        action={words.add}
        label={words.newName}
        placeholder={kind === "vars" ? "value" : "param"}
        onAdd={add}
      />
      {namesIn(kind).length > 0 && <Note path={["machines", machine, kind]} subject={words.title(machine)} />}
    </section>
  );
}

function Value({
  machine,
  kind,
  name,
  isNew,
}: {
  machine: string;
  kind: Kind;
  name: string;
  isNew: boolean;
}): JSX.Element {
  const session = useSession();
  const path = ["machines", machine, kind, name];
  const whole = settingAt(session, path);
  const valuePath = isRecord(whole.value) ? [...path, "value"] : path;
  const { value, set } = settingAt(session, valuePath);
  const isSwitch = typeof value === "boolean";
  // Text where a param's value belongs is a mistyped number.
  const type = kind === "params" && !isSwitch ? "number" : declaredType(whole.value);
  // Text under the name `note` would be a remark.
  const types = kind === "params" ? PARAM_TYPES : VALUE_TYPES.filter((each) => each !== "text" || name !== "note");
  const [isRefused, setRefused] = useState(false);
  const thing: Thing = { kind: "var", machine, name, path };
  const [noting, setNoting] = useState(false);
  const note = getIn(whole.value, ["note"]);
  // Every new one starts out so, which is no cause for a warning's colours.
  const unused = whole.problems.find(({ code }) => code === "unused-variable");

  const row = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const field = isNew ? row.current!.querySelector<HTMLInputElement>(".number") : null;
    field?.focus();
    field?.select();
  }, [isNew]);

  /** A param is a bare value until it has something else to say. */
  function withExtra(key: string, extra: unknown): unknown {
    const entries = Object.entries({ ...(isRecord(whole.value) ? whole.value : { value }), [key]: extra });
    const kept = entries.filter(([, each]) => each !== undefined);
    return kept.some(([each]) => each !== "value") ? Object.fromEntries(kept) : value;
  }

  const other = kind === "vars" ? "params" : "vars";
  function changeKind(): void {
    keepFocusInSection(row.current);
    session.document.edit((scene) => moved(scene, machine, name, kind, other, value));
  }

  function changeType(to: ValueType): void {
    const written =
      to === "boolean" ? Boolean(type === "number" && value) : to === "number" && isSwitch ? Number(value) : BLANK[to];
    setRefused(false);
    session.document.edit((scene) => setTidily(withoutOwnValues(scene, machine, kind, name), path, written));
  }

  /** A slip of the finger must not turn a number into a text variable. */
  const numberWriting = settingAt(session, valuePath).writing((text) => {
    const read = readScalar(text) ?? 0;
    return typeof read === "string" ? value : read;
  });
  function commitNumber(text: string): void {
    setRefused(typeof readScalar(text) === "string");
    numberWriting.onCommit(text);
  }

  const label = t.valueFor(name);
  return (
    <div ref={row} class={`scene-value ${kind}`}>
      <NameField thing={thing} label={t.nameOf(name)} />
      {isSwitch ? (
        <Check checked={value} label={label} onChange={(checked) => set(checked)}>
          <code>{String(value)}</code>
        </Check>
      ) : kind === "params" ? (
        <Input kind="scalar" path={valuePath} label={label} otherwise={0} />
      ) : type === "number" ? (
        <TextField
          class="number"
          replacing
          label={label}
          value={show(value)}
          invalid={isRefused}
          onType={numberWriting.onType}
          onCommit={commitNumber}
        />
      ) : type === "text" ? (
        <Input kind="exact" path={valuePath} label={label} placeholder={t.types.text} otherwise="" />
      ) : type === "place" ? (
        <Input kind="place" path={valuePath} label={label} placeholder="x, y" />
      ) : (
        <span class="muted scene-nobody">{t.types.agent}</span>
      )}
      {kind === "params" && !isSwitch && (
        <span class="scene-numbers">
          {RANGE.map((key) => (
            <label key={key}>
              <span>{t.range[key]}</span>
              <TextField
                label={`${name}, ${t.range[key]}`}
                class="number"
                replacing
                inputMode="decimal"
                value={show(getIn(whole.value, [key]))}
                {...whole.writing((text) => withExtra(key, readNumber(text)))}
              />
            </label>
          ))}
        </span>
      )}
      <span class="scene-actions">
        <Menu icon="more" label={t.moreFor(name)}>
          {types.map((each) => (
            <MenuItem key={each} checked={each === type} onSelect={() => each !== type && changeType(each)}>
              {t.types[each]}
            </MenuItem>
          ))}
          {PARAM_TYPES.includes(type) && (
            <>
              <hr />
              <MenuItem onSelect={changeKind}>{t[other].become}</MenuItem>
            </>
          )}
          {kind === "params" && <MenuItem onSelect={() => setNoting(true)}>{t.addNote}</MenuItem>}
        </Menu>
        <DeleteButton thing={thing} />
      </span>
      {unused && (
        <span class="muted scene-unused" title={unused.message}>
          {t.unused}
        </span>
      )}
      {(noting || note !== undefined) && (
        <Labelled text={t.note} wide>
          <TextField
            label={`${name}, ${t.note}`}
            value={show(note)}
            {...whole.writing((text) => withExtra("note", text || undefined))}
          />
        </Labelled>
      )}
      {isRefused && (
        <p class="callout error" role="alert">
          {ui.notAValue} {t.textByMenu}
        </p>
      )}
      <Problems path={path} except={unused} />
    </div>
  );
}

/** Groups' own values of a variable or param would not fit its new type. */
function withoutOwnValues(scene: Scene, machine: string, kind: Kind, name: string): Scene {
  return groupsOf(scene).reduce(
    (document, group, index) =>
      group.machine === machine ? setTidily(document, ["groups", index, kind, name], undefined) : document,
    scene,
  );
}

/** Turns a variable into a param or back, in the machine and in the groups that give it a value of their own. */
function moved(scene: Scene, machine: string, name: string, from: Kind, to: Kind, value: unknown): Scene {
  const move = (document: Scene, owner: Path, moving: unknown): Scene =>
    setTidily(setTidily(document, [...owner, from, name], undefined), [...owner, to, name], moving);
  return groupsOf(scene).reduce(
    (document, group, index) =>
      group.machine === machine ? move(document, ["groups", index], getIn(group, [from, name])) : document,
    move(scene, ["machines", machine], value),
  );
}
