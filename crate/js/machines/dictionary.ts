import type { RawCrowd } from "#wasm/core";
import { check_name } from "../errors/arguments.ts";
import { attempt } from "../errors/error.ts";
import { NoticeReader } from "./notices.ts";
import type { Kind, Values } from "./values.ts";

/** A variable or a param. */
export interface Declared {
  id: number;
  is_param: boolean;
  kind: Kind;
}

/** A field of an event. A place's y has the next id. */
export interface Field {
  /** -1 if the machine never reads it. */
  id: number;
  kind: Kind;
}

/** A host may make up names without end, so only this many are remembered. */
const CAPACITY = 50_000;

function remember<T>(known: Map<string, T>, name: string, found: T): T {
  if (known.size >= CAPACITY) known.clear();
  known.set(name, found);
  return found;
}

/** One program's numbers for names. Text costs several times more to pass to wasm than a whole `send` does. */
export class Dictionary {
  readonly notices: NoticeReader;
  #raw: RawCrowd;
  #events = new Map<string, number>();
  #fields = new Map<string, Fields>();
  #last_fields: Fields | undefined;
  #declared = new Map<string, Declared>();
  #states = new Map<string, number>();
  #state_names: readonly string[] | undefined;

  constructor(raw: RawCrowd, memory: WebAssembly.Memory, values: () => Values) {
    this.#raw = raw;
    this.notices = new NoticeReader(raw, memory, values);
  }

  event(name: string): number {
    return this.#events.get(name) ?? remember(this.#events, name, this.#raw.event_id(check_name("the_event", name)));
  }

  fields(event: string): Fields {
    if (this.#last_fields?.event === event) return this.#last_fields;
    return (this.#last_fields = this.#fields.get(event) ?? remember(this.#fields, event, new Fields(this.#raw, event)));
  }

  declared(name: string): Declared {
    return this.#declared.get(name) ?? remember(this.#declared, name, this.#describe(name));
  }

  #describe(name: string): Declared {
    const [id, is_param, kind] = attempt(() => this.#raw.describe_value(check_name("the_variable", name)));
    return { id: id as number, is_param: is_param === 1, kind: kind as Kind };
  }

  state(name: string): number {
    return this.#states.get(name) ?? remember(this.#states, name, this.#find_state(name));
  }

  #find_state(name: string): number {
    return attempt(() => this.#raw.state_id(check_name("the_state", name)));
  }

  get state_names(): readonly string[] {
    return (this.#state_names ??= Object.freeze(this.#raw.state_names() as string[]));
  }
}

/** The fields of one event, which gives them their types. */
export class Fields {
  readonly event: string;
  #raw: RawCrowd;
  #known = new Map<string, Field>();

  constructor(raw: RawCrowd, event: string) {
    this.#raw = raw;
    this.event = event;
  }

  get(name: string): Field {
    return this.#known.get(name) ?? remember(this.#known, name, this.#describe(name));
  }

  #describe(name: string): Field {
    const both = this.#raw.describe_field(this.event, name);
    return { id: both >> 3, kind: (both & 7) as Kind };
  }
}

/** An event whose name has been looked up. It stays valid across `update`, and works on other machines too. */
export class EventHandle<Name extends string = string> {
  readonly name: Name;
  /** @internal */
  id = 0;
  /** @internal */
  dictionary: Dictionary | undefined;

  /** @internal */
  constructor(name: Name) {
    this.name = name;
  }
}
