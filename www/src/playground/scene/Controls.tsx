import type { JSX } from "preact";
import type { ValueType } from "stateyard/world/slim";
import { eventsOf } from "../../editor/model/definition.ts";
import { getIn, isRecord, type Path } from "../../editor/model/path.ts";
import { useSession } from "../../player/model/session.ts";
import { t } from "../../text/scene/index.ts";
import { AddByName } from "../../editor/fields/AddByName.tsx";
import { Button } from "../../ui/Button.tsx";
import { fieldType, freeName } from "../../editor/model/values.ts";
import { audiencesOf, itemsOf, keysOf, settingAt } from "./editing.ts";
import { asOptions, Choice, Field, Input, inputKind } from "./fields.tsx";
import { show } from "../../editor/model/numbers.ts";
import { Card, useOpenCard } from "./things.tsx";

const KEYS: [code: string, text: string][] = [
  ["Space", "Space"],
  ...[..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].map((letter): [string, string] => [`Key${letter}`, letter]),
  ...[..."1234567890"].map((digit): [string, string] => [`Digit${digit}`, digit]),
];

/** What a new field, or one that is emptied, holds. */
const FIELD_STARTS: Partial<Record<ValueType, unknown>> = { boolean: false, text: "", place: [0, 0] };

/** The scene's buttons. */
export function Controls(): JSX.Element {
  const session = useSession();
  const scene = session.document.value.value;
  const controls = itemsOf(scene.controls);
  const machines = Object.values(isRecord(scene.machines) ? scene.machines : {}).filter(isRecord);
  const events = [...new Set(machines.flatMap(eventsOf))].filter((event) => !event.includes("*"));
  const cards = useOpenCard();
  function add(send: string): void {
    // A key may be written as its code or as its letter.
    const taken = controls.map((control) => show(getIn(control, ["key"])).toUpperCase());
    const key = KEYS.find((names) => !names.some((name) => taken.includes(name.toUpperCase())))?.[0];
    settingAt(session, ["controls", controls.length]).set({ label: send, ...(key && { key }), send });
    cards.open(controls.length);
  }
  return (
    <section>
      <h2>{t.sections.controls}</h2>
      <p class="scene-hint">{t.controlsHint}</p>
      {controls.map((control, index) => {
        const path = ["controls", index];
        const [label, send, to] = ["label", "send", "to"].map((key) => show(getIn(control, [key])));
        const remove = (): void => settingAt(session, path).set(undefined);
        return (
          <Card
            key={index}
            {...cards.at(index)}
            path={path}
            title={label!}
            summary={`${send} → ${to || t.everyone}`}
            actions={<Button kind="quiet" icon="trash" label={t.deleteNamed(label!)} onClick={remove} />}
          >
            {() => <ControlFields path={path} events={events} machines={machines} />}
          </Card>
        );
      })}
      <AddByName action={t.addControl} label={t.newControl} placeholder="press" suggestions={events} onAdd={add} />
    </section>
  );
}

interface ControlFieldsProps {
  path: Path;
  events: readonly string[];
  machines: readonly unknown[];
}

function ControlFields({ path, events, machines }: ControlFieldsProps): JSX.Element {
  const session = useSession();
  const setting = (...keys: string[]) => settingAt(session, [...path, ...keys]);
  const audiences = asOptions(audiencesOf(session.document.value.value));
  const fields = keysOf(setting("with").value);
  const typeOf = (field: string): ValueType =>
    machines.map((machine) => fieldType(machine, show(setting("send").value), field)).find(Boolean) ?? "number";
  return (
    <>
      <div class="scene-fields">
        <Field kind="text" path={[...path, "label"]} label={t.label} otherwise={setting("send").value} />
        <Choice
          label={t.key}
          value={setting("key").value}
          options={[["", t.none], ...KEYS]}
          onChange={setting("key").set}
        />
        <Field kind="text" path={[...path, "send"]} label={t.sends} suggestions={events} />
        <Choice
          label={t.recipient}
          value={setting("to").value}
          options={[["", t.everyone], ...audiences]}
          onChange={setting("to").set}
        />
        <Field kind="number" path={[...path, "auto"]} label={t.auto} hint={t.autoHint} placeholder={t.never} />
      </div>
      <h3>{t.eventFields}</h3>
      {fields.map((name) => (
        <div key={name} class="scene-line">
          <code>event.{name}</code>
          <Input
            kind={inputKind(typeOf(name))}
            path={[...path, "with", name]}
            label={t.valueFor(name)}
            otherwise={FIELD_STARTS[typeOf(name)] ?? 0}
          />
          <Button
            kind="quiet"
            icon="close"
            label={t.deleteNamed(name)}
            onClick={() => setting("with", name).set(undefined)}
          />
        </div>
      ))}
      <AddByName
        action={t.addField}
        label={t.newField}
        placeholder="amount"
        onAdd={(name) => setting("with", freeName(name, fields)).set(FIELD_STARTS[typeOf(name)] ?? 1)}
      />
      <Field kind="text" path={[...path, "note"]} label={t.note} wide />
    </>
  );
}
