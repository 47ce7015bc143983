import type { Row } from "stateyard/world/slim";
import { namesOf } from "../../model/definition.ts";
import type { Size } from "./geometry.ts";

export type Font = "name" | "label" | "number";

/** The width of one character, with its marks. */
export type Measure = (character: string, font: Font) => number;

/** How much of each row's text is shown: `lines` of at most `width` pixels. With no lines, only its number. */
export interface Detail {
  width: number;
  lines: number;
}

/** From most to least. */
export const DETAILS: readonly Detail[] = [
  { width: 160, lines: 3 },
  { width: 104, lines: 2 },
  { width: 72, lines: 2 },
  { width: 0, lines: 0 },
];

export const LINE_HEIGHT = 14;
export const LABEL_PADDING = 2;
const NUMBER_GAP = 3;
const ROWS_IN_A_LABEL = 4;
/** No label shows this much, so the rest is never measured. */
const LONGEST_TEXT = 240;
const CHARACTERS = /\P{M}\p{M}*/gu;

/** One row in a label: its number, and its text beside that. The last may stand for all the rows that are left. */
export interface Entry extends Size {
  rows: number[];
  number: string;
  lines: string[];
  /** The width of the number's badge. */
  badge: number;
  /** From the label's top, and from its left to the text. */
  top: number;
  indent: number;
}

export interface Label extends Size {
  entries: Entry[];
}

/** A row in the table's own words: `hit [hp > 0] / hp -= 1`. A guard that stands alone needs no brackets. */
export function describeRow(row: Row, withAction: boolean): string {
  const seconds = (value: unknown): string => (typeof value === "number" ? `${value} s` : String(value));
  const trigger = [
    namesOf(row.on).join(", "),
    row.after !== undefined && `after ${seconds(row.after)}`,
    row.every !== undefined && `every ${seconds(row.every)}`,
    row.always && "always",
  ].find(Boolean);
  const guard = row.when && (trigger ? `[${row.when}]` : row.when);
  return [trigger, guard, withAction && row.do && `/ ${row.do}`].filter(Boolean).join(" ");
}

export function widthOf(text: string, font: Font, measure: Measure): number {
  return (text.match(CHARACTERS) ?? []).reduce((sum: number, character) => sum + measure(character, font), 0);
}

/** Where a line reads best broken: each matches the text after the break. */
const BREAKS = [/^ [/[]/, /^ (and|or|&&|\|\|) /, /^ [<>=!]=? /, /^ /];

/** How many of these characters to put on a line that has room for `fits`. */
function breakIn(characters: readonly string[], fits: number): number {
  for (const pattern of BREAKS) {
    for (let at = fits; at > fits / 3; at--) if (pattern.test(characters.slice(at, at + 5).join(""))) return at;
  }
  return Math.max(0, characters.lastIndexOf(" ", fits), characters.lastIndexOf("(", fits - 1) + 1) || fits;
}

/** What does not fit ends in "…". */
export function wrap(text: string, { width, lines: most }: Detail, font: Font, measure: Measure): string[] {
  const lines: string[] = [];
  let rest: string[] = text.slice(0, LONGEST_TEXT).normalize().replace(/\s+/g, " ").trim().match(CHARACTERS) ?? [];
  const fitting = (room: number): number => {
    const over = rest.findIndex((character) => (room -= measure(character, font)) < 0);
    return over < 0 ? rest.length : Math.max(1, over);
  };
  while (rest.length > 0 && lines.length < most) {
    const fits = fitting(width);
    if (fits === rest.length) return [...lines, rest.join("")];
    if (lines.length === most - 1) {
      const shown = rest.slice(0, fitting(width - measure("…", font)));
      return [...lines, `${shown.join("").replace(/[ …]+$/, "")}…`];
    }
    const end = breakIn(rest, fits);
    lines.push(rest.slice(0, end).join(""));
    rest = rest.slice(rest[end] === " " ? end + 1 : end);
  }
  return lines;
}

/** The label for these rows of the table, one under another. */
export function labelOf(indexes: readonly number[], table: readonly Row[], detail: Detail, measure: Measure): Label {
  const shown = indexes.length > ROWS_IN_A_LABEL ? indexes.slice(0, ROWS_IN_A_LABEL - 1) : indexes;
  const parts = shown.map((index) => {
    const row = table[index]!;
    const text = describeRow(row, row.to === undefined).slice(0, LONGEST_TEXT);
    const whole = wrap(text, detail, "label", measure);
    // Two guards often differ only at their ends, so what is in brackets goes first.
    const cut = whole.some((line) => /[(…]$/.test(line));
    const lines = cut ? wrap(text.replace(/(?<=\w)\([^()]{4,}\)/g, "(…)"), detail, "label", measure) : whole;
    return { rows: [index], number: String(index + 1), lines };
  });
  const others = indexes.slice(shown.length);
  if (others.length > 0) parts.push({ rows: others, number: `+${others.length}`, lines: [] });

  const label: Label = { entries: [], width: 0, height: 0 };
  for (const part of parts) {
    const badge = Math.max(LINE_HEIGHT - 1, widthOf(part.number, "number", measure) + 5);
    const indent = LABEL_PADDING + badge + (part.lines.length > 0 ? NUMBER_GAP : 0);
    const width = indent + Math.max(0, ...part.lines.map((line) => widthOf(line, "label", measure))) + LABEL_PADDING;
    const height = Math.max(1, part.lines.length) * LINE_HEIGHT + 2;
    label.entries.push({ ...part, top: label.height, badge, indent, width, height });
    label.width = Math.max(label.width, Math.ceil(width));
    label.height += height;
  }
  return label;
}
