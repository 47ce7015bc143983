import type { Definition, Diagnostic, Row } from "stateyard/world/slim";
import { listOf, namesOf, rowsOf, sameName } from "../model/definition.ts";
import type { MachineModel } from "../model/machine.ts";
import { parsePath } from "../model/path.ts";
import { asNames, withStartsKept } from "../model/state-edits.ts";
import { withKeys, withText, type Trigger } from "./cells.ts";

/** Puts rows in place of `count` others, and creates the states that they newly name. */
export function spliceRows(machine: MachineModel, at: number, count: number, rows: readonly Row[]): void {
  machine.edit((definition) => {
    const old = rowsOf(definition);
    const spliced = withRows(definition, [...old.slice(0, at), ...rows, ...old.slice(at + count)]);
    const names = [...machine.states.peek().map(({ name }) => name), ...statesIn(old.slice(at, at + count)), "*"];
    const known = new Set(names.map((name) => name.normalize()));
    const fresh = statesIn(rows).filter((name) => !known.has(name.normalize()));
    if (definition.states === undefined || fresh.length === 0) return spliced;
    return { ...spliced, states: [...listOf(definition.states), ...fresh] };
  });
}

export function editRows(machine: MachineModel, change: (rows: readonly Row[]) => readonly Row[]): void {
  machine.edit((definition) => withRows(definition, change(rowsOf(definition))));
}

/** A machine that lists no states takes their order, and so its start, from the table. */
function withRows(definition: Definition, transitions: readonly Row[]): Definition {
  return withStartsKept(definition, { ...definition, transitions });
}

function statesIn(rows: readonly Row[]): string[] {
  return [...new Set(rows.flatMap((row) => [...namesOf(row.from), ...namesOf(row.to)]))];
}

/** A cell of the matrix, and the row in it that is meant, if it has any. */
export interface Crossing {
  state: string;
  trigger: Trigger;
  row: number | undefined;
}

/** Says where an event leads from a state. */
export function setTarget(machine: MachineModel, crossing: Crossing, to: string): void {
  const [at, count, parts] = retargeting(rowsOf(machine.definition.peek()), crossing, to);
  if (count + parts.length > 0) spliceRows(machine, at, count, parts);
}

/** What `setTarget` does to the rows alone. */
export function withTarget(definition: Definition, crossing: Crossing, to: string): Definition {
  const [at, count, parts] = retargeting(rowsOf(definition), crossing, to);
  return { ...definition, transitions: rowsOf(definition).toSpliced(at, count, ...parts) };
}

/** No other cell changes: a row that lists several states or events is split. A row left with nothing to do goes. */
function retargeting(
  rows: readonly Row[],
  { state, trigger, row: at }: Crossing,
  to: string,
): [at: number, count: number, parts: Row[]] {
  const row = (at === undefined ? undefined : rows[at]) ?? withKeys({ from: state }, trigger);
  const otherStates = asNames(namesOf(row.from).filter((name) => !sameName(name, state)));
  const otherEvents = asNames(namesOf(row.on).filter((name) => name !== trigger.on));
  const own = withText(withKeys(row, { from: state, on: trigger.on }), "to", to);
  const parts = [
    ...(own.to !== undefined || own.do !== undefined ? [own] : []),
    ...(otherEvents ? [withKeys(row, { from: state, on: otherEvents })] : []),
    ...(otherStates ? [withKeys(row, { from: otherStates })] : []),
  ];
  return at === undefined ? [rows.length, 0, parts] : [at, 1, parts];
}

export interface RowProblems {
  byRow: Map<number, Diagnostic[]>;
  /** Those that belong to no row. That a variable is not used yet is said beside it, and not here. */
  others: Diagnostic[];
}

export function groupByRow(diagnostics: readonly Diagnostic[]): RowProblems {
  const grouped: RowProblems = { byRow: new Map(), others: [] };
  for (const diagnostic of diagnostics) {
    if (diagnostic.code === "unused-variable") continue;
    const [key, row] = parsePath(diagnostic.path);
    if (key !== "transitions" || typeof row !== "number") grouped.others.push(diagnostic);
    else if (!grouped.byRow.get(row)?.push(diagnostic)) grouped.byRow.set(row, [diagnostic]);
  }
  return grouped;
}
