import type { Point, Rect, Size } from "./geometry.ts";
import { isWithin, type Edge, type Graph, type Node, type Work } from "./graph.ts";
import { labelOf, widthOf, wrap, type Detail, type Label, type Measure } from "./labels.ts";

export const TITLE_HEIGHT = 30;
/** The room left of an initial state for its dot and arrow. */
export const MARK_WIDTH = 20;
const NAME: Detail = { width: 150, lines: 1 };
const START_DOT = 9;

/** What is written in a box: its name, and under that its rows that have no target. */
export interface Head extends Size {
  name: string;
  nameWidth: number;
  label: Label;
}

/** The edges between two children of one parent, or between states inside those, with the room that their labels need. */
export interface Link {
  a: Node;
  b: Node;
  /** With the labels one above another, as on a level arrow. */
  stacked: Size;
  /** With the labels side by side, as on an upright arrow. */
  abreast: Size;
}

/** A graph with everything measured, at one level of detail. */
export interface Shapes {
  graph: Graph;
  heads: Map<Node, Head>;
  labels: Map<Edge, Label>;
  /** By parent. */
  links: Map<Node, Link[]>;
  /** The room above a box for the arrows that leave it and come back. */
  loops: Map<Node, Size>;
  /** How much longer links are than their own labels need, across and down. */
  slack: Point;
}

export interface Lettering {
  measure: Measure;
  /** What the box for `*` is called. */
  anyState: string;
}

export function* measureShapes(graph: Graph, detail: Detail, lettering: Lettering): Work<Shapes> {
  const shapes: Shapes = {
    graph,
    heads: new Map(),
    labels: new Map(),
    links: new Map(),
    loops: new Map(),
    slack: { x: 0, y: 0 },
  };
  for (const node of graph.nodes) {
    shapes.heads.set(node, headOf(node, labelOf(node.rows, graph.rows, detail, lettering.measure), lettering));
    yield;
  }
  const order = new Map(graph.nodes.map((node, index) => [node, index]));
  const links = new Map<number, Link>();
  for (const edge of graph.edges) {
    yield;
    const label = labelOf(edge.rows, graph.rows, detail, lettering.measure);
    const size = { width: label.width, height: label.height };
    shapes.labels.set(edge, label);
    if (isWithin(edge.from, edge.to) || isWithin(edge.to, edge.from)) {
      shapes.loops.set(edge.to, sideBySide(shapes.loops.get(edge.to), size));
      continue;
    }
    const [a, b] = siblingsAbove(edge.from, edge.to);
    const [low, high] = [order.get(a)!, order.get(b)!].sort((x, y) => x - y);
    const key = low! * order.size + high!;
    const link = links.get(key);
    if (link) {
      link.stacked = {
        width: Math.max(link.stacked.width, label.width),
        height: link.stacked.height + label.height + 8,
      };
      link.abreast = sideBySide(link.abreast, label);
      continue;
    }
    links.set(key, { a, b, stacked: size, abreast: size });
    if (!shapes.links.has(a.parent!)) shapes.links.set(a.parent!, []);
    shapes.links.get(a.parent!)!.push(links.get(key)!);
  }
  return shapes;
}

/** Where the dot and arrow of an initial state are. */
export function markOf({ x, y }: Rect): Rect {
  return { x: x - MARK_WIDTH, y: y + TITLE_HEIGHT / 2 - 5, width: MARK_WIDTH, height: 10 };
}

function sideBySide(a: Size | undefined, b: Size): Size {
  return a ? { width: a.width + b.width + 10, height: Math.max(a.height, b.height) } : b;
}

/** The two children of the nearest common ancestor that hold these nodes. */
function siblingsAbove(a: Node, b: Node): [Node, Node] {
  while (a.parent !== b.parent) {
    if (a.depth >= b.depth) a = a.parent!;
    else b = b.parent!;
  }
  return [a, b];
}

function headOf(node: Node, label: Label, { measure, anyState }: Lettering): Head {
  if (node.kind === "start") return { name: "", nameWidth: 0, label, width: START_DOT, height: START_DOT };
  const text = node.kind !== "any" ? node.id : node.depth === 1 ? anyState : "∗";
  const name = wrap(text, NAME, "name", measure)[0] ?? "";
  const nameWidth = widthOf(name, "name", measure);
  const badge = node.kind === "parallel" || node.kind.endsWith("history") ? 22 : 0;
  return {
    name,
    nameWidth,
    label,
    width: Math.ceil(Math.max(node.kind === "any" ? 30 : 52, nameWidth + badge + 22, label.width + 10)),
    height: TITLE_HEIGHT + (label.height && label.height + 5),
  };
}
