/** Checks on what a caller passes, which wasm would otherwise coerce in silence. */
import { refusal, type StateyardError } from "./error.ts";

export function wrong_argument(name: string, value: unknown, wanted: string): StateyardError {
  const plain = typeof value !== "object" && typeof value !== "function";
  const found =
    typeof value === "string"
      ? JSON.stringify(value.slice(0, 60))
      : plain || !value
        ? String(value)
        : `of type ${typeof value}`;
  return refusal("bad-value", `${name} is ${found}`, `Pass ${wanted}.`);
}

export function check_name(what: string, name: unknown): string {
  if (typeof name !== "string") throw wrong_argument(what, name, "its name as text");
  return name;
}

export function check_id(id: number): number {
  if (typeof id !== "number" || id >>> 0 !== id) throw wrong_argument("the agent's id", id, "a whole number from 0");
  return id;
}

export function check_function<F>(what: string, callback: F): F {
  if (typeof callback !== "function") throw wrong_argument(what, callback, "a function");
  return callback;
}

/** An object with no keys but these. */
export function check_keys<T extends object>(what: string, object: T, keys: readonly string[]): T {
  if (typeof object !== "object" || object === null) throw wrong_argument(what, object, "an object");
  for (const key in object) {
    if (!keys.includes(key)) throw refusal("unknown-key", `unknown key "${key}" in ${what}`, `Use ${keys.join(", ")}.`);
  }
  return object;
}
