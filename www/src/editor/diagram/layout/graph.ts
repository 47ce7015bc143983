import type { Definition, Row } from "stateyard/world/slim";
import { namesOf, rowsOf, statesOf } from "../../model/definition.ts";

/** Long work, which yields wherever it may be put aside. */
export type Work<T> = Generator<undefined, T, undefined>;

export type NodeKind =
  | "state"
  | "parallel"
  | "final"
  | "history"
  | "deep-history"
  /** Where rows start that apply all through its parent: `*` rows, and rows to a state inside their `from`. */
  | "any"
  /** Where the arrows start when `initial` is not simply a child. */
  | "start";

export interface Node {
  /** A state's name. The key of its place in a scene's `layout`. */
  id: string;
  kind: NodeKind;
  parent: Node | null;
  children: Node[];
  depth: number;
  initial: boolean;
  /** The rows that have no target, which are written inside it. */
  rows: number[];
}

/** All the rows that lead from one state to another. One with no rows shows an `initial`. */
export interface Edge {
  from: Node;
  to: Node;
  rows: number[];
}

export interface Graph {
  root: Node;
  /** Parents first, without the root. */
  nodes: Node[];
  edges: Edge[];
  rows: readonly Row[];
}

export function isState({ kind }: Node): boolean {
  return kind !== "any" && kind !== "start";
}

/** What the table's `from` says for rows that start at this node. */
export function sourceOf(node: Node): string {
  return node.kind === "any" ? node.parent!.id || "*" : node.id;
}

/** Whether `node` is `outer` or lies inside it. */
export function isWithin(node: Node, outer: Node): boolean {
  let at = node;
  while (at.depth > outer.depth) at = at.parent!;
  return at === outer;
}

const TYPES: readonly unknown[] = ["parallel", "final", "history", "deep-history"];

/** What there is to draw. The definition may be half typed: whatever names no state is left out. */
export function* graphOf(definition: Definition): Work<Graph> {
  const root: Node = { id: "", kind: "state", parent: null, children: [], depth: 0, initial: false, rows: [] };
  const graph: Graph = { root, nodes: [], edges: [], rows: rowsOf(definition) };
  const byId = new Map<string, Node>();
  const edges = new Map<Node, Map<Node, Edge>>();

  function add(id: string, kind: NodeKind, parent: Node): Node {
    const node: Node = { id, kind, parent, children: [], depth: parent.depth + 1, initial: false, rows: [] };
    parent.children.push(node);
    graph.nodes.push(node);
    byId.set(id.normalize(), node);
    return node;
  }
  function marker(kind: "any" | "start", parent: Node): Node {
    const id = `${kind === "any" ? "*" : "•"}${parent.id}`;
    return byId.get(id.normalize()) ?? add(id, kind, parent);
  }
  function named(names: unknown): Node[] {
    return namesOf(names).flatMap((name) => byId.get(name.normalize()) ?? []);
  }
  function edge(from: Node, to: Node): Edge {
    if (!edges.has(from)) edges.set(from, new Map());
    const outgoing = edges.get(from)!;
    if (!outgoing.has(to)) {
      outgoing.set(to, { from, to, rows: [] });
      graph.edges.push(outgoing.get(to)!);
    }
    return outgoing.get(to)!;
  }
  function markInitial(node: Node, written: unknown): void {
    const targets = named(written);
    if (node.kind.endsWith("history")) return targets.forEach((target) => edge(node, target));
    if (targets.some((target) => target.parent !== node))
      return targets.forEach((to) => edge(marker("start", node), to));
    const first = targets[0] ?? node.children.find(({ kind }) => !kind.endsWith("history"));
    if (first && node.kind !== "parallel") first.initial = true;
  }

  const initials = new Map<Node, unknown>([[root, definition.initial]]);
  for (const { name, state, parent } of statesOf(definition)) {
    if (byId.has(name.normalize())) continue;
    const kind = TYPES.includes(state.type) ? state.type! : "state";
    initials.set(add(name, kind, named(parent)[0] ?? root), state.initial);
    yield;
  }
  for (const [node, written] of initials) markInitial(node, written);

  for (const [index, row] of graph.rows.entries()) {
    for (const name of new Set(namesOf(row.from))) {
      const from = name === "*" ? marker("any", root) : named(name)[0];
      if (!from) continue;
      if (row.to === undefined) from.rows.push(index);
      for (const to of new Set(named(row.to))) {
        edge(to !== from && isWithin(to, from) ? marker("any", from) : from, to).rows.push(index);
      }
    }
    yield;
  }
  return graph;
}
