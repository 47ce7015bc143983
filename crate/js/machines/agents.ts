/** The game's values that a machine or a crowd names as agents. The engine knows each by a number, its cell. */
import type { RawCrowd } from "#wasm/core";
import { numbers_of } from "../boundary/memory.ts";
import { describe } from "../errors/arguments.ts";
import { attempt } from "../errors/error.ts";
import { refusal } from "../errors/refusal.ts";

const NOBODY = 0;
/** A small whole number, such as an id, needs no keeping: its cell is this plus itself. */
const FIRST_NUMBER = 0x2000_0000;
/** A sweep that can't wait for the end of the game's frame comes after at least this many new agents. */
const FEWEST = 1000;
/** A snapshot with a higher cell is damaged. */
const MOST = 2 ** 24;

/** What a snapshot holds for the game's agents: their ids, by cell. */
export type SavedAgents = Record<string, string | number>;

/** Those that have run since the game's code last gave way. */
let unswept: Agents[] = [];

function sweep_all(): void {
  const all = unswept;
  unswept = [];
  for (const agents of all) agents.sweep();
}

export class Agents {
  /** Whether a snapshot named one that the game no longer has, which must then count as dead. */
  has_lost_any = false;
  #raw: RawCrowd | undefined;
  #memory: WebAssembly.Memory;
  /** By cell. A free one is undefined. */
  #values: unknown[] = [null];
  #cells = new Map<unknown, number>();
  #free: number[] = [];
  /** By id in the crowd: the cell of its `self`, if the game has given it one. The engine has a copy. */
  #selves: (number | undefined)[] = [];
  /** How many there were after the last sweep. */
  #kept = 0;
  #is_queued = false;

  constructor(raw: RawCrowd, memory: WebAssembly.Memory) {
    this.#raw = raw;
    this.#memory = memory;
  }

  cell(agent: unknown): number {
    if (agent == null) return NOBODY;
    if (typeof agent === "number" && agent >>> 0 === agent && agent < FIRST_NUMBER) return FIRST_NUMBER + agent;
    return this.#cells.get(agent) ?? this.#keep(agent, this.#free.pop() ?? this.#values.length);
  }

  #keep(agent: unknown, cell: number): number {
    this.#values[cell] = agent;
    this.#cells.set(agent, cell);
    return cell;
  }

  value(cell: number): unknown {
    return cell >= FIRST_NUMBER ? cell - FIRST_NUMBER : (this.#values[cell] ?? null);
  }

  /** With none, its `self` is its id again. */
  set_own(id: number, self: unknown): void {
    if (self == null && id >= this.#selves.length) return;
    this.#raw?.set_own(id, (this.#selves[id] = this.cell(self)));
  }

  /** Call it after anything that may have dropped an agent. */
  sweep_soon(): void {
    if (this.#is_queued || this.#cells.size === 0) return;
    this.#is_queued = true;
    if (unswept.push(this) === 1) queueMicrotask(sweep_all);
  }

  /** Whether a game that never gives way has piled up enough to be worth a sweep now. */
  get is_piled_up(): boolean {
    return this.#cells.size > 2 * this.#kept + FEWEST;
  }

  /** Lets go of those that nothing names. No cell may be on its way to or from the engine. */
  sweep(): void {
    this.#is_queued &&= unswept.length > 0;
    if (!this.#raw) return;
    const values = this.#values;
    const first = this.#mark(this.#raw);
    const marks = numbers_of(this.#memory);
    for (const cell of this.#selves) if (cell !== undefined && cell < values.length) marks[first + cell] = 1;
    for (let cell = 1; cell < values.length; cell++) {
      if (marks[first + cell] === 1 || values[cell] === undefined) continue;
      this.#cells.delete(values[cell]);
      values[cell] = undefined;
      this.#free.push(cell);
    }
    this.#kept = this.#cells.size;
  }

  /** Returns where in the memory's numbers a 1 now stands, by cell, for each that the engine names. */
  #mark(raw: RawCrowd): number {
    return attempt(() => raw.mark_agents(this.#values.length)) / Float64Array.BYTES_PER_ELEMENT;
  }

  /** Undefined if the engine names none that needs an id. */
  save(id_of: ((agent: unknown) => unknown) | undefined): SavedAgents | undefined {
    const first = this.#mark(this.#raw as RawCrowd);
    let saved: SavedAgents | undefined;
    numbers_of(this.#memory)
      .slice(first, first + this.#values.length)
      .forEach((mark, cell) => {
        const agent = this.#values[cell];
        if (mark === 0 || agent == null) return;
        if (!id_of) throw refusal("agent_needs_id");
        const id = id_of(agent);
        if (!is_id(id)) throw refusal("bad_agent_id", { found: describe(id) });
        (saved ??= {})[cell] = id;
      });
    return saved;
  }

  /** The inverse of `save`. It must come before any other agent is named. */
  restore(saved: unknown, agent_of: (id: string | number) => unknown): void {
    if (typeof saved !== "object" || saved === null) throw refusal("damaged_agents");
    for (const [key, id] of Object.entries(saved)) {
      const cell = Number(key);
      if (!(Number.isInteger(cell) && cell > NOBODY && cell < MOST && is_id(id))) throw refusal("damaged_agents");
      const agent = agent_of(id);
      // The cell of one that the game no longer has must not be handed out while a variable holds it.
      this.has_lost_any ||= agent == null;
      if (agent == null) this.#values[cell] = null;
      else this.#keep(agent, cell);
    }
    for (let cell = 1; cell < this.#values.length; cell++) if (this.#values[cell] === undefined) this.#free.push(cell);
  }

  dispose(): void {
    this.#raw = undefined;
    this.#values = [null];
    this.#cells.clear();
  }
}

function is_id(id: unknown): id is string | number {
  return typeof id === "string" || Number.isFinite(id);
}
