import { read_cell, write_cell, type Row } from "stateyard/world/slim";
import { namesOf } from "../model/definition.ts";
import { getIn } from "../model/path.ts";

/** How a row reads as cells of text, and back. The four ways to trigger a row exclude one another, so `on` holds all. */
export const COLUMNS = ["from", "on", "when", "to", "do"] as const;
export type Column = (typeof COLUMNS)[number] | "note";

const TRIGGERS = ["on", "after", "every", "always"] as const;
const KEY_ORDER = ["from", ...TRIGGERS, "when", "to", "do", "continue", "reenter", "note"];

/** What sets a row off, with one event at most. It is empty for a row that is looked at on each tick. */
export type Trigger = Pick<Row, (typeof TRIGGERS)[number]>;

/** A row that lists several events has a trigger for each. */
export function triggersOf(row: Trigger): Trigger[] {
  const key = keyOf(row, "on");
  if (key !== "on") return [{ [key]: getIn(row, [key]) }];
  const events = namesOf(row.on);
  return events.length > 0 ? events.map((on) => ({ on })) : [{}];
}

/** Equal for triggers that mean the same. */
export function idOf(trigger: Trigger): string {
  return JSON.stringify(trigger).normalize();
}

/** The key of the row that a cell shows. */
export function keyOf(row: Partial<Row>, column: Column): keyof Row {
  return column === "on" ? (TRIGGERS.find((key) => row[key] !== undefined && row[key] !== false) ?? "on") : column;
}

/** The cell that shows a key of a row. */
export function columnOf(key: unknown): Column | undefined {
  return TRIGGERS.some((trigger) => trigger === key) ? "on" : COLUMNS.find((column) => column === key);
}

export function textOf(row: Partial<Row>, column: Column): string {
  if (column === "from" || column === "on" || column === "to") return write_cell(column, row);
  const value: unknown = row[column];
  return value === undefined ? "" : typeof value === "string" ? value : JSON.stringify(value);
}

export function withText(row: Row, column: Column, typed: string): Row {
  const text = typed.trim();
  if (text === textOf(row, column)) return row;
  if (column === "from") return withKeys(row, { from: read_cell(column, text).from ?? "*" });
  if (column === "to") return withKeys(row, { to: read_cell(column, text).to });
  if (column !== "on") return withKeys(row, { [column]: text || undefined });
  const { when, ...trigger } = read_cell(column, text);
  const triggered = withKeys(row, { ...Object.fromEntries(TRIGGERS.map((key) => [key, undefined])), ...trigger });
  return when === undefined ? triggered : withGuard(triggered, when);
}

/** The row with one more condition under When. */
export function withGuard(row: Row, condition: string): Row {
  const old = textOf(row, "when");
  return withKeys(row, { when: old && old !== condition ? `(${condition}) and (${old})` : condition });
}

/** Sets keys, removes those that are `undefined`, and keeps the JSON in the order of the columns. */
export function withKeys(row: Row, changes: Partial<Record<keyof Row, unknown>>): Row {
  const entries = Object.entries({ ...row, ...changes }).filter(([, value]) => value !== undefined);
  entries.sort(([a], [b]) => KEY_ORDER.indexOf(a) - KEY_ORDER.indexOf(b));
  return Object.fromEntries(entries) as unknown as Row;
}
