/** A table's From, On and To cells as text. The grammar is Rust's, and an import reads cells with it too. */
import { wrong_argument } from "../errors/arguments.ts";
import type { Row } from "../types/definition.ts";

export type CellColumn = "from" | "on" | "to";

export interface CellGlue {
  read_cell(column: string, text: string): string;
  write_names(names: unknown): string;
  write_on(on: unknown, after: unknown, every: unknown, always: unknown): string;
}

/** The world's wasm and the tools' both have the grammar. The page loads the one first, and the inspector the other. */
let loaded: CellGlue | undefined;

export function lend_grammar(glue: CellGlue): void {
  loaded ??= glue;
}

function grammar(column: CellColumn): CellGlue {
  if (!["from", "on", "to"].includes(column)) throw wrong_argument("the_column", column, "a_column_name");
  if (!loaded) throw new Error("Stateyard is not loaded yet. Call `await init()` first.");
  return loaded;
}

/** The keys of a row that the text of a cell sets: `{after: 2}` for `After 2 s` under `on`. They are not checked. */
export function read_cell(column: CellColumn, text: string): Partial<Row> {
  if (typeof text !== "string") throw wrong_argument("the_cell", text, "its_text");
  return JSON.parse(grammar(column).read_cell(column, text)) as Partial<Row>;
}

/** The text of a row's cell, which `read_cell` reads back as the same keys. */
export function write_cell(column: CellColumn, row: Partial<Row>): string {
  if (typeof row !== "object" || row === null) throw wrong_argument("the_row", row, "an_object");
  const wasm = grammar(column);
  return column === "on" ? wasm.write_on(row.on, row.after, row.every, row.always) : wasm.write_names(row[column]);
}
