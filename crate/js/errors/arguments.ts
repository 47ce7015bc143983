/** Checks on what a caller passes, which wasm would otherwise coerce in silence. */
import type { MessageArgument, StateyardError } from "./error.ts";
import { as_message, phrase, refusal, type Term } from "./refusal.ts";

const LONGEST_QUOTE = 60;

export function wrong_argument(name: Term, value: unknown, wanted: Term): StateyardError {
  return refusal("wrong_argument", { name: as_message(name), found: describe(value), wanted: as_message(wanted) });
}

/** A value as it would be written, or else its type. */
export function describe(value: unknown): MessageArgument {
  if (typeof value === "string") return JSON.stringify(value.slice(0, LONGEST_QUOTE));
  const is_plain = value === null || (typeof value !== "object" && typeof value !== "function");
  return is_plain ? String(value) : phrase("of_type", { type: typeof value });
}

export function check_name(what: Term, name: unknown): string {
  if (typeof name !== "string") throw wrong_argument(what, name, "a_name_as_text");
  return name;
}

export function check_id(id: number): number {
  if (typeof id !== "number" || id >>> 0 !== id) throw wrong_argument("the_agent_id", id, "a_whole_number_from_zero");
  return id;
}

export function check_function<F>(what: Term, callback: F): F {
  if (typeof callback !== "function") throw wrong_argument(what, callback, "a_function");
  return callback;
}

/** An object with no keys but these. */
export function check_keys<T extends object>(what: Term, object: T, keys: readonly string[]): T {
  if (typeof object !== "object" || object === null) throw wrong_argument(what, object, "an_object");
  for (const key in object) {
    if (!keys.includes(key)) throw refusal("unknown_option", { key, place: as_message(what), keys: [...keys] });
  }
  return object;
}
