import type { RawCrowd } from "#wasm/core";
import { numbers_of } from "../boundary/memory.ts";
import type { Detail, Dropped, Notice } from "../types/index.ts";
import { BOOLEAN, NUMBER, PLACE, type Kind, type Values } from "./values.ts";

/** As the listeners get it. */
export type Heard = (Notice | Dropped) & Partial<Detail> & { agent?: number };

type Transition = Extract<Notice, { type: "transition" }>;
type Emit = Extract<Notice, { type: "emit" }>;

/** A record is its tag, the agent, and two words that depend on the tag. `Tag` in the engine has the same order. */
const RECORD_WORDS = 4;
const [EXIT, ENTER, TRANSITION, EMIT] = [0, 1, 2, 3];

const NO_WORDS: Uint32Array = new Uint32Array(0);

/** Turns one program's records into notices. */
export class NoticeReader {
  #raw: RawCrowd;
  #memory: WebAssembly.Memory;
  #words = NO_WORDS;
  #values: () => Values;
  #states: string[] = [];
  #events: string[] = [];
  #rules: Transition[] = [];
  #emits: [name: string, fields: [string, Kind][]][] = [];

  constructor(raw: RawCrowd, memory: WebAssembly.Memory, values: () => Values) {
    this.#values = values;
    this.#raw = raw;
    this.#memory = memory;
  }

  /** Appends them to `into`. `sent` is the host's event, which the engine may know only as a pattern. */
  read(into: Heard[], with_agent: boolean, sent: string | undefined): void {
    const first = this.#raw.records_address() / Uint32Array.BYTES_PER_ELEMENT;
    const end = first + RECORD_WORDS * this.#raw.record_count();
    for (let at = first; at < end; at += RECORD_WORDS) {
      // Looking a name up can grow the memory, which empties every view of it.
      if (this.#words.length === 0) this.#words = new Uint32Array(this.#memory.buffer);
      const words = this.#words;
      const agent = words[at + 1] as number;
      const notice = this.#notice(words[at] as number, words[at + 2] as number, words[at + 3] as number, sent);
      if (with_agent) notice.agent = agent;
      into.push(notice);
    }
  }

  state(id: number): string {
    return (this.#states[id] ??= this.#raw.state_name(id) as string);
  }

  #notice(tag: number, subject: number, detail: number, sent: string | undefined): Heard {
    switch (tag) {
      case EXIT:
        return { type: "exit", state: this.state(subject) };
      case ENTER:
        return { type: "enter", state: this.state(subject) };
      case TRANSITION: {
        const { row, from, to } = (this.#rules[subject] ??= this.#raw.blank_transition(subject) as Transition);
        const event = detail === 0 ? null : this.#event(detail - 1, sent);
        return { type: "transition", row, from, to: Array.isArray(to) ? [...to] : to, event };
      }
      case EMIT:
        return this.#emit(subject, detail);
      default:
        return { type: "dropped", event: this.#event(subject, sent) };
    }
  }

  #event(id: number, sent: string | undefined): string {
    const name = (this.#events[id] ??= this.#raw.event_name(id) as string);
    return sent !== undefined && name !== sent && (name === "*" || name.endsWith(".*")) ? sent.normalize() : name;
  }

  #emit(effect: number, offset: number): Emit {
    const [name, fields] = (this.#emits[effect] ??= this.#raw.describe_emit(effect) as [string, [string, Kind][]]);
    const data: Record<string, unknown> = {};
    if (fields.length > 0) {
      let at = this.#raw.fields_address() / Float64Array.BYTES_PER_ELEMENT + offset;
      for (const [field, kind] of fields) {
        const numbers = numbers_of(this.#memory);
        const x = numbers[at++] as number;
        if (kind <= BOOLEAN) data[field] = kind === NUMBER ? x : x !== 0;
        else data[field] = this.#values().value(kind, x, kind === PLACE ? (numbers[at++] as number) : 0);
      }
    }
    return { type: "emit", name, data: data as Emit["data"] };
  }
}
