import type { ValueType } from "stateyard/world/slim";
import { getIn, isRecord } from "./path.ts";

// These read a definition as it is being typed, so none of them trusts its shape.

/** How a new variable of each type is declared. */
export const BLANK = {
  number: 0,
  boolean: false,
  text: "",
  agent: { type: "agent" },
  place: { type: "place" },
} as const satisfies Record<ValueType, unknown>;

export const VALUE_TYPES = Object.keys(BLANK) as ValueType[];

/** A param can only be one of these. */
export const PARAM_TYPES: readonly ValueType[] = ["number", "boolean"];

export function asValueType(word: unknown): ValueType | undefined {
  return VALUE_TYPES.find((type) => type === word);
}

/** The type of a variable or param, from what is written under its name. */
export function declaredType(written: unknown): ValueType {
  const start = startValue(written);
  const shown = typeof start === "string" ? "text" : typeof start === "boolean" ? "boolean" : "number";
  return asValueType(getIn(written, ["type"])) ?? shown;
}

/** Undefined for an agent, and for a place that starts as none. */
export function startValue(written: unknown): unknown {
  return isRecord(written) ? written.value : written;
}

/** The type that a machine gives to a field of an event, if it gives one. */
export function fieldType(definition: unknown, event: string, field: string): ValueType | undefined {
  return asValueType(getIn(definition, ["events", event, field]));
}

/** The names in `vars`, `params`, `functions` or `events`, where `note` may be a remark instead. */
export function valueNames(value: unknown): string[] {
  const names = Object.keys(isRecord(value) ? value : {});
  return names.filter((name) => name !== "note" || typeof getIn(value, [name]) !== "string");
}

/** The name itself if it is free, else with the lowest number that makes it so. */
export function freeName(name: string, taken: readonly string[]): string {
  const used = new Set(taken.map((other) => other.normalize()));
  let free = name.normalize();
  for (let number = 2; used.has(free); number++) free = `${name.normalize().replace(/\d+$/, "")}${number}`;
  return free;
}
