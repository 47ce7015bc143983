import type { RawCrowd } from "#wasm/core";
import { check_name } from "../errors/arguments.ts";
import { attempt } from "../errors/error.ts";
import { NoticeReader } from "./notices.ts";

/** A variable or a param. */
export interface Declared {
  id: number;
  is_param: boolean;
  is_boolean: boolean;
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
  #fields = new Map<string, number>();
  #declared = new Map<string, Declared>();
  #states = new Map<string, number>();
  #state_names: readonly string[] | undefined;

  constructor(raw: RawCrowd, memory: WebAssembly.Memory) {
    this.#raw = raw;
    this.notices = new NoticeReader(raw, memory);
  }

  event(name: string): number {
    return this.#events.get(name) ?? remember(this.#events, name, this.#raw.event_id(check_name("the_event", name)));
  }

  /** -1 if the machine never reads it. */
  field(name: string): number {
    return this.#fields.get(name) ?? remember(this.#fields, name, this.#raw.field_id(name));
  }

  declared(name: string): Declared {
    return this.#declared.get(name) ?? remember(this.#declared, name, this.#describe(name));
  }

  #describe(name: string): Declared {
    const [id, is_param, is_boolean] = attempt(() => this.#raw.describe_value(check_name("the_variable", name)));
    return { id: id as number, is_param: is_param === 1, is_boolean: is_boolean === 1 };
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
