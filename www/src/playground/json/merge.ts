import { getIn, isRecord, type Path } from "../../editor/model/path.ts";
import { isSame, matchItems } from "./match.ts";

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
    if (isList(base) && isList(text) && isList(document)) return mergeLists(path, base, text, document);
    conflicts.push(path);
    return winner === "text" ? text : document;
  }

  /** Items keep the order of the side that moved them, and a new one follows the item that it was put after. */
  function mergeLists(path: Path, base: unknown[], text: unknown[], document: unknown[]): unknown[] {
    const [typed, edited] = [versionOf(base, text), versionOf(base, document)];
    const orderIn = (own: Version, other: Version): number[] => [...own.kept.keys()].filter((at) => other.kept.has(at));
    const isDisputed =
      typed.isReordered && edited.isReordered && !isSame(orderIn(typed, edited), orderIn(edited, typed));
    if (isDisputed) conflicts.push(path);
    const leader = (isDisputed ? winner === "text" : typed.isReordered) ? typed : edited;

    const order = leader.isReordered ? new Set([...leader.kept.keys(), ...base.keys()]) : base.keys();
    const addedAfter = (at: number): unknown[] => {
      const own = typed.added.get(at) ?? [];
      const texts = new Set(own.map((item) => JSON.stringify(item)));
      return [...own, ...(edited.added.get(at) ?? []).filter((item) => !texts.has(JSON.stringify(item)))];
    };
    const rest = [...order].flatMap((at) => {
      const item = mergeAt([...path, at], base[at], typed.kept.get(at), edited.kept.get(at));
      return [...(item === undefined ? [] : [item]), ...addedAfter(at)];
    });
    return [...addedAfter(START), ...rest];
  }

  return { value: mergeAt([], base, text, document), conflicts };
}

/** In place of an index: before the first item. */
const START = -1;

/** One side's list, by the indexes of the base's items. */
interface Version {
  /** What each has become, in this side's order. */
  kept: Map<number, unknown>;
  /** The new items that follow each. */
  added: Map<number, unknown[]>;
  isReordered: boolean;
}

function versionOf(base: readonly unknown[], list: readonly unknown[]): Version {
  const version: Version = { kept: new Map(), added: new Map([[START, []]]), isReordered: false };
  let last = START;
  matchItems(base, list).forEach((origin, index) => {
    if (origin === undefined) return void version.added.get(last)!.push(list[index]);
    version.isReordered ||= origin < last;
    version.kept.set(origin, list[index]);
    version.added.set((last = origin), []);
  });
  return version;
}

/** A list of numbers is a point or a size: one value. */
function isList(value: unknown): value is unknown[] {
  return Array.isArray(value) && !value.some((item) => typeof item === "number");
}
