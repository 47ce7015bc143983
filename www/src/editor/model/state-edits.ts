import type { Definition, Names, Row, StateDefinition } from "stateyard/world/slim";
import { listOf, namesOf, rowsOf, sameName, statesOf, withStates, type StateEntry } from "./definition.ts";
import { getIn, setIn, type Path } from "./path.ts";
import { StartTree } from "./start.ts";

type Written = string | StateDefinition;

function findState(definition: Definition, name: string | null): StateEntry | undefined {
  return name === null ? undefined : statesOf(definition).find((entry) => sameName(entry.name, name));
}

/** The state and all that are inside it. */
export function familyOf(definition: Definition, name: string): Set<string> {
  const family = new Set([name]);
  for (const entry of statesOf(definition))
    if (entry.parent !== null && family.has(entry.parent)) family.add(entry.name);
  return family;
}

/** Sets one key of a state, or of the machine itself if `name` is null. A state with nothing but a name is just that. */
export function setStateKey(definition: Definition, name: string | null, key: string, value: unknown): Definition {
  if (name === null) return setIn(definition, [key], value);
  const entry = findState(definition, name);
  if (!entry) return definition;
  const state = setIn(entry.state, [key], value);
  if (state === entry.state) return definition;
  return setIn(withStates(definition), entry.path, Object.keys(state).length === 1 ? state.name : state);
}

function childrenOf(definition: Definition, parent: string | null): readonly Written[] {
  return listOf(parent === null ? withStates(definition).states : findState(definition, parent)?.state.states);
}

function setChildren(definition: Definition, parent: string | null, children: readonly Written[]): Definition {
  if (parent === null || children.length > 0) return setStateKey(definition, parent, "states", children);
  const emptied = setStateKey(definition, parent, "states", undefined);
  const isParallel = findState(definition, parent)?.state.type === "parallel";
  return isParallel ? setStateKey(emptied, parent, "type", undefined) : emptied;
}

export function addState(definition: Definition, state: Written, parent: string | null = null): Definition {
  return setChildren(definition, parent, [...childrenOf(definition, parent), state]);
}

function detach(definition: Definition, { parent, path }: StateEntry): Definition {
  return setChildren(definition, parent, childrenOf(definition, parent).toSpliced(path.at(-1) as number, 1));
}

/** Puts the state, with all that is inside it, into another. Its rows stay as they are. */
export function nestState(definition: Definition, name: string, parent: string | null): Definition {
  const entry = findState(definition, name);
  if (!entry || entry.parent === parent) return definition;
  const written = getIn(withStates(definition), entry.path) as Written;
  const nested = addState(detach(definition, entry), written, parent);
  return withStartsKept(definition, withSoundInitials(nested, familyOf(definition, name)));
}

/** Moves the state one place up or down among its siblings. */
export function shiftState(definition: Definition, name: string, by: -1 | 1): Definition {
  const entry = findState(definition, name);
  if (!entry) return definition;
  const siblings = childrenOf(definition, entry.parent);
  const at = entry.path.at(-1) as number;
  if (siblings[at + by] === undefined) return definition;
  const swapped = siblings.with(at, siblings[at + by]!).with(at + by, siblings[at]!);
  return withStartsKept(definition, setChildren(definition, entry.parent, swapped));
}

/**
 * A machine starts in its first state unless it says otherwise, and so does each state that has children. Where an edit
 * has changed which comes first, this writes the old start down as `initial`.
 */
export function withStartsKept(before: Definition, after: Definition): Definition {
  if (before.states !== undefined && before.states === after.states) return after;
  const old = new StartTree(before);
  const fits = sideBySide(statesOf(after));
  const together = (names: readonly string[]): string[] =>
    names.reduce<string[]>((kept, name) => (kept.every((other) => fits(other, name)) ? [...kept, name] : kept), []);
  let [kept, tree] = [after, new StartTree(after)];
  for (const scope of tree.scopes) {
    const isInside = (name: string): boolean => tree.isInside(name, scope);
    const leaves = together(old.entered(scope).filter((name) => old.isLeaf(name) && isInside(name)));
    const willDo = (start: string[]): boolean =>
      together(start).length === start.length && leaves.every((leaf) => tree.entered(scope, start).includes(leaf));
    if (willDo(tree.startOf(scope))) continue;
    const named = old.startOf(scope);
    kept = setStateKey(kept, scope, "initial", asNames(named.every(isInside) && willDo(named) ? named : leaves));
    tree = new StartTree(kept);
  }
  return kept;
}

export interface Removal {
  definition: Definition;
  /** The states that were inside it. */
  inner: string[];
  /** Rows, counted from 0, that went. */
  removedRows: number[];
  /** Rows that name other states too, and stay for those. */
  trimmedRows: number[];
}

export function removeState(definition: Definition, name: string): Removal {
  const entry = findState(definition, name);
  const family = familyOf(definition, name);
  const gone = new Set([...family].map((name) => name.normalize()));
  const doneEvents = new Set([...gone].map((name) => `done.state.${name}`));
  const removal: Removal = { definition, inner: [...family].slice(1), removedRows: [], trimmedRows: [] };
  if (!entry) return removal;
  const transitions = rowsOf(definition).flatMap((row, at): Row[] => {
    let kept = row;
    for (const key of ["from", "to", "on"] as const) {
      kept = withoutNames(kept, [key], (name) => (key === "on" ? doneEvents : gone).has(name.normalize()));
      if (row[key] === undefined || kept[key] !== undefined) continue;
      removal.removedRows.push(at);
      return [];
    }
    if (kept !== row) removal.trimmedRows.push(at);
    return [kept];
  });
  return { ...removal, definition: withSoundInitials({ ...detach(definition, entry), transitions }, family) };
}

function withoutNames<T>(root: T, path: Path, isGone: (name: string) => boolean): T {
  const names = namesOf(getIn(root, path));
  return names.some(isGone) ? setIn(root, path, asNames(names.filter((name) => !isGone(name)))) : root;
}

/** One name as itself, several as a list, and none as nothing. */
export function asNames(names: readonly string[]): Names | undefined {
  return names.length > 1 ? names : names[0];
}

/** Tells whether two states lie in different regions of a parallel state, so that an agent can start in both. */
export function sideBySide(states: readonly StateEntry[]): (a: string, b: string) => boolean {
  const byName = new Map(states.map((entry) => [entry.name, entry]));
  return (a, b) => {
    const [first, second] = [byName.get(a), byName.get(b)];
    if (!first || !second) return false;
    const parting = first.path.findIndex((key, at) => key !== second.path[at]);
    if (parting < 0 || parting >= second.path.length) return false;
    let common: StateEntry | undefined = first;
    for (let depth = first.depth; common && 2 * depth >= parting - 1; depth--) common = byName.get(common.parent ?? "");
    return common?.state.type === "parallel";
  };
}

/** Drops the `moved` states from each `initial` that can no longer reach them. */
function withSoundInitials(definition: Definition, moved: ReadonlySet<string>): Definition {
  let sound = withoutNames(definition, ["initial"], (name) => moved.has(name) && !findState(definition, name));
  for (const { name, state, parent, path } of statesOf(definition)) {
    if (!namesOf(state.initial).some((name) => moved.has(name))) continue;
    const scope = state.type?.endsWith("history") ? parent : name;
    const reachable =
      scope === null ? new Set(statesOf(definition).map(({ name }) => name)) : familyOf(definition, scope);
    sound = withoutNames(sound, [...path, "initial"], (name) => !reachable.has(name));
  }
  return sound;
}
