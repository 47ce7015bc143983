import type { RawCrowd } from "#wasm/core";
import type { Scalar } from "../types/definition.ts";
import type { Detail, Dropped, Notice } from "../types/index.ts";

/** As the listeners and hooks get it. Only hooks hear `tick`. */
export type Heard = (Notice | Dropped | { type: "tick"; state: string }) & Partial<Detail> & { agent?: number };

type Transition = Extract<Notice, { type: "transition" }>;
type Emit = Extract<Notice, { type: "emit" }>;

/** A record is its tag, the agent, and two words that depend on the tag. `Tag` in the engine has the same order. */
const RECORD_WORDS = 4;
const [EXIT, ENTER, TRANSITION, EMIT, DROPPED] = [0, 1, 2, 3, 4];

const NO_WORDS: Uint32Array = new Uint32Array(0);
const NO_NUMBERS: Float64Array = new Float64Array(0);

/** Turns one program's records into notices. */
export class NoticeReader {
  #raw: RawCrowd;
  #memory: WebAssembly.Memory;
  #words = NO_WORDS;
  #numbers = NO_NUMBERS;
  #states: string[] = [];
  #events: string[] = [];
  #rules: Transition[] = [];
  #emits: [name: string, fields: [string, Scalar][]][] = [];

  constructor(raw: RawCrowd, memory: WebAssembly.Memory) {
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
    return (this.#states[id] ??= this.#raw.state_name(id));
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
      case DROPPED:
        return { type: "dropped", event: this.#event(subject, sent) };
      default:
        return { type: "tick", state: this.state(subject) };
    }
  }

  #event(id: number, sent: string | undefined): string {
    const name = (this.#events[id] ??= this.#raw.event_name(id));
    return sent !== undefined && name !== sent && (name === "*" || name.endsWith(".*")) ? sent.normalize() : name;
  }

  #emit(effect: number, offset: number): Emit {
    if (!this.#emits[effect]) {
      const blank = this.#raw.blank_emit(effect) as Emit;
      this.#emits[effect] = [blank.name, Object.entries(blank.data)];
    }
    const [name, fields] = this.#emits[effect];
    const data: Record<string, Scalar> = {};
    if (fields.length > 0) {
      let at = this.#raw.fields_address() / Float64Array.BYTES_PER_ELEMENT + offset;
      if (this.#numbers.length === 0) this.#numbers = new Float64Array(this.#memory.buffer);
      for (const [field, blank] of fields) {
        const value = this.#numbers[at++] as number;
        data[field] = blank === false ? value !== 0 : value;
      }
    }
    return { type: "emit", name, data };
  }
}
