import type { RawCrowd, RawProgram } from "#wasm/core";
import { Mailbox } from "../boundary/mailbox.ts";
import { wrong_argument } from "../errors/arguments.ts";
import { attempt, from_wasm, type StateyardError } from "../errors/error.ts";
import { phrase, refusal } from "../errors/refusal.ts";
import type { Renames } from "../types/definition.ts";
import type { Detail, Explanation, Payload, Scalar } from "../types/index.ts";
import { Dictionary, EventHandle } from "./dictionary.ts";
import type { Heard } from "./notices.ts";
import type { EngineRuntime, Programs } from "./programs.ts";
import { detailed_agent, hand_over, only_agent, type Subscriber } from "./subscribers.ts";

/** Bits of what a call into the engine returns. */
const TAKEN = 1;
const NOTICES = 2;
const FAILED = 4;

const EVERYONE = -1;

/** Takes the place of a crowd that has been freed, so that no call needs a check of its own. */
const DISPOSED = new Proxy({} as RawCrowd, {
  get() {
    throw refusal("machine_disposed");
  },
});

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
  /** The length of the tick whose notices are being delivered. */
  dt = 0;

  constructor(runtime: EngineRuntime, programs: Programs, definition: unknown, seed: number, is_crowd: boolean) {
    this.raw = programs.use(definition, (program, text) => {
      this.text = text;
      return new runtime.wasm.RawCrowd(program, seed);
    });
    this.#programs = programs;
    this.#dictionary = new Dictionary(this.raw, runtime.memory);
    this.#runtime = runtime;
    this.#is_crowd = is_crowd;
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

  /** Hands the fields to the engine. A bad one is found before any is handed over. */
  #pass_fields(payload: Payload): void {
    check_payload(payload);
    for (const name in payload) {
      const field = this.names.field(name);
      if (field >= 0) this.raw.push_field(field, Number(payload[name] ?? 0));
    }
  }

  #send(agent: number, event: string | EventHandle, payload: Payload | undefined): number {
    const id = this.#event(event);
    if (payload != null) this.#pass_fields(payload);
    return agent === EVERYONE ? this.raw.broadcast(id) : this.raw.send(agent, id);
  }

  send(agent: number, event: string | EventHandle, payload: Payload | undefined): boolean {
    if (this.#mailbox.is_delivering) return this.#defer_send(agent, event, payload);
    const status = this.#send(agent, event, payload);
    if (status > TAKEN) this.#finish(status, typeof event === "string" ? event : event.name);
    return (status & TAKEN) !== 0;
  }

  broadcast(event: string | EventHandle, payload: Payload | undefined): void {
    this.send(EVERYONE, event, payload);
  }

  #defer_send(agent: number, event: string | EventHandle, payload: Payload | undefined): false {
    this.#event(event);
    if (agent !== EVERYONE) this.leaf(agent);
    const fields = payload && { ...check_payload(payload) };
    this.#defer(() => this.#send(agent, event, fields), typeof event === "string" ? event : event.name, agent);
    return false;
  }

  tick(dt: number): void {
    if (typeof dt !== "number") throw wrong_argument("the_dt", dt, "seconds_since_tick");
    if (this.#mailbox.is_delivering) return this.#defer_tick(dt);
    const status = this.raw.tick(dt);
    if (status !== 0) {
      this.dt = dt;
      this.#finish(status);
    }
  }

  #defer_tick(dt: number): void {
    this.#defer(() => this.raw.tick((this.dt = dt)));
  }

  update(definition: unknown, renames: Renames | undefined): void {
    const swap = (program: RawProgram, text: string): number => {
      const status = this.raw.update(program, renames);
      if ((status & TAKEN) === 0) return status;
      this.text = text;
      this.#dictionary = new Dictionary(this.raw, this.#runtime.memory);
      this.#listen();
      return status;
    };
    if (!this.#mailbox.is_delivering) return this.#finish(this.#programs.use(definition, swap));
    const text = this.#programs.use(definition, (_, text) => text);
    this.#defer(() => this.#programs.use(text, swap));
  }

  resume(snapshot: unknown, kind: string): void {
    const { stateyard, format, data } = (snapshot ?? {}) as Record<string, unknown>;
    const has_data = typeof data === "string";
    this.#finish(this.raw.resume({ stateyard, format, data: has_data ? "" : null }, has_data ? data : "", kind));
  }

  add(count: number, vars: unknown, is_start: boolean): void {
    if (this.#mailbox.is_delivering) this.raw.continue_call();
    this.#finish(this.raw.add(count, vars, is_start));
  }

  remove(agent: number): void {
    attempt(() => this.raw.remove(agent));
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

  /** Queues the notices of a call, and adds its error, if it has one, to `errors`. */
  #collect(status: number, event: string | undefined, errors: unknown[]): StateyardError | undefined {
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
      if (has_detail && (notice.agent ?? 0) === this.#detailed) Object.assign(notice, details.pop());
    }
  }

  subscribe(subscriber: Subscriber): () => void {
    if (this.raw === DISPOSED) throw refusal("machine_disposed");
    return this.#mailbox.subscribe(subscriber, () => this.#listen());
  }

  /** Has the engine record what the subscribers want, and no more. */
  #listen(): void {
    if (this.raw === DISPOSED) return;
    const { subscribers } = this.#mailbox;
    const wanted = new Set(subscribers.flatMap((it) => it.ticking ?? []));
    const ticking =
      wanted.size === 0 ? [] : this.names.state_names.flatMap((name, at) => (wanted.has(name) ? at + 1 : []));
    this.#detailed = detailed_agent(subscribers);
    this.raw.listen(
      subscribers.length > 0,
      only_agent(subscribers),
      subscribers.some((it) => it.dropped),
      this.#detailed,
      Uint32Array.from(ticking),
    );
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

  get(agent: number, name: string): Scalar {
    const { id, is_boolean } = this.names.declared(name);
    const value = this.raw.get(agent, id);
    return is_boolean ? value !== 0 : value;
  }

  set(agent: number, name: string, value: unknown): void {
    const declared = this.names.declared(name);
    const is_boolean = typeof value === "boolean";
    if (!is_boolean && typeof value !== "number") {
      throw wrong_argument(phrase("the_value_for", { name }), value, declared.is_boolean ? "a_boolean" : "a_number");
    }
    if (this.raw.set(agent, declared.id, Number(value), is_boolean) !== 0) throw from_wasm(this.raw.take_failure());
  }

  explain(agent: number, event: string | EventHandle | undefined, payload: Payload | undefined): Explanation {
    const id = event == null ? undefined : this.#event(event);
    if (payload != null) this.#pass_fields(payload);
    return attempt(() => this.raw.explain(agent, id) as Explanation);
  }

  dispose(): void {
    if (this.raw === DISPOSED) return;
    this.raw.free();
    this.raw = DISPOSED;
    this.#dictionary = undefined;
    this.#mailbox.subscribers = [];
  }
}

function check_payload(payload: Payload): Payload {
  if (typeof payload !== "object") throw wrong_argument("the_payload", payload, "an_object_of_fields");
  for (const name in payload) {
    const value = payload[name];
    const fits = typeof value === "number" ? !Number.isNaN(value) : typeof value === "boolean" || value === undefined;
    if (!fits) throw wrong_argument(phrase("the_field", { name }), value, "a_number_or_boolean");
  }
  return payload;
}
