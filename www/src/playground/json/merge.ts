import { diffArrays } from "diff";
import { getIn, isRecord, type Path } from "../../editor/model/path.ts";

/** The two versions that grew from one base: the typed text's, and the document's. */
export type Side = "text" | "document";

export interface Merged {
  value: unknown;
  /** Where both changed the same thing, each in its own way. The paths are the base's. */
  conflicts: Path[];
}

/** Both sides' changes to `base`. Where they conflict, `winner` has its way. */
export function merge(base: unknown, text: unknown, document: unknown, winner: Side): Merged {
  const conflicts: Path[] = [];

  /** `undefined` stands for a value that is absent. */
  function mergeAt(path: Path, base: unknown, text: unknown, document: unknown): unknown {
    if (isSame(text, base)) return document;
    if (isSame(document, base) || isSame(document, text)) return text;
    if (isRecord(text) && isRecord(document) && isRecord(base ?? {})) {
      const keys = [...new Set([...Object.keys(text), ...Object.keys(document)])];
      const valueOf = (key: string): unknown =>
        mergeAt([...path, key], getIn(base, [key]), getIn(text, [key]), getIn(document, [key]));
      return Object.fromEntries(keys.map((key) => [key, valueOf(key)]).filter(([, value]) => value !== undefined));
    }
    if (isList(base) && isList(text) && isList(document)) {
      const [typed, edited] = [align(base, text), align(base, document)];
      return typed.flatMap(({ added, item }, index) => {
        const other = edited[index]!;
        const merged = mergeAt([...path, index], base[index], item, other.item);
        const alsoAdded = other.added.filter((value) => !added.some((own) => isSame(own, value)));
        return [...added, ...alsoAdded, ...(merged === undefined ? [] : [merged])];
      });
    }
    conflicts.push(path);
    return winner === "text" ? text : document;
  }

  return { value: mergeAt([], base, text, document), conflicts };
}

/** What became of one item of the base, and what was put in before it. */
interface Fate {
  added: unknown[];
  item: unknown;
}

/** A fate for each item of the base, and a last one for what was added at the end. */
function align(base: readonly unknown[], list: readonly unknown[]): Fate[] {
  const fates = Array.from({ length: base.length + 1 }, (): Fate => ({ added: [], item: undefined }));
  const spell = (items: readonly unknown[]): string[] => items.map((item) => JSON.stringify(item));
  let [from, to, removed] = [0, 0, 0];
  for (const change of diffArrays(spell(base), spell(list))) {
    if (change.removed) {
      from += removed = change.count;
      continue;
    }
    const items = list.slice(to, (to += change.count));
    // Only as many in place of as many are surely the same items, edited.
    if (change.added && removed !== change.count) fates[from]!.added = items;
    else {
      if (!change.added) from += change.count;
      items.forEach((item, index) => (fates[from - items.length + index]!.item = item));
    }
    removed = 0;
  }
  return fates;
}

/** A list of numbers is a point or a size: one value. */
function isList(value: unknown): value is unknown[] {
  return Array.isArray(value) && !value.some((item) => typeof item === "number");
}

function isSame(a: unknown, b: unknown): boolean {
  return a === b || JSON.stringify(a) === JSON.stringify(b);
}
