/** Why a value has no text. `crate/src/bindings/values.rs` words these. */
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
  const survey: Survey = { length: 0, is_plain: true, too_deep: false };
  visit(document, 0, survey);
  if (survey.too_deep) return TOO_DEEP;
  if (survey.length > LENGTH) return TOO_BIG;
  return survey.is_plain ? (JSON.stringify(document) ?? "null") : write(document);
}

interface Survey {
  /** No more than the text will have. */
  length: number;
  is_plain: boolean;
  too_deep: boolean;
}

function is_container(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !(value instanceof Map || value instanceof Set);
}

function visit(value: unknown, depth: number, survey: Survey): void {
  survey.length += typeof value === "string" ? value.length + 2 : 1;
  if (typeof value === "string" || value == null || typeof value === "boolean" || Number.isFinite(value)) return;
  if (!is_container(value)) return void (survey.is_plain = false);
  survey.too_deep ||= depth > DEPTH;
  if (Array.isArray(value)) {
    for (const item of value) {
      if (survey.too_deep || survey.length > LENGTH) return;
      visit(item, depth + 1, survey);
    }
    return;
  }
  for (const key in value) {
    if (survey.too_deep || (survey.length += key.length) > LENGTH) return;
    visit(value[key], depth + 1, survey);
  }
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
