import { around, overlaps, type Point, type Rect, type Size } from "./geometry.ts";

const CELL = 128;
/** A rectangle that covers more cells than this is kept in a plain list. */
const MOST_CELLS = 200;
const GOLDEN_ANGLE = 2.399963;

/** The rectangles that are taken, hashed by place so that a test costs the same however many there are. */
export class Space {
  readonly #all = new Set<Rect>();
  readonly #large: Rect[] = [];
  readonly #cells = new Map<number, Rect[]>();

  take(rect: Rect): void {
    this.#all.add(rect);
    for (const list of this.#listsFor(rect)) list.push(rect);
  }

  release(rect: Rect): void {
    this.#all.delete(rect);
    for (const list of this.#listsFor(rect)) list.splice(list.indexOf(rect), 1);
  }

  isFree(rect: Rect): boolean {
    const hit = (taken: Rect): boolean => overlaps(taken, rect);
    const keys = keysOf(rect);
    if (!keys) return ![...this.#all].some(hit);
    return !this.#large.some(hit) && !keys.some((key) => this.#cells.get(key)?.some(hit));
  }

  /** A place near `wanted` to centre `size` on. The spiral widens ever faster, so a crowd is soon left behind. */
  freeSpot(wanted: Point, size: Size): Point {
    for (let turn = 0; ; turn++) {
      const radius = 9 * Math.sqrt(turn) * 1.02 ** turn;
      const angle = turn * GOLDEN_ANGLE;
      const spot = { x: wanted.x + radius * Math.cos(angle), y: wanted.y + radius * Math.sin(angle) };
      if (this.isFree(around(spot, size))) return spot;
    }
  }

  #listsFor(rect: Rect): Rect[][] {
    const listAt = (key: number): Rect[] => this.#cells.get(key) ?? this.#cells.set(key, []).get(key)!;
    return keysOf(rect)?.map(listAt) ?? [this.#large];
  }
}

function keysOf({ x, y, width, height }: Rect): number[] | undefined {
  if ((width / CELL + 1) * (height / CELL + 1) > MOST_CELLS) return undefined;
  const keys = [];
  for (let column = Math.floor(x / CELL); column * CELL <= x + width; column++) {
    for (let row = Math.floor(y / CELL); row * CELL <= y + height; row++) keys.push(column * 32_749 + row);
  }
  return keys;
}
