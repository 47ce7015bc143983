import { signal } from "@preact/signals";
import type { Definition, Names, Row } from "stateyard/world/slim";
import { eventsOf, namesOf, rowsOf, sameName, statesOf } from "../model/definition.ts";
import type { MachineModel } from "../model/machine.ts";
import { setIn } from "../model/path.ts";
import { loadTools, type Tools } from "../model/tools.ts";
import { asNames, removeState } from "../model/state-edits.ts";
import { t } from "../../text/table/index.ts";
import { withGuard, withKeys } from "./cells.ts";
import { editRows } from "./rows.ts";

/** A doubt about something that was just typed. The edit stands as it was made, and the hint offers another reading. */
export interface Hint {
  text: string;
  /** It is shown with the first such row, and lapses when there is none. */
  isAbout: (row: Row) => boolean;
  remedy?: { label: string; apply: () => void };
}

/** Such as `can_see(player)`, which is a lawful name for an event. */
const CALL = /^[\w\s]+\(.*\)$/;

/** The hints of one table or matrix. */
export class Hints {
  readonly all = signal<readonly Hint[]>([]);
  readonly #machine: MachineModel;

  constructor(machine: MachineModel) {
    this.#machine = machine;
  }

  /** Makes the edit, and then looks at the states and events that it has brought into the table. */
  watch(edit: () => void): void {
    const machine = this.#machine;
    const before = machine.definition.peek();
    edit();
    const after = machine.definition.peek();
    const [states, events] = [newNames(before, after, stateNames), newNames(before, after, eventsOf)];
    if (states.length + events.length === 0) return;
    loadTools().then((tools) => {
      for (const name of states) this.add(likeAnotherState(tools, machine, name, stateNames(before)));
      for (const name of events) this.add(likeACondition(machine, name) ?? neverSent(tools, machine, name));
    }, reportError);
  }

  add(hint: Hint | undefined): void {
    if (hint) this.all.value = [...this.all.peek().filter(({ text }) => text !== hint.text), hint];
  }

  dismiss(hint: Hint): void {
    this.all.value = this.all.peek().filter((other) => other !== hint);
  }

  /** Those that still hold, by the row that they are shown with. */
  byRow(): Map<number, Hint[]> {
    const placed = new Map<number, Hint[]>();
    for (const hint of this.all.value) {
      const at = rowsOf(this.#machine.definition.value).findIndex(hint.isAbout);
      if (at >= 0) placed.set(at, [...(placed.get(at) ?? []), hint]);
    }
    return placed;
  }
}

const stateNames = (definition: Definition): string[] => statesOf(definition).map(({ name }) => name);

function newNames(before: Definition, after: Definition, namesIn: (definition: Definition) => string[]): string[] {
  const known = new Set(namesIn(before));
  return namesIn(after).filter((name) => !known.has(name));
}

function likeAnotherState(tools: Tools, machine: MachineModel, name: string, others: string[]): Hint | undefined {
  // Asked to start in a state that it lacks, the checker names the nearest that it has.
  const near = tools.check({ states: others, initial: name }).find(({ code }) => code === "unknown-state")?.fix;
  if (!near) return undefined;
  const replaced = (names: Names | undefined): Names | undefined =>
    asNames([...new Set(namesOf(names).map((other) => (sameName(other, name) ? near : other)))]);
  const isAbout = ({ from, to }: Row): boolean => namesOf([from, to].flat()).includes(name);
  const merge = (definition: Definition): Definition => {
    const transitions = rowsOf(definition).map((row) =>
      isAbout(row) ? withKeys(row, { from: replaced(row.from), to: replaced(row.to) }) : row,
    );
    return removeState({ ...definition, transitions }, name).definition;
  };
  return {
    text: t.madeState(name, near),
    isAbout,
    remedy: { label: t.useInstead(near), apply: () => machine.edit(merge) },
  };
}

function likeACondition(machine: MachineModel, name: string): Hint | undefined {
  // The commas between a call's arguments have parted it into several names.
  const written = ({ on }: Row): string => namesOf(on).join(", ");
  const row = rowsOf(machine.definition.peek()).find(({ on }) => namesOf(on).includes(name));
  if (!row || !CALL.test(written(row))) return undefined;
  const isAbout = (other: Row): boolean => written(other) === written(row);
  const move = (other: Row): Row =>
    isAbout(other) ? withGuard(withKeys(other, { on: undefined }), written(row)) : other;
  const apply = (): void => editRows(machine, (rows) => rows.map(move));
  return { text: t.likeCondition(written(row)), isAbout, remedy: { label: t.moveToWhen, apply } };
}

function neverSent(tools: Tools, machine: MachineModel, name: string): Hint | undefined {
  const isAbout = ({ on }: Row): boolean => namesOf(on).includes(name);
  const withoutIt = (row: Row): Row =>
    withKeys(row, { on: asNames(namesOf(row.on).filter((other) => other !== name)) });
  const source = machine.source.peek();
  // A bare machine's events come from a game that the page can't see.
  if (source.machine === undefined || name.endsWith("*")) return undefined;
  // Once no row waits for it, the event is still offered only if a control, an action or the world knows it.
  const rows = rowsOf(machine.definition.peek()).map((row) => (isAbout(row) ? withoutIt(row) : row));
  const document = setIn(source.document, [...machine.path.peek(), "transitions"], rows);
  const { items } = tools.completions({ ...source, document }, ["transitions", 0, "on"], "", 0);
  return items.some(({ label }) => sameName(label, name)) ? undefined : { text: t.neverSent(name), isAbout };
}
