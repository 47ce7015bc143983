import stringify from "json-stringify-pretty-compact";

/** JSON in which whatever fits on a line stays on one, so that a table reads as a table. */
export function formatJson(value: unknown): string {
  return `${stringify(value, { maxLength: 110 })}\n`;
}
