import { check_id, check_keys, wrong_argument } from "../errors/arguments.ts";
import { attempt } from "../errors/error.ts";
import { refusal } from "../errors/refusal.ts";
import type { Detail, Dropped, Explanation, ListenOptions, Snapshot } from "../types/index.ts";
import type { NoticeOf, PayloadOf } from "../types/fields.ts";
import type { EventName, StateName, Values, Variables, Untyped } from "../types/names.ts";
import type { EventHandle } from "./dictionary.ts";
import { Running } from "./running.ts";

export type CrowdListener<D = Untyped> = (notice: NoticeOf<D> & { agent: number }, crowd: Crowd<D>) => void;

export type CrowdHooks<D = Untyped> = {
  [State in StateName<D>]?: {
    enter?(id: number, crowd: Crowd<D>): void;
    tick?(id: number, dt: number, crowd: Crowd<D>): void;
    exit?(id: number, crowd: Crowd<D>): void;
  };
};

type Numbers =
  Float64Array | Float32Array | Int32Array | Uint32Array | Int16Array | Uint16Array | Int8Array | Uint8Array;

/** Many agents on one table, with ids from 0. */
export class Crowd<D = Untyped> extends Running<D> {
  /** How many agents there are. */
  get count(): number {
    return this.driver.raw.population();
  }

  /** One more than the highest id ever handed out: the length of an array indexed by id. */
  get capacity(): number {
    return this.driver.raw.capacity();
  }

  has(id: number): boolean {
    return id >>> 0 === id && this.driver.has(id);
  }

  /** The id, if an agent has it. */
  #agent(id: number): number {
    this.driver.leaf(check_id(id));
    return id;
  }

  /** The agent's first active leaf. */
  state(id: number): StateName<D> {
    return this.driver.state(check_id(id)) as StateName<D>;
  }

  leaves(id: number): StateName<D>[] {
    return this.driver.leaves(check_id(id)) as StateName<D>[];
  }

  done(id: number): boolean {
    return this.driver.raw.is_done(this.#agent(id));
  }

  is(id: number, state: StateName<D>): boolean {
    return this.driver.raw.is(this.#agent(id), this.driver.names.state(state));
  }

  /** Returns whether a row took the event. From a listener it is queued, and returns false. */
  send<Event extends EventName<D>>(
    id: number,
    event: Event | EventHandle<Event>,
    payload?: PayloadOf<D, Event>,
  ): boolean {
    return this.driver.send(check_id(id), event, payload);
  }

  /** Sends the event to every agent. */
  broadcast<Event extends EventName<D>>(event: Event | EventHandle<Event>, payload?: PayloadOf<D, Event>): void {
    this.driver.broadcast(event, payload);
  }

  /** An agent's variable, or a param. A param needs no id. */
  get<Name extends keyof Values<D> & string>(id: number, name: Name): Values<D>[Name];
  get<Name extends keyof Values<D> & string>(param: Name): Values<D>[Name];
  get(id: number | string, name?: string): unknown {
    return typeof id === "string"
      ? this.driver.get(0, this.#param(id))
      : this.driver.get(this.#agent(id), name as string);
  }

  /** Sets an agent's variable, or a param for all of them. A param needs no id. */
  set<Name extends keyof Values<D> & string>(id: number, name: Name, value: Values<D>[Name]): void;
  set<Name extends keyof Values<D> & string>(param: Name, value: Values<D>[Name]): void;
  set(id: number | string, name: unknown, value?: unknown): void {
    if (typeof id === "string") this.driver.set(0, this.#param(id), name);
    else if (this.driver.is_arriving(id)) this.driver.set_start(id, name as string, value);
    else this.driver.set(this.#agent(id), name as string, value);
  }

  #param(name: string): string {
    if (this.driver.names.declared(name).is_param) return name;
    throw refusal("variable_needs_agent", { name });
  }

  explain<Event extends EventName<D>>(
    id: number,
    event?: Event | EventHandle<Event>,
    payload?: PayloadOf<D, Event>,
  ): Explanation<StateName<D>> {
    return this.driver.explain(check_id(id), event, payload) as Explanation<StateName<D>>;
  }

  /** How many agents are in each state, at any depth. */
  counts(): Record<StateName<D>, number> {
    const counts = this.driver.raw.counts();
    const pairs = this.state_names.map((name, index) => [name, counts[index + 1] as number] as const);
    return Object.fromEntries(pairs.filter(([, count]) => count >= 0)) as Record<StateName<D>, number>;
  }

  /** The ids of the agents in a state, in rising order. */
  agents(state: StateName<D>): number[] {
    const found = this.driver.raw.agents(this.driver.names.state(state));
    // Several times faster than `Array.from`, which goes through an iterator.
    const ids = new Array<number>(found.length);
    for (let at = 0; at < found.length; at++) ids[at] = found[at] as number;
    return ids;
  }

  /** Starts one more agent, and returns its id: that of a removed one, if there is any. */
  add(options: { vars?: Partial<Variables<D>>; self?: unknown } = {}): number {
    const { vars, self } = check_keys("the_options", options, ["vars", "self"]);
    return this.driver.add(vars, self);
  }

  /** The agent goes at once, with no `exit`. Its id throws until `add` hands it out again. */
  remove(id: number): void {
    this.driver.remove(check_id(id));
  }

  /** Sets a variable of every agent, from one value for each id. For a boolean, all but 0 is true. */
  write(name: keyof Variables<D> & string, values: ArrayLike<number>): void {
    const { raw, names } = this.driver;
    const { id } = names.declared(name);
    const at = attempt(() => raw.numbers());
    new Float64Array(this.driver.buffer, at, this.#check_length(values, this.capacity)).set(values);
    attempt(() => raw.write(id));
  }

  /** A variable of every agent, indexed by id. A boolean is 1 or 0, and a removed id reads 0. */
  read(name: keyof Variables<D> & string): Float64Array;
  read<Out extends Numbers>(name: keyof Variables<D> & string, out: Out): Out;
  read(name: string, out: Numbers = new Float64Array(this.capacity)): Numbers {
    const { raw, names } = this.driver;
    const { id } = names.declared(name);
    const at = attempt(() => raw.numbers());
    attempt(() => raw.read(id));
    return this.#fill(out, new Float64Array(this.driver.buffer, at, this.capacity));
  }

  /** Each agent's first active leaf as an index into `state_names`, by id. A removed id reads -1. */
  states(): Int32Array;
  states<Out extends Numbers>(out: Out): Out;
  states(out: Numbers = new Int32Array(this.capacity)): Numbers {
    const at = attempt(() => this.driver.raw.states());
    return this.#fill(out, new Int32Array(this.driver.buffer, at, this.capacity));
  }

  #fill(out: Numbers, values: Numbers): Numbers {
    if (!ArrayBuffer.isView(out)) throw wrong_argument("the_array_to_fill", out, "a_typed_array");
    this.#check_length(out, Infinity);
    out.set(values);
    return out;
  }

  /** Returns the number of ids. */
  #check_length(array: ArrayLike<number>, longest: number): number {
    const { capacity } = this;
    if (typeof array !== "object" || typeof array?.length !== "number")
      throw wrong_argument("the_array", array, "a_float_array");
    if (array.length >= capacity && array.length <= longest) return capacity;
    throw refusal("array_of_wrong_length", { length: array.length, capacity });
  }

  /** Returns the function that unsubscribes. A call's notices come in order of id. */
  subscribe(listener: CrowdListener<D>): () => void;
  subscribe(
    listener: (notice: (NoticeOf<D> | Dropped) & Partial<Detail> & { agent: number }, crowd: Crowd<D>) => void,
    options: ListenOptions,
  ): () => void;
  subscribe(listener: (notice: never, crowd: Crowd<D>) => void, options: ListenOptions = {}): () => void {
    const { agent, detail } = check_keys("the_options", options, ["agent", "dropped", "detail"]);
    if (agent !== undefined) check_id(agent);
    else if (detail) throw refusal("detail_needs_agent");
    return this.listen(listener, options);
  }

  /** Returns the function that unbinds. States that are active already are not entered again. */
  bind(hooks: CrowdHooks<D>): () => void {
    return this.attach<(id: number, second: unknown, third?: unknown) => void>(hooks, (hook, kind) =>
      kind === "tick" ? (id, dt) => hook(id, dt, this) : (id) => hook(id, this),
    );
  }

  snapshot(): Snapshot {
    return this.driver.save("crowd");
  }
}
