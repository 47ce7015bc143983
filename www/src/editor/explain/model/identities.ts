import type { Control, Row } from "stateyard/world/slim";

/** Stands for one row, control or name through all edits, wherever it is moved and whatever it is renamed to. */
export type Id = number;

let lastId = 0;

export function newId(): Id {
  return ++lastId;
}

/** One version of a list, with an id for each item. */
export interface Identified<T> {
  items: readonly T[];
  ids: readonly Id[];
}

export function identifyRows(rows: readonly Row[], before?: Identified<Row>): Identified<Row> {
  return identify(rows, before, ({ from, to }) => JSON.stringify([from, to]));
}

export function identifyControls(controls: readonly Control[], before?: Identified<Control>): Identified<Control> {
  return identify(controls, before, (control) => control?.label);
}

/** An item keeps its id if it is unchanged, or else if it is plainly an edit of one that has gone. */
function identify<T>(
  items: readonly T[],
  before: Identified<T> | undefined,
  gist: (item: T) => unknown,
): Identified<T> {
  if (before?.items === items) return before;
  const ids: Id[] = [];
  let oldPlaces = [...(before?.items ?? []).keys()];
  let newPlaces = [...items.keys()];

  /** Pairs off those that are left and have the same key, in order. */
  function pairBy(keyOf: (item: T) => unknown): void {
    if (!before || oldPlaces.length === 0 || newPlaces.length === 0) return;
    const waiting = new Map<unknown, number[]>();
    for (const place of oldPlaces.reverse()) {
      const key = keyOf(before.items[place]!);
      if (!waiting.get(key)?.push(place)) waiting.set(key, [place]);
    }
    newPlaces = newPlaces.filter((place) => {
      const old = waiting.get(keyOf(items[place]!))?.pop();
      if (old !== undefined) ids[place] = before.ids[old]!;
      return old === undefined;
    });
    oldPlaces = [...waiting.values()].flat().sort((a, b) => a - b);
  }

  pairBy((item) => item);
  pairBy((item) => JSON.stringify(item));
  pairBy(gist);
  if (oldPlaces.length === newPlaces.length) pairBy(() => "any");
  for (const place of newPlaces) ids[place] = newId();
  return { items, ids };
}

/** The place of an id in a list, if it is there. */
export function placeOf(id: Id | undefined, list: Identified<unknown> | undefined): number | undefined {
  const place = id === undefined ? -1 : (list?.ids.indexOf(id) ?? -1);
  return place < 0 ? undefined : place;
}

/** One version of a set of names, such as a machine's states. They are compared in NFC, as the engine does. */
export class Names {
  readonly #ids = new Map<string, Id>();
  readonly #names = new Map<Id, string>();

  /** `renames` leads from the names in `before` to these. */
  constructor(names: readonly string[], before?: Names, renames: Readonly<Record<string, string>> = {}) {
    const inherited = new Map(before && before.#ids);
    const renamed = Object.entries(renames).map(([old, name]) => ({ old, name, id: before?.idOf(old) }));
    for (const { old } of renamed) inherited.delete(old.normalize());
    for (const { name, id } of renamed) if (id !== undefined) inherited.set(name.normalize(), id);
    for (const name of new Set(names.map((name) => name.normalize()))) {
      const id = inherited.get(name) ?? newId();
      this.#ids.set(name, id);
      this.#names.set(id, name);
    }
  }

  idOf(name: string): Id | undefined {
    return this.#ids.get(name.normalize());
  }

  /** What one of these is called in another version: by its new name, or else by the same. Undefined if it is not there. */
  nameIn(other: Names | undefined, name: string): string | undefined {
    const id = this.idOf(name);
    const renamed = other && id !== undefined ? other.#names.get(id) : undefined;
    return renamed ?? (other?.idOf(name) === undefined ? undefined : name.normalize());
  }

  renamesTo(other: Names): Record<string, string> {
    const pairs = [...this.#names].map(([id, name]) => [name, other.#names.get(id) ?? name] as const);
    return Object.fromEntries(pairs.filter(([old, name]) => old !== name));
  }
}
