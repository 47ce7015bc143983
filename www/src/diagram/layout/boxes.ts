import {
  around,
  between,
  boundsOf,
  centerOf,
  exitPoint,
  inflate,
  shift,
  type Point,
  type Rect,
  type Size,
} from "./geometry.ts";
import type { Node, Work } from "./graph.ts";
import { MARK_WIDTH, type Link, type Shapes } from "./shapes.ts";
import { Space } from "./space.ts";

/** A place in the grid that each parent has for its children. Empty columns and rows take no room. */
export interface Cell {
  column: number;
  row: number;
}

export type Cells = Map<Node, Cell>;

/** Where states were dragged to, each from its parent's origin. */
export interface Pins {
  at: ReadonlyMap<string, Point>;
  /** During a drag nothing steps aside. */
  loose: boolean;
}

export interface Boxes {
  boxes: Map<Node, Rect>;
  /** What a pin would have to say to keep each node where it is. */
  origins: Map<Node, Point>;
  bounds: Rect;
}

const GAP = 18;
const PADDING = 10;
/** The bare line on both sides of a label, together. */
const SHAFTS = 34;
export const LOOP_HEIGHT = 17;

/** Turns cells into boxes, from the innermost outward. Columns and rows spread as far as their labels need. */
export function* sizeBoxes(shapes: Shapes, cells: Cells, pins?: Pins): Work<Boxes> {
  const { root, nodes } = shapes.graph;
  // Each around its own origin at first.
  const boxes = new Map<Node, Rect>();
  const origins = new Map<Node, Point>();

  function* arrange(parent: Node): Work<Rect> {
    const links = shapes.links.get(parent) ?? [];
    if (parent.kind === "parallel") alignRegions(parent.children, cells, boxes);
    const footprints = new Map(parent.children.map((node) => [node, footprint(node, boxes.get(node)!, shapes)]));
    const xs = spread(ACROSS, footprints, boxes, links, cells);
    if (pins) yield;
    const ys = spread(DOWN, footprints, boxes, links, cells);
    for (const node of parent.children) {
      const { column, row } = cells.get(node)!;
      const center = centerOf(boxes.get(node)!);
      origins.set(node, { x: xs.get(column)! - center.x, y: ys.get(row)! - center.y });
    }
    if (pins) yield* applyPins(footprints, pins, origins);
    const placed = (node: Node): Rect => shift(boxes.get(node)!, origins.get(node)!);
    return boundsOf([
      ...parent.children.map((node) => shift(footprints.get(node)!, origins.get(node)!)),
      ...links.map((link) => labelRoom(link, placed(link.a), placed(link.b))),
    ]);
  }

  for (const node of nodes.toReversed()) {
    const head = shapes.heads.get(node)!;
    if (node.children.length === 0) {
      boxes.set(node, around({ x: 0, y: 0 }, head));
      continue;
    }
    const inside = inflate(yield* arrange(node), PADDING);
    const width = Math.max(inside.width, head.width);
    const above = head.height - PADDING / 2;
    boxes.set(node, { x: centerOf(inside).x - width / 2, y: inside.y - above, width, height: inside.height + above });
  }
  const bounds = yield* arrange(root);

  const absolute = new Map<Node, Point>([[root, { x: 0, y: 0 }]]);
  for (const node of nodes) {
    const [outer, own] = [absolute.get(node.parent!)!, origins.get(node)!];
    absolute.set(node, { x: outer.x + own.x, y: outer.y + own.y });
    boxes.set(node, shift(boxes.get(node)!, absolute.get(node)!));
  }
  return { boxes, origins, bounds };
}

/** Makes regions as high as the others in their row, and as wide as those in their column. */
function alignRegions(children: readonly Node[], cells: Cells, boxes: Map<Node, Rect>): void {
  const regions = children.filter((node) => node.children.length > 0);
  const [widths, heights] = [new Map<number, number>(), new Map<number, number>()];
  for (const node of regions) {
    const [{ column, row }, { width, height }] = [cells.get(node)!, boxes.get(node)!];
    widths.set(column, Math.max(width, widths.get(column) ?? 0));
    heights.set(row, Math.max(height, heights.get(row) ?? 0));
  }
  for (const node of regions) {
    const { column, row } = cells.get(node)!;
    boxes.set(node, around(centerOf(boxes.get(node)!), { width: widths.get(column)!, height: heights.get(row)! }));
  }
}

/** A box with its initial mark and its loops. */
function footprint(node: Node, box: Rect, { loops }: Shapes): Rect {
  const marked = node.initial ? { ...box, x: box.x - MARK_WIDTH, width: box.width + MARK_WIDTH } : box;
  const loop = loops.get(node);
  if (!loop) return marked;
  return boundsOf([marked, around({ x: centerOf(box).x, y: box.y - LOOP_HEIGHT - loop.height / 2 }, loop)]);
}

function labelRoom(link: Link, a: Rect, b: Rect): Rect {
  const [from, to] = [exitPoint(a, centerOf(b)), exitPoint(b, centerOf(a))];
  return around(between(from, to), Math.abs(from.x - to.x) > Math.abs(from.y - to.y) ? link.stacked : link.abreast);
}

interface Axis {
  lane: keyof Cell;
  crossLane: keyof Cell;
  start: keyof Point;
  extent: keyof Size;
  /** How labels lie on a link that runs along this axis, and on one that runs across it. */
  along: "stacked" | "abreast";
  across: "stacked" | "abreast";
}

const ACROSS: Axis = {
  lane: "column",
  crossLane: "row",
  start: "x",
  extent: "width",
  along: "stacked",
  across: "abreast",
};
const DOWN: Axis = {
  lane: "row",
  crossLane: "column",
  start: "y",
  extent: "height",
  along: "abreast",
  across: "stacked",
};

/** The middle of each column, or of each row, with the whole centred on 0. */
function spread(
  { lane, crossLane, start, extent, along, across }: Axis,
  footprints: ReadonlyMap<Node, Rect>,
  boxes: ReadonlyMap<Node, Rect>,
  links: readonly Link[],
  cells: Cells,
): Map<number, number> {
  const lanes = new Map<number, { before: number; after: number; pushes: [from: number, length: number][] }>();
  const reach = (node: Node): [before: number, after: number] => {
    const [room, middle] = [footprints.get(node)!, centerOf(boxes.get(node)!)[start]];
    return [middle - room[start], room[start] + room[extent] - middle];
  };
  function widen(index: number, before: number, after: number): void {
    const old = lanes.get(index) ?? { before, after, pushes: [] };
    lanes.set(index, { ...old, before: Math.max(old.before, before), after: Math.max(old.after, after) });
  }
  for (const node of footprints.keys()) widen(cells.get(node)![lane], ...reach(node));
  for (const link of links) {
    const [first, second] = cells.get(link.a)![lane] < cells.get(link.b)![lane] ? [link.a, link.b] : [link.b, link.a];
    const [from, to] = [cells.get(first)!, cells.get(second)!];
    if (from[lane] === to[lane]) widen(to[lane], link[across][extent] / 2, link[across][extent] / 2);
    // A slanting link gets its room between the rows, where a label needs least.
    else if (lane === "row" || from[crossLane] === to[crossLane]) {
      const length = reach(first)[1] + link[along][extent] + SHAFTS + reach(second)[0];
      lanes.get(to[lane])!.pushes.push([from[lane], length]);
    }
  }

  const middles = new Map<number, number>();
  let end = -GAP;
  for (const [index, { before, after, pushes }] of [...lanes].sort(([a], [b]) => a - b)) {
    const middle = pushes.reduce((at, [from, length]) => Math.max(at, middles.get(from)! + length), end + GAP + before);
    middles.set(index, middle);
    end = middle + after;
  }
  for (const [index, middle] of middles) middles.set(index, middle - end / 2);
  return middles;
}

/** Moves pinned children to their pins. Any child that then lands on another steps aside. */
function* applyPins(footprints: ReadonlyMap<Node, Rect>, pins: Pins, origins: Map<Node, Point>): Work<void> {
  const children = [...footprints.keys()];
  const pinned = children.filter(({ id }) => pins.at.has(id));
  if (pinned.length === 0) return;
  const space = new Space();
  for (const node of new Set([...pinned, ...children])) {
    const wanted = pins.at.get(node.id) ?? origins.get(node)!;
    const room = inflate(shift(footprints.get(node)!, wanted), pins.at.has(node.id) ? 2 : GAP);
    const center = centerOf(room);
    const spot = pins.loose ? center : space.freeSpot(center, room);
    space.take(around(spot, room));
    origins.set(node, { x: wanted.x + spot.x - center.x, y: wanted.y + spot.y - center.y });
    yield;
  }
}
