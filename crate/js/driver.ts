import type { RawCrowd, RawProgram } from "#wasm/core";
import { wrong_argument } from "./arguments.ts";
import { Audience, type Subscriber } from "./audience.ts";
import type { CellGlue } from "./cell-text.ts";
import type { Renames } from "./definition.ts";
import { Dictionary, EventHandle } from "./dictionary.ts";
import { attempt, from_wasm, refusal, type StateyardError } from "./error.ts";
import type { Programs } from "./programs.ts";
import type { Runtime } from "./runtime.ts";
import type { Detail, Explanation, Payload, Scalar } from "./types.ts";

export type EngineRuntime = Runtime<{ RawCrowd: typeof RawCrowd; RawProgram: typeof RawProgram }>;

/** Bits of what a call into the engine returns. */
const TAKEN = 1;
const NOTICES = 2;
const FAILED = 4;

const EVERYONE = -1;

const DISPOSED = new Proxy({} as RawCrowd, {
  get() {
    throw refusal("disposed", "this machine or crowd has been disposed", "Create a new one, or dispose it later.");
  },
});

/** A listener's call, which waits until the pending notices have been delivered. */
interface Deferred {
  call(): number;
  /** The event that it sends, and to whom. */
  event?: string;
  agent?: number;
}

/** Makes the calls into one raw crowd, and delivers its notices once Rust has returned. */
export class Driver {
  raw: RawCrowd;
  /** The definition that is running. */
  text = "";
  #dictionary: Dictionary | undefined;
  #runtime: EngineRuntime;
  #programs: Programs;
  #is_crowd: boolean;
  #audience = new Audience();
  /** The agent whose details the engine was last told to record. */
  #detailed: number | undefined;
  /** Set while notices are being delivered. */
  #deferred: Deferred[] | undefined = undefined;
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
    return this.#dictionary ?? (DISPOSED.state_names() as never);
  }

  /** For an inspector that was bundled apart from the game's entry. */
  get grammar(): CellGlue {
    return this.#runtime.wasm;
  }

  get buffer(): ArrayBuffer {
    return this.#runtime.memory.buffer;
  }

  #event(event: string | EventHandle): number {
    if (typeof event === "string") return this.names.event(event);
    return event?.dictionary === this.names ? event.id : this.#adopt(event);
  }

  #adopt(handle: EventHandle): number {
    // The dictionary words the error for what is neither a name nor a handle.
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
    if (this.#deferred !== undefined) return this.#defer_send(this.#deferred, agent, event, payload);
    const status = this.#send(agent, event, payload);
    if (status > TAKEN) this.#finish(status, typeof event === "string" ? event : event.name);
    return (status & TAKEN) !== 0;
  }

  broadcast(event: string | EventHandle, payload: Payload | undefined): void {
    this.send(EVERYONE, event, payload);
  }

  #defer_send(queue: Deferred[], agent: number, event: string | EventHandle, payload: Payload | undefined): false {
    this.#event(event);
    if (agent !== EVERYONE) this.leaf(agent);
    const fields = payload && { ...check_payload(payload) };
    queue.push({
      call: () => this.#send(agent, event, fields),
      event: typeof event === "string" ? event : event.name,
      agent,
    });
    return false;
  }

  tick(dt: number): void {
    if (typeof dt !== "number") throw wrong_argument("dt", dt, "the seconds since the last tick");
    if (this.#deferred !== undefined) return void this.#deferred.push({ call: () => this.raw.tick((this.dt = dt)) });
    const status = this.raw.tick(dt);
    if (status !== 0) {
      this.dt = dt;
      this.#finish(status);
    }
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
    if (!this.#deferred) return this.#finish(this.#programs.use(definition, swap));
    const text = this.#programs.use(definition, (_, text) => text);
    this.#deferred.push({ call: () => this.#programs.use(text, swap) });
  }

  resume(snapshot: unknown, kind: string): void {
    const { stateyard, format, data } = (snapshot ?? {}) as Record<string, unknown>;
    const has_data = typeof data === "string";
    this.#finish(this.raw.resume({ stateyard, format, data: has_data ? "" : null }, has_data ? data : "", kind));
  }

  add(count: number, vars: unknown, is_start: boolean): void {
    if (this.#deferred) this.raw.continue_call();
    this.#finish(this.raw.add(count, vars, is_start));
  }

  remove(agent: number): void {
    attempt(() => this.raw.remove(agent));
    // Its id may be handed out again before these would be sent.
    for (const waiting of this.#deferred ?? []) if (waiting.agent === agent) waiting.agent = undefined;
  }

  /** Delivers a call's notices and makes the calls that listeners ask for. Then it throws the first error, if any. */
  #finish(status: number, event?: string): void {
    const errors: unknown[] = [];
    this.#collect(status, event, errors);
    if (!this.#deferred) {
      const queue: Deferred[] = (this.#deferred = []);
      try {
        this.#audience.deliver(errors);
        if ((status & FAILED) === 0) this.#drain(queue, errors);
      } finally {
        this.#deferred = undefined;
      }
    }
    if (errors.length > 0) throw errors[0];
  }

  #drain(queue: Deferred[], errors: unknown[]): void {
    for (const { call, event, agent } of queue) {
      if (this.raw === DISPOSED) return;
      if (event !== undefined && agent === undefined) continue;
      this.raw.continue_call();
      const failure = this.#collect(call(), event, errors);
      this.#audience.deliver(errors);
      if (failure?.diagnostics.some(({ code }) => code === "endless-loop" || code === "budget")) return;
    }
  }

  #collect(status: number, event: string | undefined, errors: unknown[]): StateyardError | undefined {
    if (status & NOTICES) {
      const { pending } = this.#audience;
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
    for (const notice of this.#audience.pending.slice(first)) {
      const has_detail = notice.type === "transition" || notice.type === "dropped";
      if (has_detail && (notice.agent ?? 0) === this.#detailed) Object.assign(notice, details.pop());
    }
  }

  subscribe(subscriber: Subscriber): () => void {
    const audience = this.#audience;
    void this.names;
    audience.subscribers = [...audience.subscribers, subscriber];
    this.#listen();
    return () => {
      audience.subscribers = audience.subscribers.filter((other) => other !== subscriber);
      if (this.raw !== DISPOSED) this.#listen();
    };
  }

  /** Has the engine record what the subscribers want, and no more. */
  #listen(): void {
    const { subscribers, agent, detailed } = this.#audience;
    const wanted = new Set(subscribers.flatMap((it) => it.ticking ?? []));
    const ticking =
      wanted.size === 0 ? [] : this.names.state_names.flatMap((name, at) => (wanted.has(name) ? at + 1 : []));
    this.#detailed = detailed;
    this.raw.listen(
      subscribers.length > 0,
      agent,
      subscribers.some((it) => it.dropped),
      detailed,
      Uint32Array.from(ticking),
    );
  }

  /** The id of the agent's first active leaf. Throws if there is no such agent. */
  leaf(agent: number): number {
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
      throw wrong_argument(`the value for "${name}"`, value, declared.is_boolean ? "true or false" : "a number");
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
    this.#audience.subscribers = [];
  }
}

function check_payload(payload: Payload): Payload {
  if (typeof payload !== "object") throw wrong_argument("the payload", payload, "an object like { damage: 10 }");
  for (const name in payload) {
    const value = payload[name];
    const fits = typeof value === "number" ? !Number.isNaN(value) : typeof value === "boolean" || value === undefined;
    if (!fits) throw wrong_argument(`the field "${name}"`, value, "a number, true or false");
  }
  return payload;
}
