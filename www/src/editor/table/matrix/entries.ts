import type { Row } from "stateyard/world/slim";
import { namesOf } from "../../model/definition.ts";
import { idOf, triggersOf, type Trigger } from "../cells.ts";

/** The rows that belong in each cell of the matrix, by `cellId`. */
export type Entries = Map<string, number[]>;

export function indexRows(rows: readonly Row[]): Entries {
  const entries: Entries = new Map();
  rows.forEach((row, at) => {
    const cells = namesOf(row.from).flatMap((state) => triggersOf(row).map((trigger) => cellId(state, trigger)));
    for (const id of new Set(cells)) if (!entries.get(id)?.push(at)) entries.set(id, [at]);
  });
  return entries;
}

export function cellId(state: string, trigger: Trigger): string {
  return idOf(trigger) + state.normalize();
}
