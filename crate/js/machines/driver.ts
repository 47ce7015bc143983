import type { RawCrowd } from "#wasm/core";
import { Mailbox } from "../boundary/mailbox.ts";
import { wrong_argument } from "../errors/arguments.ts";
import { attempt, from_wasm, type StateyardError } from "../errors/error.ts";
import { refusal } from "../errors/refusal.ts";
import type { Renames } from "../types/definition.ts";
import type { Detail, Explanation, Payload, Snapshot } from "../types/index.ts";
import { Dictionary, EventHandle } from "./dictionary.ts";
import { ALIVE, Functions } from "./functions.ts";
import { Game } from "./game.ts";
import type { Hook } from "./hooks.ts";
import { Inputs } from "./inputs.ts";
import type { Heard } from "./notices.ts";
import type { Compiled, EngineRuntime, Programs } from "./programs.ts";
import { detailed_agent, hand_over, only_agent, type Subscriber } from "./subscribers.ts";
import { BOOLEAN, NUMBER, PLACE } from "./values.ts";

/** Bits of what a call into the engine returns. */
const TAKEN = 1;
const NOTICES = 2;
const FAILED = 4;
/** Not the engine's: the game's functions or hooks have left something to do. */
const LOOSE_ENDS = 8;

const EVERYONE = -1;

/** Takes the place of a crowd that has been freed, so that no call needs a check of its own. */
const DISPOSED = new Proxy({} as RawCrowd, {
  get() {
    throw refusal("machine_disposed");
  },
});

function name_of(event: string | EventHandle): string {
  return typeof event === "string" ? event : event.name;
}

interface Start {
  definition: unknown;
  functions: unknown;
  seed: number;
  is_crowd: boolean;
}

type Bound = Pick<Game, "functions" | "sites">;

/** Makes the calls into one raw crowd, and delivers its notices once Rust has returned. */
export class Driver {
  raw: RawCrowd;
  /** The definition that is running. */
  text = "";
  #dictionary: Dictionary | undefined;
  #runtime: EngineRuntime;
  #programs: Programs;
  #is_crowd: boolean;
  #mailbox = new Mailbox<Heard, Subscriber>(hand_over);
  /** The agent whose details the engine was last told to record. */
  #detailed: number | undefined;
  #inputs = new Inputs(this);
  /** Made when it is first needed, so that a table that calls nothing pays for none. */
  #game: Game | undefined;
  /** A lone machine's `self`, until it has a game to keep that. */
  #self: unknown;
  /** Whether the call in which the game's code is running was a listener's. */
  #was_delivering = false;

  constructor(runtime: EngineRuntime, programs: Programs, start: Start) {
    this.#programs = programs;
    this.#runtime = runtime;
    this.#is_crowd = start.is_crowd;
    this.raw = DISPOSED;
    programs.use(start.definition, (compiled) => {
      const bound = this.#bind(compiled, start.functions);
      this.raw = new runtime.wasm.RawCrowd(compiled.program, start.seed);
      this.#install(compiled.text, bound);
    });
  }

  /** Throws if a function is missing. Undefined if the game has no part in it. */
  #bind({ program, sites }: Compiled, given: unknown): Bound | undefined {
    if (!this.#game && sites.length === 0 && given === undefined) return undefined;
    const functions = (this.#game?.functions ?? new Functions()).with(given);
    return { functions, sites: functions.bind(program, sites) };
  }

  #install(text: string, bound: Bound | undefined): void {
    this.text = text;
    this.#dictionary = new Dictionary(this.raw, this.#runtime.memory, () => this.game.values);
    if (!bound) return;
    Object.assign(this.game, bound).values.forget_texts();
    this.#choose_alive();
  }

  /** The engine takes every agent for alive, without asking, where that is sure to be the answer. */
  #choose_alive(): void {
    const { sites, values } = this.game;
    this.raw.set_asks_alive(values.agents.has_lost_any || sites.some(({ role, run }) => role === ALIVE && run));
  }

  get game(): Game {
    if (this.raw === DISPOSED) throw refusal("machine_disposed");
    if (!this.#game) {
      this.#game = new Game(this.#runtime, this.raw);
      this.#game.values.agents.set_own(0, this.#self);
    }
    return this.#game;
  }

  /** By id. */
  give_selves(selves: readonly unknown[]): void {
    if (this.#is_crowd || this.#game) selves.forEach((self, id) => this.game.values.agents.set_own(id, self));
    else this.#self = selves[0];
  }

  /** Comes before each call that runs the table. What the game's code asks for meanwhile waits, as a listener's does. */
  #enter(game: Game): void {
    this.#was_delivering = this.#mailbox.is_delivering;
    this.#mailbox.is_delivering = true;
    game.enter();
  }

  #leave(game: Game, status: number): number {
    game.leave();
    this.#mailbox.is_delivering = this.#was_delivering;
    return game.has_loose_ends || this.#mailbox.has_deferred ? status | LOOSE_ENDS : status;
  }

  /** `#enter` and `#leave` for the calls that can afford a closure. */
  #run(call: () => number): number {
    const game = this.#game;
    if (!game) return call();
    let status = 0;
    this.#enter(game);
    try {
      status = call();
    } finally {
      status = this.#leave(game, status);
    }
    return status;
  }

  #refuse_inside(method: string): void {
    if (this.#game?.is_running) throw refusal("inside_function", { method });
  }

  get names(): Dictionary {
    if (!this.#dictionary) throw refusal("machine_disposed");
    return this.#dictionary;
  }

  get buffer(): ArrayBuffer {
    return this.#runtime.memory.buffer;
  }

  #event(event: string | EventHandle): number {
    if (typeof event === "string") return this.names.event(event);
    return event?.dictionary === this.names ? event.id : this.#adopt(event);
  }

  #adopt(handle: EventHandle): number {
    // What is neither a name nor a handle gets the same error as any other bad name.
    if (!(handle instanceof EventHandle)) return this.names.event(handle);
    handle.id = this.names.event(handle.name);
    handle.dictionary = this.names;
    return handle.id;
  }

  #send(agent: number, event: string | EventHandle, payload: Payload | undefined): number {
    const id = this.#event(event);
    if (payload != null) this.#inputs.pass_fields(name_of(event), payload);
    const game = this.#game;
    if (game) this.#enter(game);
    const status = agent === EVERYONE ? this.raw.broadcast(id) : this.raw.send(agent, id);
    return game ? this.#leave(game, status) : status;
  }

  send(agent: number, event: string | EventHandle, payload: Payload | undefined): boolean {
    if (this.#mailbox.is_delivering) return this.#defer_send(agent, event, payload);
    const status = this.#send(agent, event, payload);
    if (status > TAKEN) this.#finish(status, name_of(event));
    return (status & TAKEN) !== 0;
  }

  broadcast(event: string | EventHandle, payload: Payload | undefined): void {
    this.send(EVERYONE, event, payload);
  }

  #defer_send(agent: number, event: string | EventHandle, payload: Payload | undefined): false {
    this.#event(event);
    if (agent !== EVERYONE && !this.is_arriving(agent)) this.leaf(agent);
    const fields = payload == null ? undefined : this.#inputs.copy_fields(name_of(event), payload);
    this.#defer(() => this.#send(agent, event, fields), name_of(event), agent);
    return false;
  }

  tick(dt: number): void {
    if (typeof dt !== "number") throw wrong_argument("the_dt", dt, "seconds_since_tick");
    if (this.#mailbox.is_delivering) return this.#defer_tick(dt);
    const status = this.#tick(dt);
    if (status !== 0) this.#finish(status);
  }

  #tick(dt: number): number {
    const game = this.#game;
    if (!game) return this.raw.tick(dt);
    game.dt = dt;
    this.#enter(game);
    return this.#leave(game, this.raw.tick(dt));
  }

  #defer_tick(dt: number): void {
    this.#defer(() => this.#tick(dt));
  }

  update(definition: unknown, renames: Renames | undefined, functions: unknown): void {
    const swap = (compiled: Compiled): number => {
      const [text, game] = [this.text, this.#game];
      const before = game && { functions: game.functions, sites: game.sites };
      // The update itself enters states, whose functions must find the new table.
      this.#install(compiled.text, this.#bind(compiled, functions));
      const status = this.#run(() => this.raw.update(compiled.program, renames));
      if ((status & TAKEN) === 0)
        this.#install(text, before ?? (this.#game && { functions: new Functions(), sites: [] }));
      return status;
    };
    if (!this.#mailbox.is_delivering) return this.#finish(this.#programs.use(definition, swap));
    const text = this.#programs.use(definition, (compiled) => {
      this.#bind(compiled, functions);
      return compiled.text;
    });
    this.#defer(() => this.#programs.use(text, swap));
  }

  save(kind: Snapshot["stateyard"]): Snapshot {
    this.#refuse_inside("snapshot");
    const data = attempt(() => this.raw.snapshot(kind));
    // The first byte of the data is its format.
    const snapshot = { stateyard: kind, format: atob(data.slice(0, 4)).charCodeAt(0), data };
    const agents = this.#game?.values.agents.save(this.#game.functions.get("id_of"));
    return agents ? { ...snapshot, agents } : snapshot;
  }

  /** It comes before `give_selves`, since the agents must have the cells that they had. */
  find_agents(snapshot: unknown): void {
    const { agents } = (snapshot ?? {}) as Record<string, unknown>;
    if (agents === undefined) return;
    const agent_of = this.game.functions.get("agent_of");
    if (!agent_of) throw refusal("id_needs_agent");
    this.game.values.agents.restore(agents, agent_of);
    this.#choose_alive();
  }

  resume(snapshot: unknown, kind: string): void {
    const { stateyard, format, data } = (snapshot ?? {}) as Record<string, unknown>;
    const has_data = typeof data === "string";
    const rest = { stateyard, format, data: has_data ? "" : null };
    this.#finish(this.#run(() => this.raw.resume(rest, has_data ? data : "", kind)));
  }

  start(count: number, vars: unknown): void {
    this.#finish(this.#add(count, vars, true));
  }

  #add(count: number, vars: unknown, is_start: boolean): number {
    const plain = this.#inputs.pass_vars(vars);
    return this.#run(() => this.raw.add(count, plain, is_start));
  }

  /** From a function or a hook it waits until the call ends, since the engine's arrays can't grow in the middle of one. */
  add(vars: unknown, self: unknown): number {
    const game = this.#game;
    const id = this.raw.next_id(game?.is_running ? game.arriving.size : 0);
    if (game?.is_running) game.arriving.set(id, { vars: this.#inputs.copy_vars(vars), self });
    else this.#finish(this.#add_one(id, vars, self, this.#mailbox.is_delivering));
    return id;
  }

  #add_one(id: number, vars: unknown, self: unknown, continues: boolean): number {
    if (self !== undefined || this.#game) this.game.values.agents.set_own(id, self);
    if (continues) this.raw.continue_call();
    return this.#add(1, vars, false);
  }

  is_arriving(agent: number): boolean {
    return this.#game?.arriving.has(agent) === true;
  }

  /** `set` for an agent that is arriving. */
  set_start(agent: number, name: string, value: unknown): void {
    Object.assign(this.game.arriving.get(agent)?.vars ?? {}, this.#inputs.copy_vars({ [name]: value }));
  }

  has(agent: number): boolean {
    return this.raw.first_leaf(agent) !== 0 && !this.#game?.leaving.has(agent);
  }

  remove(agent: number): void {
    const game = this.#game;
    if (game?.is_running) {
      if (!this.is_arriving(agent)) this.leaf(agent);
      game.leaving.add(agent);
      game.is_skipping = true;
    } else {
      attempt(() => this.raw.remove(agent));
      game?.values.agents.set_own(agent, undefined);
      game?.values.agents.sweep_soon();
    }
    // Its id may be handed out again before a deferred `send` is made.
    this.#mailbox.cancel(agent);
  }

  /** Delivers a call's notices and makes the calls that listeners ask for. Then it throws the first error, if any. */
  #finish(status: number, event?: string): void {
    const errors: unknown[] = [];
    this.#collect(status, event, errors);
    this.#mailbox.deliver(errors, (status & FAILED) === 0);
    if (errors.length > 0) throw errors[0];
  }

  /** A deferred call counts toward the limits of the call whose listener made it. Once it meets one, the rest are dropped. */
  #defer(call: () => number, event?: string, agent?: number): void {
    const make = (errors: unknown[]): boolean => {
      if (this.raw === DISPOSED) return false;
      this.raw.continue_call();
      const failure = this.#collect(call(), event, errors);
      return !failure?.diagnostics.some(({ code }) => code === "endless-loop" || code === "budget");
    };
    this.#mailbox.defer({ make, agent });
  }

  /** Queues the notices of a call, adds its errors to `errors`, and does what its functions and hooks had to put off. */
  #collect(status: number, event: string | undefined, errors: unknown[]): StateyardError | undefined {
    const failure = this.#read_report(status, event, errors);
    const game = this.#game;
    if (game && status & LOOSE_ENDS) this.#tie_up(game, errors);
    return failure;
  }

  #tie_up(game: Game, errors: unknown[]): void {
    if (game.has_new_audience) this.#listen();
    for (const [id, { vars, self }] of game.arriving) {
      game.arriving.delete(id);
      if (game.is_over || this.#read_report(this.#add_one(id, vars, self, true), undefined, errors)) break;
      if (game.has_new_audience) this.#listen();
    }
    game.arriving.clear();
    for (const id of game.leaving) if (this.raw.first_leaf(id) !== 0) this.remove(id);
    game.leaving.clear();
    if (game.is_over) this.dispose();
    else if (game.values.agents.is_piled_up) game.values.agents.sweep();
  }

  #read_report(status: number, event: string | undefined, errors: unknown[]): StateyardError | undefined {
    if (status & LOOSE_ENDS) errors.push(...this.game.errors.splice(0));
    if (status & NOTICES) {
      const { pending } = this.#mailbox;
      const first = pending.length;
      this.names.notices.read(pending, this.#is_crowd, event);
      if (this.#detailed !== undefined) this.#attach_details(first);
      this.raw.clear_notices();
    }
    if ((status & FAILED) === 0) return undefined;
    const failure = from_wasm(this.raw.take_failure()) as StateyardError;
    errors.push(failure);
    return failure;
  }

  #attach_details(first: number): void {
    const details = (this.raw.notice_details() as Detail[]).reverse();
    for (const notice of this.#mailbox.pending.slice(first)) {
      const has_detail = notice.type === "transition" || notice.type === "dropped";
      if (has_detail && (notice.agent ?? 0) === this.#detailed) Object.assign(notice, this.#named(details.pop()));
    }
  }

  subscribe(subscriber: Subscriber): () => void {
    if (this.raw === DISPOSED) throw refusal("machine_disposed");
    return this.#mailbox.subscribe(subscriber, () => this.#listen());
  }

  /** Returns the function that unbinds. */
  bind(hooks: readonly Hook[]): () => void {
    const all = this.game.hooks;
    all.add(hooks);
    this.#listen();
    return () => {
      all.remove(hooks);
      this.#listen();
    };
  }

  /** Has the engine record what the subscribers want, and no more, and call the hooks. */
  #listen(): void {
    const game = this.#game;
    if (game) game.has_new_audience = game.is_running;
    if (this.raw === DISPOSED || game?.is_running) return;
    const { subscribers } = this.#mailbox;
    this.#detailed = detailed_agent(subscribers);
    this.raw.listen(
      subscribers.length > 0,
      only_agent(subscribers),
      subscribers.some((it) => it.dropped),
      this.#detailed,
    );
    for (const [state, kind] of game?.hooks.regroup() ?? []) this.raw.add_hook(state, kind);
  }

  /** The id of the agent's first active leaf. Throws if there is no such agent. */
  leaf(agent: number): number {
    // 0 means that there is no such agent, and `leaves` then throws the error that says so.
    return this.raw.first_leaf(agent) || this.leaves(agent).length;
  }

  state(agent: number): string {
    return this.names.notices.state(this.leaf(agent));
  }

  leaves(agent: number): string[] {
    return Array.from(
      attempt(() => this.raw.leaves(agent)),
      (leaf) => this.names.notices.state(leaf),
    );
  }

  get(agent: number, name: string): unknown {
    const { id, kind } = this.names.declared(name);
    const x = this.raw.get(agent, id);
    if (kind <= BOOLEAN) return kind === NUMBER ? x : x !== 0;
    return this.game.values.value(kind, x, kind === PLACE ? this.raw.get_y(agent, id) : 0);
  }

  set(agent: number, name: string, value: unknown): void {
    this.#inputs.set(agent, name, value);
  }

  explain(agent: number, event: string | EventHandle | undefined, payload: Payload | undefined): Explanation {
    this.#refuse_inside("explain");
    const id = event == null ? undefined : this.#event(event);
    if (payload != null) this.#inputs.pass_fields(name_of(event ?? ""), payload);
    let rows: Explanation = [];
    const status = this.#run(() => {
      rows = this.#named(attempt(() => this.raw.explain(agent, id) as Explanation));
      return 0;
    });
    if (status !== 0) this.#finish(status);
    return rows;
  }

  /** With the game's own agents in place of the engine's numbers for them. */
  #named<T>(data: T): T {
    return this.#game ? this.#game.values.restore_agents(data) : data;
  }

  dispose(): void {
    if (this.raw === DISPOSED) return;
    const game = this.#game;
    if (game?.is_running && game.is_in_hook) return void (game.is_over = game.is_skipping = true);
    this.#refuse_inside("dispose");
    this.raw.free();
    this.raw = DISPOSED;
    game?.values.agents.dispose();
    this.#dictionary = this.#game = this.#self = undefined;
    this.#mailbox.subscribers = [];
  }
}
