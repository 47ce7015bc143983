import { LOOP_HEIGHT } from "./boxes.ts";
import {
  advance,
  around,
  between,
  boundsOf,
  centerOf,
  direction,
  distance,
  exitPoint,
  inflate,
  nearestIn,
  overlaps,
  segmentHits,
  segmentsCross,
  type Point,
  type Rect,
  type Size,
} from "./geometry.ts";
import { isWithin, type Edge, type Node, type Work } from "./graph.ts";
import type { Label } from "./labels.ts";
import { markOf, type Shapes } from "./shapes.ts";
import { Space } from "./space.ts";

/** Two quadratic curves that meet under the label. */
export type Curve = readonly [start: Point, control: Point, via: Point, control: Point, end: Point];

export interface Arrow {
  edge: Edge;
  label: Label;
  /** The label's. It overlaps no other label, no name and no border. */
  box: Rect;
  curve: Curve;
  /** Holds the curve and the label. */
  bounds: Rect;
  /** How far it bends and how much it crosses: 0 for a straight arrow in the clear. */
  cost: number;
}

interface Placement extends Arrow {
  /** The curve, as short straight lines. */
  points: Point[];
}

/** Beyond this many, arrows take the nearest free place for their label and cross what they must. */
const MOST_TO_WEIGH = 120;
const CLEARANCE = 3;
/** The cost of an arrow whose label found no room near it. */
const LOST = 400;
const SHARES = [0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8];
const SWERVES = [0, 6, 13, 22, 33, 46, 62, 82, 108, 140].flatMap((by) => (by ? [by, -by] : 0));

/** An arrow is a curve through its label, so placing one is choosing where its label goes. */
export function* placeArrows(shapes: Shapes, boxes: ReadonlyMap<Node, Rect>, bounds: Rect): Work<Arrow[]> {
  const { nodes, edges } = shapes.graph;
  const space = new Space();
  const solids = new Map<Node, Rect>();
  for (const node of nodes) {
    const box = boxes.get(node)!;
    const { width, height } = shapes.heads.get(node)!;
    solids.set(node, node.children.length > 0 ? { ...box, width, height } : box);
    space.take(solids.get(node)!);
    if (node.initial) space.take(markOf(box));
    if (node.children.length > 0) for (const border of bordersOf(box)) space.take(border);
    yield;
  }
  const marks = nodes.filter(({ initial }) => initial).map((node) => markOf(boxes.get(node)!));
  const placements = new Map<Edge, Placement>();

  function placeThrough(edge: Edge, via: Point): Placement {
    const label = shapes.labels.get(edge)!;
    const curve = curveThrough(boxes.get(edge.from)!, boxes.get(edge.to)!, via, isLoop(edge));
    const box = around(via, label);
    const points = flatten(curve);
    return {
      edge,
      label,
      box,
      curve,
      points,
      cost: LOST,
      bounds: boundsOf([box, ...points.map((at) => around(at, TIP))]),
    };
  }

  function trouble({ edge, box, points, bounds: reach }: Placement): number {
    const hits = (line: readonly Point[], rect: Rect): boolean =>
      line.some((point, at) => at > 0 && segmentHits(line[at - 1]!, point, rect));
    const [start, end] = [points[0]!, points.at(-1)!];
    let cost =
      (distance(box, nearestIn(bounds, box)) + distance(farCorner(box), nearestIn(bounds, farCorner(box)))) / 2;
    cost += 6 * Math.max(0, 13 - distance(end, nearestIn(box, end)));
    cost += 3 * Math.max(0, 8 - distance(start, nearestIn(box, start)));
    for (const node of nodes) {
      const isEnd = node === edge.from || node === edge.to;
      const holdsAnEnd = isWithin(edge.from, node) || isWithin(edge.to, node);
      const solid = holdsAnEnd ? inflate(solids.get(node)!, -3) : inflate(boxes.get(node)!, 4);
      if (overlaps(solid, reach) && hits(points, solid)) cost += holdsAnEnd && !isEnd ? 40 : 160;
      const wantsInside = isWithin(edge.from, node) && isWithin(edge.to, node) && !isEnd;
      if (wantsInside ? !overlaps(box, boxes.get(node)!) : isEnd && overlaps(box, boxes.get(node)!)) cost += 120;
    }
    for (const mark of marks) if (hits(points, inflate(mark, 2))) cost += 40;
    for (const other of placements.values()) {
      if (!overlaps(other.bounds, reach)) continue;
      if (hits(points, inflate(other.box, 2))) cost += 70;
      if (hits(other.points, inflate(box, 2))) cost += 70;
      if (linesCross(points, other.points)) cost += 30;
      for (const theirs of [other.curve[0], other.curve[4]]) {
        cost += 3 * Math.max(0, 9 - Math.min(distance(theirs, start), distance(theirs, end)));
      }
    }
    return cost;
  }

  function* bestPlacement(edge: Edge, weigh: boolean): Work<Placement> {
    const label = shapes.labels.get(edge)!;
    const [from, to] = [boxes.get(edge.from)!, boxes.get(edge.to)!];
    const room = inflate(around(from, label), CLEARANCE);
    const back = weigh ? edges.find((other) => other.from === edge.to && other.to === edge.from) : undefined;
    const offers = isLoop(edge)
      ? loopOffers(from, to, label)
      : lineOffers(from, to, back && shapes.labels.get(back), weigh);
    let best: Placement | undefined;
    for (const { via, cost: least } of offers.sort((a, b) => a.cost - b.cost)) {
      if (best && least >= best.cost) break;
      if (!space.isFree(around(via, room))) continue;
      const placement = placeThrough(edge, via);
      placement.cost = least + (weigh ? trouble(placement) : 0);
      if (!best || placement.cost < best.cost) best = placement;
      yield;
    }
    return best ?? placeThrough(edge, space.freeSpot(offers[0]!.via, room));
  }

  const weigh = edges.length <= MOST_TO_WEIGH && nodes.length <= MOST_TO_WEIGH;
  const span = ({ from, to }: Edge): number => distance(centerOf(boxes.get(from)!), centerOf(boxes.get(to)!));
  // Short arrows have the fewest choices, so they choose first. In later rounds each sees where all the others went.
  const inOrder = weigh ? edges.toSorted((a, b) => span(a) - span(b)) : edges;
  for (let round = 0, moved = true; moved && round < (weigh ? 3 : 1); round++) {
    moved = false;
    for (const edge of inOrder) {
      const earlier = placements.get(edge);
      if (earlier) space.release(earlier.box);
      placements.delete(edge);
      const placement = yield* bestPlacement(edge, weigh);
      moved ||= !earlier || distance(earlier.box, placement.box) > 0;
      placements.set(edge, placement);
      space.take(placement.box);
      yield;
    }
  }
  return edges.map((edge) => placements.get(edge)!);
}

const TIP: Size = { width: 8, height: 8 };

interface Offer {
  via: Point;
  cost: number;
}

function isLoop({ from, to }: Edge): boolean {
  return isWithin(from, to);
}

/** Places along and beside the straight line. It keeps to its left if another's label is `oncoming`. */
function lineOffers(from: Rect, to: Rect, oncoming: Size | undefined, swerve: boolean): Offer[] {
  const start = exitPoint(from, nearestIn(inflate(to, -14), centerOf(from)));
  const end = exitPoint(to, start);
  const ahead = direction(start, end);
  const left = { x: ahead.y, y: -ahead.x };
  const lane = oncoming ? (Math.abs(left.x) * oncoming.width + Math.abs(left.y) * oncoming.height) / 2 + CLEARANCE : 0;
  return SHARES.flatMap((share) =>
    (swerve ? SWERVES : [0]).map((by) => ({
      via: advance(between(start, end, share), left, lane + by),
      cost: Math.abs(by) * 0.6 + Math.abs(share - 0.5) * 50,
    })),
  );
}

/** Places all round the target, for an arrow that starts at it or inside it. */
function loopOffers(from: Rect, to: Rect, label: Size): Offer[] {
  const center = centerOf(from);
  return [LOOP_HEIGHT, 2 * LOOP_HEIGHT].flatMap((gap) => {
    const [dx, dy] = [gap + label.width / 2, gap + label.height / 2];
    return [0, -20, 20, -45, 45].flatMap((slide) =>
      [
        { x: center.x + slide, y: to.y - dy },
        { x: center.x + slide, y: to.y + to.height + dy },
        { x: to.x + to.width + dx, y: center.y + slide },
        { x: to.x - dx, y: center.y + slide },
      ].map((via, side) => ({ via, cost: gap + Math.abs(slide) + 6 * side })),
    );
  });
}

function curveThrough(from: Rect, to: Rect, via: Point, loop: boolean): Curve {
  const [start, end] = [exitPoint(from, via), exitPoint(to, via)];
  const outward = direction(end, via);
  const ahead = loop ? { x: -outward.y, y: outward.x } : direction(start, end);
  const lead = (point: Point): number => {
    const along = Math.abs((point.x - via.x) * ahead.x + (point.y - via.y) * ahead.y);
    return loop ? 20 : Math.max(along * 0.55, distance(point, via) * 0.3);
  };
  const [first, second] = [advance(via, ahead, -lead(start)), advance(via, ahead, lead(end))];
  return [exitPoint(from, first), first, via, second, exitPoint(to, second)];
}

function flatten([start, first, via, second, end]: Curve): Point[] {
  const on = (a: Point, control: Point, b: Point): Point[] =>
    [1 / 3, 2 / 3, 1].map((share) => between(between(a, control, share), between(control, b, share), share));
  return [start, ...on(start, first, via), ...on(via, second, end)];
}

function linesCross(a: readonly Point[], b: readonly Point[]): boolean {
  return a.some((p, i) => i > 0 && b.some((q, j) => j > 0 && segmentsCross(a[i - 1]!, p, b[j - 1]!, q)));
}

function farCorner({ x, y, width, height }: Rect): Point {
  return { x: x + width, y: y + height };
}

function bordersOf({ x, y, width, height }: Rect): Rect[] {
  return [
    { x, y, width, height: 1 },
    { x, y: y + height, width, height: 1 },
    { x, y, width: 1, height },
    { x: x + width, y, width: 1, height },
  ];
}
