import type { Row } from "stateyard/world/slim";
import { namesOf } from "../model/definition.ts";
import { getIn } from "../model/path.ts";
import { asNames } from "../states/edits.ts";

/** How a row reads as cells of text, and back. The four ways to trigger a row exclude one another, so `on` holds all. */
export const COLUMNS = ["from", "on", "when", "to", "do"] as const;
export type Column = (typeof COLUMNS)[number] | "note";

const TRIGGERS = ["on", "after", "every", "always"] as const;
const KEY_ORDER = ["from", ...TRIGGERS, "when", "to", "do", "continue", "reenter", "note"];
const TIMER = /^(after|every)(?:\s+(.*))?$/s;
/** Input methods type the full-width and the ideographic comma. */
const NAME = /\s*(?:"((?:[^"]|"")*)"\s*(?=[,，、]|$)|([^,，、]+))/g;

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
  const key = keyOf(row, column);
  const value: unknown = row[key];
  if (value === undefined || value === false) return "";
  if (key === "always") return key;
  if (key === "from" || key === "to" || key === "on") return namesOf(value).map(writeName).join(", ");
  const text = typeof value === "string" ? value : JSON.stringify(value);
  return key === "after" || key === "every" ? `${key} ${text}` : text;
}

export function withText(row: Row, column: Column, typed: string): Row {
  const text = typed.trim();
  if (text === textOf(row, column)) return row;
  if (column === "from") return withKeys(row, { from: asNames(readNames(text)) ?? "*" });
  if (column === "to") return withKeys(row, { to: asNames(readNames(text)) });
  if (column !== "on") return withKeys(row, { [column]: text || undefined });
  const cleared = Object.fromEntries(TRIGGERS.map((key) => [key, undefined]));
  const [, timer, seconds = ""] = TIMER.exec(text) ?? [];
  if (timer) return withKeys(row, { ...cleared, [timer]: /^\d*\.?\d+$/.test(seconds) ? Number(seconds) : seconds });
  return withKeys(row, text === "always" ? { ...cleared, always: true } : { ...cleared, on: asNames(readNames(text)) });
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

export function isTimer(text: string): boolean {
  return TIMER.test(text);
}

/** Quoted as a spreadsheet would, if it could be taken for a list or for another kind of trigger. */
export function writeName(name: string): string {
  const plain = name === name.trim() && !/[,，、"]/.test(name) && name !== "always" && !isTimer(name);
  return plain ? name : `"${name.replaceAll('"', '""')}"`;
}

export function readNames(text: string): string[] {
  return [...text.matchAll(NAME)]
    .map(([, quoted, bare]) => quoted?.replaceAll('""', '"') ?? bare!.trim())
    .filter(Boolean);
}
