/** Why a value has no text. `crate/wasm/src/values.rs` words these. */
const TOO_DEEP = 0;
const TOO_BIG = 1;

const DEPTH = 200;
const LENGTH = 16 * 2 ** 20;

/**
 * A document as JSON text for Rust; text is returned as it is. `JSON.stringify` alone would drop a function and turn
 * an infinity into null in silence, overflow on deep nesting, and take for ever on an object shared many times over.
 */
export function to_json(document: unknown, found?: Survey): string | typeof TOO_DEEP | typeof TOO_BIG {
  if (typeof document === "string") return document;
  const { too_deep, length, is_plain } = found ?? survey(document, 0);
  if (too_deep) return TOO_DEEP;
  if (length > LENGTH) return TOO_BIG;
  return is_plain ? (JSON.stringify(document) ?? "null") : write(document);
}

export interface Survey {
  /** No more than the text will have. */
  length: number;
  is_plain: boolean;
  too_deep: boolean;
  /** Every key and value in order. Equal parts mean equal text, and cost a fraction of it. Absent if that is unsure. */
  parts: unknown[] | undefined;
}

interface Walk extends Survey {
  parts: unknown[];
  count: number;
  /** The length up to which parts are listed. */
  most: number;
}

/** Room for a table of about 60 rows: growing the list costs a third as much as the walk. */
const PARTS = 512;

/** It lists the parts of a document that is no longer than `most`. */
export function survey(document: unknown, most: number): Survey {
  const parts = new Array<unknown>(Math.min(most, PARTS));
  const found: Walk = { length: 0, is_plain: true, too_deep: false, parts, count: 0, most };
  visit(document, 0, found);
  parts.length = found.count;
  return found.length <= found.most ? found : { ...found, parts: undefined };
}

/** Among the parts. */
const [LIST, OBJECT, END] = [[], {}, {}];

function is_container(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !(value instanceof Map || value instanceof Set);
}

function visit(value: unknown, depth: number, found: Walk): void {
  if (!is_container(value)) {
    found.is_plain &&=
      typeof value === "string" || value == null || typeof value === "boolean" || Number.isFinite(value);
    return add(found, value, typeof value === "string" ? value.length + 2 : 1);
  }
  found.too_deep ||= depth > DEPTH;
  if (Array.isArray(value)) {
    add(found, LIST, 1);
    for (const item of value) {
      if (found.too_deep || found.length > LENGTH) return;
      visit(item, depth + 1, found);
    }
  } else {
    add(found, OBJECT, 1);
    // A class may write itself in its own way.
    if (value.constructor !== Object) found.most = 0;
    for (const key in value) {
      if (found.too_deep || found.length > LENGTH) return;
      if (!Object.prototype.hasOwnProperty.call(value, key)) continue;
      add(found, key, key.length);
      const member = value[key];
      if (typeof member === "string") add(found, member, member.length + 2);
      else visit(member, depth + 1, found);
    }
  }
  add(found, END, 0);
}

function add(found: Walk, part: unknown, length: number): void {
  if ((found.length += length) <= found.most) found.parts[found.count++] = part;
}

/** What JSON can't hold becomes NaN, which the reader reports at its path. */
function write(value: unknown): string {
  if (Array.isArray(value)) return `[${Array.from(value, write).join()}]`;
  if (is_container(value)) {
    const members = Object.entries(value).filter(([, member]) => member !== undefined);
    return `{${members.map(([key, member]) => `${JSON.stringify(key)}:${write(member)}`).join()}}`;
  }
  if (value === Infinity || value === -Infinity) return value > 0 ? "1e999" : "-1e999";
  const fits = value == null || typeof value === "string" || typeof value === "boolean" || Number.isFinite(value);
  return fits ? JSON.stringify(value ?? null) : "NaN";
}
