import type { Row } from "stateyard/world/slim";
import { textOf, type Column } from "./cells.ts";

/** A long table is judged by its first rows, so that an edit costs the same at any length. */
const SAMPLE = 200;
/** The width of a letter in the table's monospace font, in pixels. */
const CODE_LETTER = 7.6;
const LONGEST_LINE = 34 * CODE_LETTER;
const PADDING = { code: 18, state: 36 };

let ruler: OffscreenCanvasRenderingContext2D | undefined;

function widthOf(name: string): number {
  ruler ??= Object.assign(new OffscreenCanvas(1, 1).getContext("2d")!, { font: "13px system-ui" });
  return ruler.measureText(name).width;
}

/** Shares the width among the columns by what they hold. Rows are laid out one by one, so CSS cannot. */
export function columnWidths(rows: readonly Row[]): Record<string, string> {
  const texts = (column: Column): string[] => rows.slice(0, SAMPLE).map((row) => textOf(row, column).slice(0, 80));
  const state = (column: Column): number => Math.max(48, ...texts(column).map(widthOf)) + PADDING.state;
  const code = (column: Column, fewest: number): number =>
    Math.max(fewest, ...texts(column).map((text) => text.length)) * CODE_LETTER + PADDING.code;
  const track = (pixels: number, share: number): string => `minmax(0, min(${Math.ceil(pixels)}px, ${share}%))`;
  // Sharing by the square root of all that each holds makes for the fewest wrapped lines.
  const bulk = (column: Column): number => 3 * CODE_LETTER * Math.sqrt(Math.max(60, texts(column).join("").length));
  const rest = (column: Column, weight: number): string =>
    `minmax(0, ${Math.round(weight * Math.min(LONGEST_LINE, code(column, 16), bulk(column)))}fr)`;
  const on = track(code("on", 7), texts("when").some(Boolean) ? 15 : 30);
  // Guards are read more than actions, so they get more of what is left, unless they are short and actions are long.
  const mostlyActions = code("do", 0) > 3 * code("when", 12);
  const when = mostlyActions ? track(code("when", 12), 33) : rest("when", 1.25);
  const tracks = [track(state("from"), 17), on, when, track(state("to"), 17), rest("do", 1)];
  return { "--columns": tracks.join(" "), "--digits": `${String(rows.length).length}ch` };
}
