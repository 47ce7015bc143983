// The samples, tables and steps of docs/tutorial.md, so that tests follow what readers are told.
import { readFileSync } from "node:fs";
import { marked } from "marked";

const text = readFileSync(new URL("../../../docs/tutorial.md", import.meta.url), "utf8");
const tokens = marked.lexer(text);

/** A table's rows as a machine has them, less the column that only explains. */
function rowsOf({ header, rows }) {
  const cells = (row) => row.map((cell, at) => [header[at].text.toLowerCase(), cell.text.replaceAll("`", "")]);
  return rows.map((row) => Object.fromEntries(cells(row).filter(([key, text]) => text && key !== "what you see")));
}

export const [, CAT, GUARD] = tokens.filter(({ type }) => type === "code").map(({ text }) => JSON.parse(text));
export const [HUNGER, ATTACK, DAMAGE, STRIKE] = tokens.filter(({ type }) => type === "table").map(rowsOf);
export const [, HUNGER_TICK] = /type `(.+?)` in \*\*Each tick/.exec(text);
export const [, EAT_TICK] = /name it Eat, and give it the tick `(.+?)`/.exec(text);
