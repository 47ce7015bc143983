import type { RawCrowd } from "#wasm/core";
import { check_name } from "./arguments.ts";
import { attempt } from "./error.ts";
import { NoticeReader } from "./notices.ts";

/** Bits of a slot. */
export const BOOLEAN = 1;
export const PARAM = 2;

/** A host may make up names without end, so only this many are remembered. */
const CAPACITY = 50_000;

function remember(known: Map<string, number>, name: string, id: number): number {
  if (known.size >= CAPACITY) known.clear();
  known.set(name, id);
  return id;
}

/** One program's numbers for names. Text costs several times more to pass to wasm than a whole `send` does. */
export class Dictionary {
  readonly notices: NoticeReader;
  #raw: RawCrowd;
  #events = new Map<string, number>();
  #fields = new Map<string, number>();
  #slots = new Map<string, number>();
  #states = new Map<string, number>();
  #state_names: readonly string[] | undefined;

  constructor(raw: RawCrowd, memory: WebAssembly.Memory) {
    this.#raw = raw;
    this.notices = new NoticeReader(raw, memory);
  }

  event(name: string): number {
    return this.#events.get(name) ?? remember(this.#events, name, this.#raw.event_id(check_name("the event", name)));
  }

  /** -1 if the machine never reads it. */
  field(name: string): number {
    return this.#fields.get(name) ?? remember(this.#fields, name, this.#raw.field_id(name));
  }

  /** Four times its number, plus `PARAM` and `BOOLEAN`. */
  slot(name: string): number {
    return this.#slots.get(name) ?? this.#learn(this.#slots, "slot_id", check_name("the variable", name));
  }

  state(name: string): number {
    return this.#states.get(name) ?? this.#learn(this.#states, "state_id", check_name("the state", name));
  }

  #learn(known: Map<string, number>, method: "slot_id" | "state_id", name: string): number {
    return remember(
      known,
      name,
      attempt(() => this.#raw[method](name)),
    );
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
