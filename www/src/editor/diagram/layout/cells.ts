import { sizeBoxes, type Cells } from "./boxes.ts";
import type { Size } from "./geometry.ts";
import type { Graph, Node, Work } from "./graph.ts";
import { judge } from "./judge.ts";
import type { Cell } from "./lanes.ts";
import type { Link, Shapes } from "./shapes.ts";

/** Larger machines keep their first arrangement: trying others would take seconds. */
const MOST_TO_IMPROVE = 160;
const MOST_TRIES = 1400;
const MIRROR_SHARE = 0.12;
const MIRRORS: readonly ((cell: Cell) => Cell)[] = [
  ({ column, row }) => ({ column: -column, row }),
  ({ column, row }) => ({ column, row: -row }),
  ({ column, row }) => ({ column: row, row: column }),
];

/** The cells of the last layout, for the nodes that are still under the same parent, renamed or not. */
export function keptCells(graph: Graph, before: Graph, cells: Cells): Cells {
  const byId = new Map(before.nodes.map((node) => [node.id, node]));
  const ids = new Set(graph.nodes.map(({ id }) => id));
  const earlier = new Map([[graph.root, before.root]]);
  const kept: Cells = new Map();
  for (const [index, node] of graph.nodes.entries()) {
    const inItsPlace = before.nodes[index];
    const renamed = inItsPlace && !ids.has(inItsPlace.id) && inItsPlace.kind === node.kind ? inItsPlace : undefined;
    const old = byId.get(node.id) ?? renamed;
    if (!old) continue;
    earlier.set(node, old);
    if (old.parent === earlier.get(node.parent!)) kept.set(node, cells.get(old)!);
  }
  return kept;
}

/**
 * Gives every node a cell. Those in `kept` stay; the others go where arrows are short and the whole fits `frame`.
 * `effort` is the share of the usual search to make.
 */
export function* chooseCells(shapes: Shapes, kept: Cells, frame: Size, effort = 1): Work<Cells> {
  const { root, nodes, edges } = shapes.graph;
  const cells = new Map(kept);
  for (const parent of [root, ...nodes]) if (parent.children.length > 0) yield* fill(parent, shapes, cells, frame);
  const movable = nodes.filter((node) => !kept.has(node) && node.parent!.children.length > 1);
  if (movable.length === 0 || nodes.length + edges.length > MOST_TO_IMPROVE) return cells;
  return yield* anneal(shapes, cells, movable, frame, effort);
}

/** Puts each child that has no cell in the free one nearest to a neighbour, breadth first. */
function* fill(parent: Node, shapes: Shapes, cells: Cells, frame: Size): Work<void> {
  const neighbours = new Map(parent.children.map((node) => [node, [] as Node[]]));
  for (const { a, b } of shapes.links.get(parent) ?? []) {
    neighbours.get(a)!.push(b);
    neighbours.get(b)!.push(a);
  }
  const rows = Math.ceil(Math.sqrt((2 * parent.children.length * frame.height) / frame.width));
  const key = ({ column, row }: Cell): string => `${column} ${row}`;
  const taken = new Set(parent.children.flatMap((node) => cells.get(node) ?? []).map(key));
  // Each row fills from the left, so finding a free cell never means searching the full ones again.
  const nextColumns = new Array<number>(rows).fill(0);

  function settle(node: Node, near: Cell): void {
    const offers = nextColumns.map((column, row) => {
      while (taken.has(key({ column, row }))) column++;
      nextColumns[row] = column;
      return { column, row, cost: Math.abs(column - near.column) + Math.abs(row - near.row) + 1.5 * column };
    });
    const { column, row } = offers.reduce((best, offer) => (offer.cost < best.cost ? offer : best));
    cells.set(node, { column, row });
    taken.add(key({ column, row }));
  }

  for (const first of parent.children) {
    if (cells.has(first)) continue;
    settle(first, { column: 0, row: 0 });
    const queue = [first];
    for (const node of queue) {
      for (const next of neighbours.get(node)!) {
        if (cells.has(next)) continue;
        settle(next, cells.get(node)!);
        queue.push(next);
        yield;
      }
    }
    yield;
  }
}

/** How long the links are, counted in cells. */
function tangleOf(links: readonly Link[], cells: Cells): number {
  let sum = 0;
  for (const { a, b } of links) {
    const [from, to] = [cells.get(a)!, cells.get(b)!];
    sum += Math.abs(from.column - to.column) + Math.abs(from.row - to.row);
  }
  return sum;
}

function keyOf(nodes: readonly Node[], cells: Cells): string {
  const codes = [];
  for (const node of nodes) codes.push(cells.get(node)!.column, cells.get(node)!.row);
  return String.fromCharCode(...codes);
}

/** Simulated annealing, seeded so that a machine always gets the same diagram. */
function* anneal(shapes: Shapes, cells: Cells, movable: readonly Node[], frame: Size, effort: number): Work<Cells> {
  let seed = 1;
  const random = (): number => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
  const pick = <T>(list: readonly T[]): T => list[Math.floor(random() * list.length)]!;
  const tries = effort * Math.min(MOST_TRIES, 14 * movable.length * (movable.length + 4));
  const costOf = judge(shapes, frame);
  // As it cools, it tries the same few changes again and again.
  const known = new Map<string, number>();

  /** The cells that change when one node moves beside a sibling, or all its siblings are mirrored. */
  function someChange(from: Cells): [Node, Cell][] {
    const node = pick(movable);
    const siblings = node.parent!.children;
    if (random() < MIRROR_SHARE) {
      const mirror = pick(MIRRORS);
      return siblings.map((sibling) => [sibling, mirror(from.get(sibling)!)]);
    }
    const near = from.get(pick(siblings))!;
    const cell = { column: near.column + pick([-1, 0, 1]), row: near.row + pick([-1, 0, 1]) };
    const displaced = siblings.filter(
      (other) => from.get(other)!.column === cell.column && from.get(other)!.row === cell.row,
    );
    return [[node, cell], ...displaced.map((other): [Node, Cell] => [other, from.get(node)!])];
  }

  const links = [...shapes.links.values()].flat();
  let current = { cost: costOf(yield* sizeBoxes(shapes, cells), cells), tangle: tangleOf(links, cells) };
  let best = { cost: current.cost, cells: new Map(cells) };
  for (let step = 0; step < tries; step++) {
    const change = someChange(cells);
    if (!change.every(([node]) => movable.includes(node))) continue;
    const undo = change.map(([node]) => [node, cells.get(node)!] as const);
    for (const [node, cell] of change) cells.set(node, cell);
    const allowance = -1.6 * 0.08 ** (step / tries) * Math.log(random());
    const tangle = tangleOf(links, cells);
    let cost = Infinity;
    // Measuring is what takes the time, and most changes are plainly for the worse.
    if (tangle - current.tangle <= 1.5 * allowance) {
      const key = keyOf(movable, cells);
      cost = known.get(key) ?? costOf(yield* sizeBoxes(shapes, cells), cells);
      known.set(key, cost);
      yield;
    }
    if (cost < best.cost) best = { cost, cells: new Map(cells) };
    if (cost < current.cost + allowance) current = { cost, tangle };
    else for (const [node, cell] of undo) cells.set(node, cell);
  }
  return best.cells;
}
