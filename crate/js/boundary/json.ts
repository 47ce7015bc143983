/** Why a value has no text. `crate/wasm/src/values.rs` makes errors of these. */
const TOO_DEEP = 0;
const TOO_BIG = 1;

const DEPTH = 200;
const LENGTH = 16 * 2 ** 20;

/**
 * A document as JSON text for Rust; text is returned as it is. `JSON.stringify` alone would drop a function and turn
 * an infinity into null in silence, overflow on deep nesting, and take for ever on an object shared many times over.
 */
export function to_json(document: unknown): string | typeof TOO_DEEP | typeof TOO_BIG {
  if (typeof document === "string") return document;
  const found: Survey = { length: 0, is_plain: true, too_deep: false };
  survey(document, 0, found);
  if (found.too_deep) return TOO_DEEP;
  if (found.length > LENGTH) return TOO_BIG;
  return found.is_plain ? (JSON.stringify(document) ?? "null") : write(document);
}

interface Survey {
  /** No more than the text will have. */
  length: number;
  /** Whether JSON can hold every value. */
  is_plain: boolean;
  too_deep: boolean;
}

function is_container(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !(value instanceof Map || value instanceof Set);
}

/** Adds a value to what has been found. It gives up at the first limit that is passed. */
function survey(value: unknown, depth: number, found: Survey): void {
  found.length += typeof value === "string" ? value.length + '""'.length : 1;
  if (!is_container(value)) return void (found.is_plain &&= fits_json(value));
  found.too_deep ||= depth > DEPTH;
  if (Array.isArray(value)) {
    for (const item of value) {
      if (found.too_deep || found.length > LENGTH) return;
      survey(item, depth + 1, found);
    }
  } else {
    for (const key of Object.keys(value)) {
      if (found.too_deep || found.length > LENGTH) return;
      found.length += key.length;
      survey(value[key], depth + 1, found);
    }
  }
}

function fits_json(value: unknown): boolean {
  return value == null || typeof value === "string" || typeof value === "boolean" || Number.isFinite(value);
}

/** What JSON can't hold becomes NaN, which the reader reports at its path. */
function write(value: unknown): string {
  if (Array.isArray(value)) return `[${Array.from(value, write).join()}]`;
  if (is_container(value)) {
    const members = Object.entries(value).filter(([, member]) => member !== undefined);
    return `{${members.map(([key, member]) => `${JSON.stringify(key)}:${write(member)}`).join()}}`;
  }
  if (value === Infinity || value === -Infinity) return value > 0 ? "1e999" : "-1e999";
  return fits_json(value) ? JSON.stringify(value ?? null) : "NaN";
}
