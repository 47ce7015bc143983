// The W3C's algorithm for SCXML (appendix D of the recommendation), for charts with no data, to compare imports with.
// A node is { id, tag, parent, order, children, initial, deep, transitions: [{ source, event, targets, internal, name }] }.

const isInside = (inner, outer) =>
  inner.parent !== undefined && (inner.parent === outer || isInside(inner.parent, outer));
const ancestors = (node, upTo) =>
  node.parent === undefined || node.parent === upTo ? [] : [node.parent, ...ancestors(node.parent, upTo)];
const states = (node) => node.children.filter(({ tag }) => tag !== "history");
const isCompound = (node) => node.tag !== "parallel" && states(node).length > 0;
const inOrder = (nodes) => [...nodes].sort((a, b) => a.order - b.order);

export class Interpreter {
  heard = [];
  #active = new Set();
  #memory = new Map();

  constructor(root) {
    this.#enter([{ source: root, targets: root.initial, internal: true }]);
  }

  get leaves() {
    return inOrder(this.#active).filter((node) => states(node).length === 0);
  }

  send(event) {
    const first = (leaf) =>
      [leaf, ...ancestors(leaf)].flatMap((node) => node.transitions).find((it) => it.event === event);
    const transitions = this.#withoutConflicts(new Set(this.leaves.flatMap((leaf) => first(leaf) ?? [])));
    const exits = inOrder(new Set(transitions.flatMap((it) => this.#exits(it)))).reverse();
    for (const node of exits) {
      for (const history of node.children.filter(({ tag }) => tag === "history")) {
        const kept = history.deep
          ? this.leaves.filter((leaf) => isInside(leaf, node))
          : node.children.filter((child) => this.#active.has(child));
        this.#memory.set(history, kept);
      }
    }
    for (const node of exits) {
      this.heard.push(`-${node.id}`);
      this.#active.delete(node);
    }
    this.heard.push(...transitions.map(({ name }) => `!${name}`));
    this.#enter(transitions);
  }

  #withoutConflicts(enabled) {
    let kept = [];
    for (const next of enabled) {
      const rivals = kept.filter((other) => this.#exits(other).some((node) => this.#exits(next).includes(node)));
      if (rivals.every((rival) => isInside(next.source, rival.source)))
        kept = [...kept.filter((it) => !rivals.includes(it)), next];
    }
    return kept;
  }

  #effective(targets) {
    return targets.flatMap((node) =>
      node.tag === "history" ? this.#effective(this.#memory.get(node) ?? node.initial) : node,
    );
  }

  #domain({ source, targets, internal }) {
    const holdsAll = (node) => isCompound(node) && this.#effective(targets).every((target) => isInside(target, node));
    return [...(internal ? [source] : []), ...ancestors(source)].find(holdsAll);
  }

  #exits(transition) {
    return transition.targets.length === 0
      ? []
      : [...this.#active].filter((node) => isInside(node, this.#domain(transition)));
  }

  #enter(transitions) {
    const entering = new Set();
    const fillRegions = (node) =>
      node.tag === "parallel" &&
      states(node).forEach(
        (region) => [...entering].some((it) => it === region || isInside(it, region)) || descend(region),
      );
    function add(targets, domain) {
      targets.forEach(descend);
      for (const outer of targets.flatMap((target) => ancestors(target, domain))) {
        entering.add(outer);
        fillRegions(outer);
      }
    }
    const descend = (node) => {
      entering.add(node);
      if (isCompound(node)) add(this.#effective(node.initial), node);
      fillRegions(node);
    };
    for (const transition of transitions.filter(({ targets }) => targets.length > 0))
      add(this.#effective(transition.targets), this.#domain(transition));
    for (const node of inOrder(entering)) {
      this.heard.push(`+${node.id}`);
      this.#active.add(node);
    }
  }
}
