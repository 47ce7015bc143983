import type { Definition } from "stateyard/world/slim";
import { namesOf, statesOf, type StateEntry } from "./definition.ts";

/** A machine's states as a tree, for working out where it starts. `null` stands for the machine itself. */
export class StartTree {
  readonly #definition: Definition;
  readonly #byName = new Map<string, StateEntry>();
  readonly #children = new Map<string | null, StateEntry[]>();

  constructor(definition: Definition) {
    this.#definition = definition;
    // A name that is used twice is a mistake. Only its first state counts, so that the tree has no circles.
    for (const entry of statesOf(definition)) {
      if (this.#byName.has(entry.name.normalize())) continue;
      this.#byName.set(entry.name.normalize(), entry);
      if (!this.#children.get(entry.parent)?.push(entry)) this.#children.set(entry.parent, [entry]);
    }
  }

  /** The states that choose one child to start in, innermost first, and then the machine. */
  get scopes(): (string | null)[] {
    return [...this.#children.keys()].filter((name) => !this.#isParallel(name)).reverse();
  }

  /** What `initial` says, or else the first child that is not a history. */
  startOf(scope: string | null): string[] {
    const written = namesOf((scope === null ? this.#definition : this.#find(scope)?.state)?.initial);
    return written.length > 0 ? written : this.#regions(scope).slice(0, 1);
  }

  /** Every state inside `scope` that is entered with it, on the way to `targets` where it has any. */
  entered(scope: string | null, targets: readonly string[] = []): string[] {
    const given = targets.filter((name) => this.isInside(name, scope));
    const aims = given.length > 0 ? given : this.startOf(scope);
    const children = this.#isParallel(scope) ? this.#regions(scope) : namesOf(this.#childTowards(aims[0], scope));
    return children.flatMap((child) => [child, ...this.entered(child, aims)]);
  }

  isLeaf(name: string): boolean {
    return !this.#children.has(name);
  }

  isInside(name: string, scope: string | null): boolean {
    return this.#childTowards(name, scope) !== undefined;
  }

  #childTowards(name: string | undefined, scope: string | null): string | undefined {
    let entry = this.#find(name);
    while (entry && entry.parent !== scope) entry = this.#find(entry.parent);
    return entry?.name;
  }

  #regions(scope: string | null): string[] {
    const children = this.#children.get(scope) ?? [];
    return children.filter(({ state }) => !String(state.type).endsWith("history")).map(({ name }) => name);
  }

  #isParallel(name: string | null): boolean {
    return this.#find(name)?.state.type === "parallel";
  }

  #find(name: string | null | undefined): StateEntry | undefined {
    return typeof name === "string" ? this.#byName.get(name.normalize()) : undefined;
  }
}
