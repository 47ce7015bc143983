import type { Rect } from "./geometry.ts";
import type { Node } from "./graph.ts";
import type { Link } from "./shapes.ts";

/** A place in the grid that each parent has for its children. Empty columns and rows take no room. */
export interface Cell {
  column: number;
  row: number;
}

/** A node while its parent is arranged: its box and its footprint, round its own origin. */
export interface Child {
  box: Rect;
  room: Rect;
  cell: Cell;
}

export const GAP = 18;
/** The bare line on both sides of a label, together. */
const SHAFTS = 34;

interface Axis {
  lane(cell: Cell): number;
  start(rect: Rect): number;
  extent(rect: Rect): number;
  /** The room for the labels of a link that runs along this axis, and of one that runs across it. */
  along(link: Link): number;
  across(link: Link): number;
}

export const ACROSS: Axis = {
  lane: (cell) => cell.column,
  start: (rect) => rect.x,
  extent: (rect) => rect.width,
  along: (link) => link.stacked.width,
  across: (link) => link.abreast.width,
};

export const DOWN: Axis = {
  lane: (cell) => cell.row,
  start: (rect) => rect.y,
  extent: (rect) => rect.height,
  along: (link) => link.abreast.height,
  across: (link) => link.stacked.height,
};

/** A column or a row: how far its contents reach either way from its middle, and how far that is from earlier ones. */
interface Lane {
  before: number;
  after: number;
  middle: number;
  pushes: { from: Lane; length: number }[];
}

/** The middle of each child's column, or of its row, with the whole centred on 0. `slack` lengthens links. */
export function spread(
  axis: Axis,
  children: ReadonlyMap<Node, Child>,
  links: readonly Link[],
  slack: number,
): (child: Child) => number {
  const lanes = new Map<number, Lane>();
  function widen({ cell }: Child, before: number, after: number): Lane {
    const index = axis.lane(cell);
    const lane = lanes.get(index) ?? { before, after, middle: 0, pushes: [] };
    lane.before = Math.max(lane.before, before);
    lane.after = Math.max(lane.after, after);
    lanes.set(index, lane);
    return lane;
  }
  const before = ({ box, room }: Child): number => axis.start(box) + axis.extent(box) / 2 - axis.start(room);
  const after = (child: Child): number => axis.extent(child.room) - before(child);

  for (const child of children.values()) widen(child, before(child), after(child));
  for (const link of links) {
    const a = children.get(link.a)!;
    const b = children.get(link.b)!;
    const first = axis.lane(a.cell) < axis.lane(b.cell) ? a : b;
    const second = first === a ? b : a;
    if (axis.lane(a.cell) === axis.lane(b.cell)) widen(a, axis.across(link) / 2, axis.across(link) / 2);
    // A slanting link gets its room between the rows, where a label needs least.
    else if (axis === DOWN || a.cell.row === b.cell.row) {
      const length = after(first) + axis.along(link) + SHAFTS + slack + before(second);
      widen(second, 0, 0).pushes.push({ from: widen(first, 0, 0), length });
    }
  }

  let end = -GAP;
  for (const index of [...lanes.keys()].sort((a, b) => a - b)) {
    const lane = lanes.get(index)!;
    lane.middle = end + GAP + lane.before;
    for (const { from, length } of lane.pushes) lane.middle = Math.max(lane.middle, from.middle + length);
    end = lane.middle + lane.after;
  }
  return ({ cell }) => lanes.get(axis.lane(cell))!.middle - end / 2;
}
