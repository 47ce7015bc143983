import type { Row } from "stateyard/world/slim";
import { loadTools, tools } from "../model/tools.ts";

/** Copying can't wait for anything, so call this once a copy is likely. */
export async function prepareClipboard(): Promise<void> {
  // If the tools can't be loaded, the paste that needs them says so.
  if (!tools.peek()) await loadTools().catch(() => undefined);
}

/** Rows as a spreadsheet takes them. Undefined until the tools have loaded. */
export function rowsToText(rows: readonly Row[]): string | undefined {
  return tools.peek()?.export_rows(rows);
}

/** Throws if the text is no table. */
export async function rowsFromText(text: string): Promise<{ rows: Row[]; notes: string[] }> {
  const { rows, notes } = (await loadTools()).import_rows(text);
  return { rows, notes: notes.map(({ message }) => message) };
}
