import type { Row } from "stateyard/world/slim";
import { COLUMNS, textOf } from "./cells.ts";

/** A long table is judged by its first rows, so that an edit costs the same at any length. */
const SAMPLE = 200;
/** The fewest and the most characters that each column is sized for. */
const LIMITS = { from: [7, 15], on: [8, 18], when: [16, 36], to: [7, 15], do: [12, 34] } as const;
/** Room for a cell's padding, and a state's dot, in characters. */
const PADDING = { from: 4, on: 2, when: 2, to: 4, do: 2 };

/** Shares the width among the columns by how much they hold. Rows are laid out one by one, so CSS cannot. */
export function columnWidths(rows: readonly Row[]): Record<string, string> {
  const sample = rows.slice(0, SAMPLE);
  const tracks = COLUMNS.map((column) => {
    const [fewest, most] = LIMITS[column];
    const longest = Math.min(most, Math.max(fewest, ...sample.map((row) => textOf(row, column).length)));
    const width = longest + PADDING[column];
    // Names read badly when they are broken, so expressions give way first.
    return column === "when" || column === "do" ? `minmax(0, ${width}fr)` : `min(${width * 7.6}px, 19%)`;
  });
  return { "--columns": tracks.join(" "), "--digits": `${String(rows.length).length}ch` };
}
