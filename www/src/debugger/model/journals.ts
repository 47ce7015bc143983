import type { World, WorldNotice } from "stateyard/world/slim";
import { Journal } from "./journal.ts";

interface Kept {
  journal: Journal;
  /** The steps that it has heard, which a replay must not add again. */
  from: number;
  until: number;
}

const AGENTS_KEPT = 16;

/** A journal for each of the agents that were followed last, in a world that can be rewound. */
export class Journals {
  readonly #world: World;
  readonly #kept = new Map<number | null, Kept>();
  /** Whether notices are new is known only once their step or input has ended. */
  #pending: WorldNotice[] = [];
  #newStep: number | undefined;

  constructor(world: World) {
    this.#world = world;
    world.subscribe((notice) => this.#pending.push(notice), { agents: "followed", dropped: true, detail: true });
  }

  get followed(): Journal {
    return this.#of(this.#world.followed).journal;
  }

  endStep(): void {
    const step = this.#world.steps;
    const kept = this.#of(this.#pending[0]?.agent ?? this.#world.followed);
    if (step <= kept.from) {
      kept.journal.clear();
      kept.from = kept.until = step - 1;
    }
    this.#newStep = step > kept.until ? step : undefined;
    kept.until = Math.max(kept.until, step);
    this.#flush(this.#newStep !== undefined);
  }

  endInput(isReplayed: boolean): void {
    this.#flush(!isReplayed || this.#newStep === this.#world.steps);
  }

  forgetAhead(): void {
    for (const kept of this.#kept.values()) {
      kept.until = Math.min(kept.until, this.#world.steps);
      kept.journal.forgetAfter(this.#world.time);
    }
  }

  clear(): void {
    this.#kept.clear();
  }

  #of(agent: number | null): Kept {
    const step = this.#world.steps;
    if (!this.#kept.has(agent)) {
      this.#kept.set(agent, { journal: new Journal(), from: step, until: step });
      if (this.#kept.size > AGENTS_KEPT) this.#kept.delete(this.#kept.keys().next().value!);
    }
    return this.#kept.get(agent)!;
  }

  #flush(isNew: boolean): void {
    const world = this.#world;
    for (const notice of isNew ? this.#pending : []) {
      this.#of(notice.agent).journal.hear(notice, world.time, () => ({
        vars: world.has(notice.agent) ? world.agent(notice.agent).vars : {},
        rows: world.scene.machines[notice.machine]?.transitions ?? [],
      }));
    }
    this.#pending = [];
  }
}
