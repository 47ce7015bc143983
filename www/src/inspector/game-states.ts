// A game's `is("Chase")` throws if there is no such state, which stops its loop. So no edit may take a state away.
import type { Definition } from "stateyard/slim";
import { statesOf } from "../editor/model/definition.ts";

function namesIn(definition: Definition): string[] {
  return statesOf(definition).map(({ name }) => name.normalize());
}

/** The game's states that the definition lacks. */
export function lostStates(definition: Definition, gameStates: readonly string[]): string[] {
  const kept = new Set(namesIn(definition));
  return gameStates.filter((name) => !kept.has(name.normalize()));
}

/** Where the states are left to the rows, and the last row that named one of the game's has gone, lists them. */
export function withStatesKept(definition: Definition, gameStates: readonly string[]): Definition {
  if (definition.states !== undefined || lostStates(definition, gameStates).length === 0) return definition;
  const names = new Set([...gameStates.map((name) => name.normalize()), ...namesIn(definition)]);
  const { transitions, ...rest } = definition;
  return { ...rest, states: [...names].filter(Boolean), transitions };
}
