import { batch } from "@preact/signals";
import type { Diagnostic, Row } from "stateyard/world/slim";
import { listOf, namesOf, rowsOf, sameName } from "../model/definition.ts";
import type { MachineModel } from "../model/machine.ts";
import { getIn, parsePath } from "../model/path.ts";
import { asNames } from "../states/edits.ts";
import { withKeys, withText } from "./cells.ts";

export function editRows(machine: MachineModel, change: (rows: readonly Row[]) => readonly Row[]): void {
  machine.edit((definition) => ({ ...definition, transitions: change(rowsOf(definition)) }));
}

/**
 * Puts rows in place of `count` others, and creates the states that they newly name. A name that is probably a slip for
 * an existing one is left as a mistake with both ways out, unless `creates` says that it is meant.
 */
export function spliceRows(
  machine: MachineModel,
  at: number,
  count: number,
  rows: readonly Row[],
  creates = false,
): void {
  const before = machine.definition.peek();
  const old = rowsOf(before);
  const transitions = [...old.slice(0, at), ...rows, ...old.slice(at + count)];
  const known = new Set(
    ["*", ...[...machine.states.peek().map(({ name }) => name), ...statesIn(old.slice(at, at + count))]].map((name) =>
      name.normalize(),
    ),
  );
  const fresh = before.states === undefined ? [] : statesIn(rows).filter((name) => !known.has(name.normalize()));
  const merge = `rows ${++splices}`;
  batch(() => {
    machine.edit((definition) => ({ ...definition, transitions }), { merge });
    const slips = creates ? [] : machine.diagnostics.peek().filter(({ code, fix }) => code === "unknown-state" && fix);
    const meant = fresh.filter(
      (name) => !slips.some(({ path }) => getIn(machine.definition.peek(), parsePath(path)) === name),
    );
    if (meant.length > 0)
      machine.edit((definition) => ({ ...definition, states: [...listOf(definition.states), ...meant] }), { merge });
  });
}

/** Tells one splice's two edits from the next one's, so that each undoes as one. */
let splices = 0;

function statesIn(rows: readonly Row[]): string[] {
  return [...new Set(rows.flatMap((row) => [...namesOf(row.from), ...namesOf(row.to)]))];
}

/** A cell of the matrix, and the row in it that is meant, if it has any. */
export interface Crossing {
  state: string;
  event: string | null;
  row: number | undefined;
}

/**
 * Says where an event leads from a state, and changes no other cell: a row that lists several states or events is split.
 * A row left with nothing to do goes.
 */
export function setTarget(
  machine: MachineModel,
  { state, event, row: at }: Crossing,
  to: string,
  creates = false,
): void {
  const rows = rowsOf(machine.definition.peek());
  const row = (at === undefined ? undefined : rows[at]) ?? withKeys({ from: state }, { on: event ?? undefined });
  const otherStates = asNames(namesOf(row.from).filter((name) => !sameName(name, state)));
  const otherEvents = asNames(namesOf(row.on).filter((name) => name !== event));
  const own = withText(withKeys(row, { from: state, on: event ?? undefined }), "to", to);
  const parts = [
    ...(own.to !== undefined || own.do !== undefined ? [own] : []),
    ...(otherEvents ? [withKeys(row, { from: state, on: otherEvents })] : []),
    ...(otherStates ? [withKeys(row, { from: otherStates })] : []),
  ];
  if (at !== undefined || parts.length > 0)
    spliceRows(machine, at ?? rows.length, at === undefined ? 0 : 1, parts, creates);
}

export interface RowProblems {
  byRow: Map<number, Diagnostic[]>;
  /** Those that belong to no row. */
  others: Diagnostic[];
}

export function groupByRow(diagnostics: readonly Diagnostic[]): RowProblems {
  const grouped: RowProblems = { byRow: new Map(), others: [] };
  for (const diagnostic of diagnostics) {
    const [key, row] = parsePath(diagnostic.path);
    if (key !== "transitions" || typeof row !== "number") grouped.others.push(diagnostic);
    else if (!grouped.byRow.get(row)?.push(diagnostic)) grouped.byRow.set(row, [diagnostic]);
  }
  return grouped;
}
