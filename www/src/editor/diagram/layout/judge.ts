import type { Boxes, Cells } from "./boxes.ts";
import {
  around,
  between,
  centerOf,
  distance,
  exitPoint,
  inflate,
  overlaps,
  scaleToFit,
  segmentHits,
  segmentsCross,
  type Point,
  type Rect,
  type Size,
} from "./geometry.ts";
import { isWithin, type Node } from "./graph.ts";
import { markOf, type Shapes } from "./shapes.ts";

/** The largest that a diagram is shown unless someone zooms in. */
export const LARGEST_FIT = 1.15;
/** Below this scale, labels are shortened so that they can be larger. */
export const READABLE_SCALE = 0.8;

/** How much harder to read a diagram of this size is for having to fit the frame. */
export function smallness(size: Size, frame: Size): number {
  const scale = scaleToFit(size, frame);
  return -16 * (Math.log(Math.min(LARGEST_FIT, scale)) + Math.log(Math.min(READABLE_SCALE, scale)));
}

/** How hard an arrangement is to read, judged with straight arrows. */
export function judge({ graph, labels, links }: Shapes, frame: Size): (boxes: Boxes, cells: Cells) => number {
  const pairs = graph.edges
    .filter(({ from, to }) => !isWithin(from, to) && !isWithin(to, from))
    .filter(({ from, to }, at, all) => !all.slice(0, at).some((edge) => edge.from === to && edge.to === from))
    .map((edge) => ({ ...edge, size: labels.get(edge)! }))
    .map(({ from, to, size }) => ({
      from,
      to,
      size,
      // The outermost boxes that the arrow has no business in, and so all that is inside them.
      inTheWay: graph.nodes.filter((node) => {
        const holdsAnEnd = (outer: Node): boolean => isWithin(from, outer) || isWithin(to, outer);
        return !holdsAnEnd(node) && holdsAnEnd(node.parent!) && node.parent !== from && node.parent !== to;
      }),
    }));
  const allLinks = [...links.values()].flat();

  return ({ boxes, bounds }, cells) => {
    let cost = smallness(bounds, frame);
    cost += (bounds.width + bounds.height) / 400;
    const lines: { start: Point; end: Point; label: Rect }[] = [];
    for (const { from, to, size, inTheWay } of pairs) {
      const a = boxes.get(from)!;
      const b = boxes.get(to)!;
      const start = exitPoint(a, centerOf(b));
      const end = exitPoint(b, centerOf(a));
      cost += distance(start, end) / 130;
      for (const node of inTheWay) if (segmentHits(start, end, inflate(boxes.get(node)!, 6))) cost += 5;
      if (from.initial && segmentHits(start, end, markOf(a))) cost += 0.6;
      if (to.initial && segmentHits(start, end, markOf(b))) cost += 0.6;
      if (from.kind === "any" && start.x + start.y > end.x + end.y) cost += 0.3;

      const label = around(between(start, end), size);
      for (const other of lines) {
        if (segmentsCross(start, end, other.start, other.end)) cost += 3.5;
        if (overlaps(label, other.label)) cost += 0.5;
        if (segmentHits(start, end, other.label)) cost += 1;
        if (segmentHits(other.start, other.end, label)) cost += 1;
      }
      lines.push({ start, end, label });
    }
    for (const link of allLinks) {
      const a = cells.get(link.a)!;
      const b = cells.get(link.b)!;
      if (a.column !== b.column && a.row !== b.row) cost += 0.5 + link.abreast.width / 250;
    }
    // People start reading at the top left, and expect states in the order that they wrote them.
    for (const node of graph.nodes) {
      const cell = cells.get(node)!;
      for (const sibling of node.initial ? node.parent!.children : []) {
        const other = cells.get(sibling)!;
        cost += (other.column < cell.column ? 0.7 : 0) + (other.row < cell.row ? 0.5 : 0);
      }
      const siblings = node.parent!.children;
      const following = cells.get(siblings[siblings.indexOf(node) + 1] ?? node)!;
      if (following.column + following.row < cell.column + cell.row) cost += 0.1;
    }
    return cost;
  };
}
