/** The code that a game has bound to states. */

export const HOOK_KINDS = ["enter", "tick", "exit"] as const;
export type HookKind = (typeof HOOK_KINDS)[number];

export interface Hook {
  state: string;
  kind: HookKind;
  run(id: number, dt: number): void;
}

export class Hooks {
  /** By the number that the engine calls: all those of one state and kind, in the order they were bound. */
  groups: (readonly Hook[])[] = [];
  #bound = new Set<Hook>();

  add(hooks: readonly Hook[]): void {
    for (const hook of hooks) this.#bound.add(hook);
  }

  /** They are not called again, even in the step that is under way. */
  remove(hooks: readonly Hook[]): void {
    for (const hook of hooks) this.#bound.delete(hook);
    this.groups = this.groups.map((group) => group.filter((hook) => this.#bound.has(hook)));
  }

  /** Numbers them anew, and returns each number's state and kind for the engine. */
  regroup(): [state: string, kind: number][] {
    const groups = new Map<string, Hook[]>();
    for (const hook of this.#bound) {
      const key = `${hook.kind} ${hook.state}`;
      groups.set(key, [...(groups.get(key) ?? []), hook]);
    }
    this.groups = [...groups.values()];
    return this.groups.map(([first]) => [(first as Hook).state, HOOK_KINDS.indexOf((first as Hook).kind)]);
  }
}
