import { getIn, isRecord } from "../../editor/model/path.ts";

/** How far apart two changed items may be, counted in changed items, and still be compared. It keeps the work linear. */
const REACH = 50;

/** For each item of `list`, the index of the item of `base` that it is, moved or edited; undefined if it is new. */
export function matchItems(base: readonly unknown[], list: readonly unknown[]): (number | undefined)[] {
  const places = new Map<string, number[]>();
  for (let index = base.length - 1; index >= 0; index--) {
    const text = JSON.stringify(base[index]);
    if (!places.has(text)) places.set(text, []);
    places.get(text)!.push(index);
  }
  const origins = list.map((item) => places.get(JSON.stringify(item))?.pop());

  const gone = [...places.values()].flat().sort((a, b) => a - b);
  const come = origins.flatMap((origin, index) => (origin === undefined ? index : []));
  const pairs = come.flatMap((to, at) =>
    gone.slice(Math.max(0, at - REACH), at + REACH).map((from) => ({ from, to, like: likeness(base[from], list[to]) })),
  );
  const unmatched = new Set(gone);
  for (const { from, to, like } of pairs.sort((a, b) => b.like - a.like)) {
    if (like >= 0.5 && origins[to] === undefined && unmatched.delete(from)) origins[to] = from;
  }
  return origins;
}

/** From 0 to 1: how much of an item is left in another. A name or a point that has changed might be any other. */
function likeness(old: unknown, now: unknown): number {
  if (!isRecord(old) && !isRecord(now)) return 0.5;
  // A state is written as its name until it has more to it.
  const [before, after] = [old, now].map((item) => (isRecord(item) ? item : { name: item }));
  const keys = Object.keys(before!);
  const kept = keys.filter((key) => isSame(getIn(before, [key]), getIn(after, [key])));
  return kept.includes("name") ? 1 : kept.length / (keys.length || 1);
}

export function isSame(a: unknown, b: unknown): boolean {
  return a === b || JSON.stringify(a) === JSON.stringify(b);
}
