import type { Definition } from "stateyard/world/slim";
import { sizeBoxes, type Cells, type Pins } from "./boxes.ts";
import { chooseCells, keptCells } from "./cells.ts";
import { boundsOf, scaleToFit, type Point, type Rect, type Size } from "./geometry.ts";
import { graphOf, type Graph, type Node, type Work } from "./graph.ts";
import { judge, READABLE_SCALE, smallness } from "./judge.ts";
import { DETAILS } from "./labels.ts";
import { placeArrows, type Arrow } from "./arrows.ts";
import { measureShapes, type Head, type Lettering, type Shapes } from "./shapes.ts";

export interface Placed {
  node: Node;
  head: Head;
  box: Rect;
  /** What its pin would be. */
  origin: Point;
}

export interface Layout extends Arrangement {
  /** Parents first. */
  states: Placed[];
  arrows: Arrow[];
  bounds: Rect;
}

/** What one layout hands to the next, so that an edit leaves the other states where they were. */
export interface Arrangement {
  shapes: Shapes;
  cells: Cells;
  /** An index into `DETAILS`. */
  detail: number;
  /** It goes on from the previous one: the machine is much the same. */
  continued: boolean;
}

export interface LayoutOptions extends Lettering {
  /** The room that it will be shown in. */
  frame: Size;
  pins?: Pins;
  /** Left out: the most that stays readable in the frame. */
  detail?: number;
  previous?: Arrangement;
  /** Take the first arrangement that comes, to show while the search goes on. */
  rough?: boolean;
}

/** Stands in for `READABLE_SCALE` once a diagram is on show, so that it does not change its look with each edit. */
const BEARABLE_SCALE = 0.68;
/** A diagram that needs zooming whatever its labels say keeps their words. */
const HOPELESS_SCALE = 0.45;
const MOST_TO_FIT = 40;
const ZOOMED_DETAIL = 1;
const GLANCE = 0.18;
/** What shorter labels cost, by detail, on the scale of `judge`. */
const DETAIL_COSTS = [0, 4, 8, 40];
/** How much worse than a fresh arrangement the one on show must be before states are moved. */
const WORTH_MOVING = { share: 0.15, least: 4 };
const NO_SLACK: Point = { x: 0, y: 0 };
const SLACKS: readonly Point[] = [
  { x: 0, y: 28 },
  { x: 70, y: 0 },
  { x: 70, y: 28 },
  { x: 30, y: 60 },
  { x: 140, y: 40 },
];
/** An arrow that costs this much is worth spreading a new diagram for, and one on show. */
const UNTIDY = 25;
const AWKWARD = 150;

export function* layOut(definition: Definition, options: LayoutOptions): Work<Layout> {
  const graph = yield* graphOf(definition);
  const arrangement = yield* untangled(yield* arrange(graph, options), options);
  const slack = options.previous && arrangement.continued ? options.previous.shapes.slack : NO_SLACK;
  let best = yield* draw(arrangement, slack, options.pins);
  if (options.rough || options.pins?.at.size || graph.edges.length > MOST_TO_FIT) return best;

  // Labels of slanting arrows share the gaps with others, and only placing them shows whether those are wide enough.
  const costOf = ({ arrows, bounds }: Layout): number =>
    smallness(bounds, options.frame) + arrows.reduce((sum, { cost }) => sum + cost / 30, 0);
  for (const other of SLACKS) {
    if (best.arrows.every(({ cost }) => cost < (arrangement.continued ? AWKWARD : UNTIDY))) break;
    const next = yield* draw(arrangement, other, options.pins);
    if (costOf(next) < costOf(best)) best = next;
  }
  return best;
}

function* draw(arrangement: Arrangement, slack: Point, pins: Pins = { at: new Map(), loose: false }): Work<Layout> {
  const shapes = { ...arrangement.shapes, slack };
  const { boxes, origins, bounds } = yield* sizeBoxes(shapes, arrangement.cells, pins);
  const arrows = yield* placeArrows(shapes, boxes, bounds);
  const states = shapes.graph.nodes.map((node) => ({
    node,
    head: shapes.heads.get(node)!,
    box: boxes.get(node)!,
    origin: origins.get(node)!,
  }));
  return { ...arrangement, shapes, states, arrows, bounds: boundsOf([bounds, ...arrows.map((arrow) => arrow.bounds)]) };
}

/**
 * States were placed before their arrows were known, so a diagram that grows row by row gets tangled. This gives up the
 * old places if starting afresh is far better, unless the user has placed states or fixed the labels.
 */
function* untangled(kept: Arrangement, options: LayoutOptions): Work<Arrangement> {
  const { previous, frame, pins, detail } = options;
  const { graph } = kept.shapes;
  if (!previous || !kept.continued || pins?.at.size || detail !== undefined) return kept;
  if (graph.nodes.length > MOST_TO_FIT || graph.edges.length > MOST_TO_FIT) return kept;
  if (kept.detail <= previous.detail && outlineOf(graph) === outlineOf(previous.shapes.graph)) return kept;

  function* costOf({ shapes, cells, detail }: Arrangement): Work<number> {
    return judge(shapes, frame)(yield* sizeBoxes(shapes, cells), cells) + DETAIL_COSTS[detail]!;
  }
  const fresh = yield* arrange(graph, { ...options, previous: undefined });
  const { share, least } = WORTH_MOVING;
  return (yield* costOf(kept)) > (yield* costOf(fresh)) * (1 + share) + least ? fresh : kept;
}

/** What is inside what and leads where, whatever it is called. */
function outlineOf({ nodes, edges }: Graph): string {
  const arrows = edges.map(({ from, to }) => `${nodes.indexOf(from)}>${nodes.indexOf(to)}`);
  return String([nodes.map(({ parent }) => nodes.indexOf(parent!)), arrows.sort()]);
}

function* arrange(graph: Graph, options: LayoutOptions): Work<Arrangement> {
  const { frame, previous } = options;
  const known = previous ? keptCells(graph, previous.shapes.graph, previous.cells) : new Map();
  const ids = new Set(previous?.shapes.graph.nodes.map(({ id }) => id));
  const continued =
    previous !== undefined && graph.nodes.filter(({ id }) => ids.has(id)).length * 2 >= graph.nodes.length;

  function* at(detail: number, effort?: number): Work<Arrangement & { scale: number }> {
    const shapes = yield* measureShapes(graph, DETAILS[detail]!, options);
    const cells = yield* chooseCells(shapes, continued ? known : new Map(), frame, effort);
    const scale = fixed === undefined ? scaleToFit((yield* sizeBoxes(shapes, cells)).bounds, frame) : 1;
    return { shapes, cells, detail, continued, scale };
  }

  const fixed = options.detail ?? (graph.nodes.length > MOST_TO_FIT ? ZOOMED_DETAIL : undefined);
  if (options.rough) return yield* at(fixed ?? ZOOMED_DETAIL, GLANCE);
  if (fixed !== undefined) return yield* at(fixed);
  const numbersOnly = DETAILS.length - 1;
  for (let detail = 0; detail < numbersOnly; detail++) {
    // Words in small type say more than bare numbers in large.
    const lastWords = detail === numbersOnly - 1;
    const enough = lastWords || (continued && detail === previous.detail) ? BEARABLE_SCALE : READABLE_SCALE;
    // A glance is enough to see that labels are far too long.
    if (!continued && (yield* at(detail, GLANCE)).scale < 0.88 * enough) continue;
    const next = yield* at(detail);
    if (next.scale >= enough) return next;
  }
  const bare = yield* at(numbersOnly);
  return bare.scale < HOPELESS_SCALE ? yield* at(ZOOMED_DETAIL) : bare;
}
