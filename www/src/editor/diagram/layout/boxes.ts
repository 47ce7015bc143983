import { around, between, boundsOf, centerOf, exitPoint, inflate, shift, type Point, type Rect } from "./geometry.ts";
import type { Node, Work } from "./graph.ts";
import { ACROSS, DOWN, GAP, spread, type Cell, type Child } from "./lanes.ts";
import { markOf, type Link, type Shapes } from "./shapes.ts";
import { Space } from "./space.ts";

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

const PADDING = 10;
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
    const children = new Map<Node, Child>();
    for (const node of parent.children) {
      const box = boxes.get(node)!;
      children.set(node, { box, room: footprint(node, box, shapes), cell: cells.get(node)! });
    }
    const xOf = spread(ACROSS, children, links, shapes.slack.x);
    if (pins) yield;
    const yOf = spread(DOWN, children, links, shapes.slack.y);
    if (pins) yield;
    children.forEach((child, node) => {
      const center = centerOf(child.box);
      origins.set(node, { x: xOf(child) - center.x, y: yOf(child) - center.y });
    });
    if (pins) yield* applyPins(children, pins, origins);
    const placed = (node: Node): Rect => shift(boxes.get(node)!, origins.get(node)!);
    const rooms = parent.children.map((node) => shift(children.get(node)!.room, origins.get(node)!));
    return boundsOf(rooms.concat(links.map((link) => labelRoom(link, placed(link.a), placed(link.b)))));
  }

  for (const node of nodes.toReversed()) {
    const head = shapes.heads.get(node)!;
    if (node.children.length === 0) {
      boxes.set(node, around({ x: 0, y: 0 }, head));
      continue;
    }
    if (pins) yield;
    const inside = inflate(yield* arrange(node), PADDING);
    const width = Math.max(inside.width, head.width);
    const above = head.height - PADDING / 2;
    boxes.set(node, { x: centerOf(inside).x - width / 2, y: inside.y - above, width, height: inside.height + above });
  }
  const bounds = yield* arrange(root);

  const absolute = new Map<Node, Point>([[root, { x: 0, y: 0 }]]);
  for (const node of nodes) {
    const outer = absolute.get(node.parent!)!;
    const own = origins.get(node)!;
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
  const marked = node.initial ? boundsOf([box, markOf(box)]) : box;
  const loop = loops.get(node);
  if (!loop) return marked;
  return boundsOf([marked, around({ x: centerOf(box).x, y: box.y - LOOP_HEIGHT - loop.height / 2 }, loop)]);
}

function labelRoom(link: Link, a: Rect, b: Rect): Rect {
  const from = exitPoint(a, centerOf(b));
  const to = exitPoint(b, centerOf(a));
  return around(between(from, to), Math.abs(from.x - to.x) > Math.abs(from.y - to.y) ? link.stacked : link.abreast);
}

/** Moves pinned children to their pins. Any child that then lands on another steps aside. */
function* applyPins(all: ReadonlyMap<Node, Child>, pins: Pins, origins: Map<Node, Point>): Work<void> {
  const children = [...all.keys()];
  const pinned = children.filter(({ id }) => pins.at.has(id));
  if (pinned.length === 0) return;
  const space = new Space();
  for (const node of new Set([...pinned, ...children])) {
    const wanted = pins.at.get(node.id) ?? origins.get(node)!;
    const room = inflate(shift(all.get(node)!.room, wanted), pins.at.has(node.id) ? 2 : GAP);
    const center = centerOf(room);
    const spot = pins.loose ? center : space.freeSpot(center, room);
    space.take(around(spot, room));
    origins.set(node, { x: wanted.x + spot.x - center.x, y: wanted.y + spot.y - center.y });
    yield;
  }
}
