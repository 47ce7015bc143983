/** Answers the engine's calls of a game's functions and hooks. `crate/wasm/src/game.rs` is the other half. */
import type { RawCrowd } from "#wasm/core";
import { numbers_of } from "../boundary/memory.ts";
import { describe } from "../errors/arguments.ts";
import { phrase, refusal } from "../errors/refusal.ts";
import type { Place } from "../types/definition.ts";
import {
  ALIVE,
  Functions,
  GAME,
  POSITION,
  VARIABLE,
  type BoundSite,
  type GameFunction,
  type Parameter,
} from "./functions.ts";
import { Hooks } from "./hooks.ts";
import type { EngineRuntime } from "./programs.ts";
import { fits, NUMBER, PLACE, Values, WANTED, type Kind } from "./values.ts";

/** A hook's site is this plus its number. */
const FIRST_HOOK = 0x2000_0000;
/** How many machines may be running at once, each from a function of the one before. The wasm's stack has an end. */
const DEEPEST = 100;

export interface Newcomer {
  vars: Record<string, unknown>;
  self: unknown;
}

const switchboard = {
  /** The one whose engine is running. */
  game: undefined as Game | undefined,
  depth: 0,
  answer(site: number, id: number, own: number, at: number): void {
    (switchboard.game as Game).answer(site, id, own, at);
  },
};

/** The game's side of one machine or crowd. One that needs nothing of a game has none. */
export class Game {
  readonly values: Values;
  readonly hooks = new Hooks();
  functions = new Functions();
  sites: readonly BoundSite[] = [];
  /** The length of the tick that is under way. */
  dt = 0;
  /** Whether the engine is in the middle of a call, so that whoever asks is a function or a hook. */
  is_running = false;
  is_in_hook = false;
  /** The first thing that a function or a hook has thrown in this call. */
  errors: unknown[] = [];
  /** Agents that are to be removed when the call ends. Nothing more is called for them. */
  readonly leaving = new Set<number>();
  /** By id: agents that are to be added when the call ends. */
  readonly arriving = new Map<number, Newcomer>();
  /** Whether listeners or hooks have changed in this call, which the engine is told at its end. */
  has_new_audience = false;
  /** Set when a hook disposes of the machine. */
  is_over = false;
  /** Whether any call may have to be left out, because of those two or because machines are nested too deep. */
  is_skipping = false;
  #memory: WebAssembly.Memory;
  #view: Float64Array;
  #outer: Game | undefined;

  constructor(runtime: EngineRuntime, raw: RawCrowd) {
    runtime.wasm.set_switchboard(switchboard);
    this.#memory = runtime.memory;
    this.#view = numbers_of(runtime.memory);
    this.values = new Values(raw, runtime.memory);
  }

  /** Call it just before the engine, and `leave` just after. */
  enter(): void {
    this.#outer = switchboard.game;
    switchboard.game = this;
    this.is_skipping = ++switchboard.depth > DEEPEST || this.leaving.size > 0;
    this.is_running = true;
  }

  leave(): void {
    switchboard.game = this.#outer;
    switchboard.depth--;
    this.#outer = undefined;
    this.is_running = false;
    this.values.agents.sweep_soon();
  }

  /** Whether the call that has just ended has left more to do than to deliver its notices. */
  get has_loose_ends(): boolean {
    return this.#has_requests || this.errors.length > 0 || this.values.agents.is_piled_up;
  }

  get #has_requests(): boolean {
    return this.is_over || this.has_new_audience || this.arriving.size + this.leaving.size > 0;
  }

  /**
   * `own` is the cell of the agent's `self`, and `at` is where the result goes among the memory's numbers. It is written
   * so that the common calls make no object but their arguments. An exception must not unwind through Rust.
   */
  answer(index: number, id: number, own: number, at: number): void {
    const is_skipped = this.is_skipping && this.#is_skipped(id);
    if (index >= FIRST_HOOK) return is_skipped ? undefined : this.#run_hooks(index - FIRST_HOOK, id);
    const site = this.sites[index] as BoundSite;
    if (is_skipped) return this.#give_nothing(site, at);
    try {
      const result = site.role === GAME ? this.#call(site, own, at) : this.#ask_about_agent(site, at);
      if (site.returns !== null) this.#give(site, result, at);
    } catch (error) {
      if (!site.is_optional) this.#fail(error);
      this.#give_nothing(site, at);
    }
  }

  #is_skipped(id: number): boolean {
    if (switchboard.depth > DEEPEST) this.#fail(refusal("functions_too_deep"));
    return switchboard.depth > DEEPEST || this.is_over || this.leaving.has(id);
  }

  #give(site: BoundSite, result: unknown, at: number): void {
    const kind = site.returns as Kind;
    if (kind === NUMBER && typeof result === "number" && !Number.isNaN(result)) this.#numbers()[at] = result;
    else if (kind === PLACE && result != null) {
      const { x, y } = result as Place;
      if (!(Number.isFinite(x) && Number.isFinite(y))) throw wrong_result(site, result);
      const numbers = this.#numbers();
      numbers[at] = x;
      numbers[at + 1] = y;
    } else if (result == null && (kind === PLACE || site.role === VARIABLE)) this.#give_nothing(site, at);
    else {
      if (!fits(kind, result)) throw wrong_result(site, result);
      const cell = this.values.cell(kind, result);
      this.#numbers()[at] = cell;
    }
  }

  #give_nothing({ returns }: BoundSite, at: number): void {
    this.#numbers().fill(returns === PLACE ? NaN : 0, at, at + 2);
  }

  #numbers(): Float64Array {
    return this.#view.length === 0 ? (this.#view = numbers_of(this.#memory)) : this.#view;
  }

  #fail(error: unknown): void {
    if (this.errors.length === 0) this.errors.push(error);
  }

  #argument(parameter: Parameter | undefined, at: number): unknown {
    const { kind, offset } = parameter as Parameter;
    const numbers = this.#numbers();
    const x = numbers[at + offset] as number;
    return kind === NUMBER ? x : this.values.value(kind, x, numbers[at + offset + 1] as number);
  }

  #call(site: BoundSite, own: number, at: number): unknown {
    const { owner, parameters: given, labelled } = site;
    const run = site.run as GameFunction;
    const self = this.values.agents.value(own);
    // The common cases build no list, and plain numbers need no looking at.
    const numbers = this.#numbers();
    if (site.numbers === 0) return run.call(owner, self);
    if (site.numbers === 1) return run.call(owner, self, numbers[at + 2]);
    if (site.numbers === 2) return run.call(owner, self, numbers[at + 2], numbers[at + 3]);
    switch (labelled ? -1 : given.length) {
      case 1:
        return run.call(owner, self, this.#argument(given[0], at));
      case 2:
        return run.call(owner, self, this.#argument(given[0], at), this.#argument(given[1], at));
      case 3:
        return run.call(
          owner,
          self,
          this.#argument(given[0], at),
          this.#argument(given[1], at),
          this.#argument(given[2], at),
        );
      default:
        return run.call(owner, self, ...this.#all_arguments(site, at));
    }
  }

  #all_arguments({ parameters, labelled }: BoundSite, at: number): unknown[] {
    const all = parameters.map((parameter) => this.#argument(parameter, at));
    if (labelled) all.push(Object.fromEntries(labelled.map((it) => [it.label, this.#argument(it, at)])));
    return all;
  }

  /** `position`, `alive` or `variable`, which take no `self`, and have defaults. */
  #ask_about_agent({ role, run, owner, parameters }: BoundSite, at: number): unknown {
    const agent = this.values.agents.value(this.#numbers()[at + 2] as number);
    // One that a snapshot named, and that the game no longer has.
    if (agent === null) return role === ALIVE ? false : null;
    if (role === ALIVE && !run) return true;
    if (role !== VARIABLE) return run ? run.call(owner, agent) : agent;
    const name = this.#argument(parameters[1], at) as string;
    return run ? run.call(owner, agent, name) : (agent as Record<string, unknown>)[name];
  }

  #run_hooks(index: number, id: number): void {
    this.is_in_hook = true;
    for (const hook of this.hooks.groups[index] ?? []) {
      try {
        if (!this.is_over) hook.run(id, this.dt);
      } catch (error) {
        this.#fail(error);
      }
    }
    this.is_in_hook = false;
  }
}

function wrong_result({ name, role, returns }: BoundSite, result: unknown): Error {
  if (result instanceof Promise) return refusal("async_function", { name });
  if (role === POSITION) return refusal("no_position", { found: describe(result) });
  return refusal("wrong_result", { name, found: describe(result), wanted: phrase(WANTED[returns ?? NUMBER]) });
}
