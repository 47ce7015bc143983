import type { Definition, Row, Scalar, StateDefinition } from "stateyard/world/slim";
import { getIn, isRecord, setIn, type Path } from "./path.ts";

// These read a definition as it is being typed, so none of them trusts its shape.

export interface StateEntry {
  name: string;
  /** A bare name reads as `{name}`. */
  state: StateDefinition;
  /** Where it is in the definition, or would be if the states were written out. */
  path: Path;
  parent: string | null;
  depth: number;
}

export function listOf<T>(value: readonly T[] | undefined): readonly T[] {
  return Array.isArray(value) ? (value as T[]) : [];
}

/** A name or a list of names, as a list. */
export function namesOf(value: unknown): string[] {
  return [value].flat().filter((name) => typeof name === "string");
}

export function rowsOf(definition: Definition): readonly Row[] {
  const rows = listOf(definition.transitions);
  return rows.every(isRecord) ? rows : rows.map((row) => (isRecord(row) ? row : { from: "" }));
}

/** Every state in document order, which is the order of `state_names`. */
export function statesOf(definition: Definition): StateEntry[] {
  const entries: StateEntry[] = [];
  function visit(states: Definition["states"], at: Path, parent: string | null, depth: number): void {
    listOf(states).forEach((written, index) => {
      const state = isRecord(written) ? (written as StateDefinition) : { name: String(written) };
      const path = [...at, "states", index];
      entries.push({ name: String(state.name), state, path, parent, depth });
      visit(state.states, path, String(state.name), depth + 1);
    });
  }
  visit(withStates(definition).states, [], null, 0);
  return entries;
}

/** The same machine with its `states` written out, if they were left to the table. */
export function withStates(definition: Definition): Definition {
  if (definition.states !== undefined) return definition;
  const rows = rowsOf(definition);
  const names = new Set([...rows.flatMap((row) => namesOf(row.from)), ...rows.flatMap((row) => namesOf(row.to))]);
  names.delete("*");
  return { ...definition, states: [...names] };
}

/** The events that the table listens for, in order of first use. */
export function eventsOf(definition: Definition): string[] {
  return [...new Set(rowsOf(definition).flatMap((row) => namesOf(row.on)))];
}

/** The document with the param at `path` changed. Its slider keeps its range. */
export function withParamAt<T>(document: T, path: Path, value: Scalar): T {
  return setIn(document, isRecord(getIn(document, path)) ? [...path, "value"] : path, value);
}

/** Names are compared as the engine compares them, in NFC. */
export function sameName(a: string, b: string): boolean {
  return a === b || a.normalize() === b.normalize();
}
