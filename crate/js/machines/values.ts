/** Turns the game's values into the numbers that the engine stores, and back. */
import type { RawCrowd } from "#wasm/core";
import type { Term } from "../errors/refusal.ts";
import type { Place } from "../types/definition.ts";
import { Agents } from "./agents.ts";

/** The types of value, as the wasm numbers them. */
export const NUMBER = 0;
export const BOOLEAN = 1;
export const AGENT = 2;
export const PLACE = 3;
export const TEXT = 4;
export type Kind = 0 | 1 | 2 | 3 | 4;

/** By kind. */
export const WANTED = ["a_number", "a_boolean", "an_agent", "a_place", "a_text"] as const satisfies Term[];

/** Texts that are remembered in each direction, since one costs much more to pass than a number. */
const MOST_TEXTS = 1000;
const LONGEST_TEXT = 1000;

export function fits(kind: Kind, value: unknown): boolean {
  switch (kind) {
    case NUMBER:
      return typeof value === "number" && !Number.isNaN(value);
    case BOOLEAN:
      return typeof value === "boolean";
    case TEXT:
      return typeof value === "string";
    case AGENT:
      return !(value instanceof Promise);
    default:
      return value == null || (Number.isFinite((value as Place).x) && Number.isFinite((value as Place).y));
  }
}

/** The second cell of a value that fits. Only a place uses it. */
export function second_cell(kind: Kind, value: unknown): number {
  return kind === PLACE ? ((value as Place | null)?.y ?? NaN) : 0;
}

export class Values {
  readonly agents: Agents;
  #raw: RawCrowd;
  #texts = new Map<number, string>();
  /** Holds only texts that the engine was given since its last sweep, and so is sure to know. */
  #text_cells = new Map<string, number>();
  #sweeps = 0;

  constructor(raw: RawCrowd, memory: WebAssembly.Memory) {
    this.#raw = raw;
    this.agents = new Agents(raw, memory);
  }

  /** The first cell of a value that fits. */
  cell(kind: Kind, value: unknown): number {
    if (kind <= BOOLEAN) return +(value as number);
    if (kind === AGENT) return this.agents.cell(value);
    if (kind === PLACE) return (value as Place | null)?.x ?? NaN;
    return this.#text_cells.get(value as string) ?? this.#add_text(value as string);
  }

  /** `y` counts only for a place. */
  value(kind: Kind, x: number, y: number): unknown {
    if (kind === NUMBER) return x;
    if (kind === BOOLEAN) return x !== 0;
    if (kind === AGENT) return this.agents.value(x);
    if (kind === PLACE) return Number.isNaN(x) ? null : { x, y };
    return this.#texts.get(x) ?? this.#read_text(x);
  }

  #add_text(text: string): number {
    const cell = this.#raw.add_text(text);
    const sweeps = this.#raw.text_sweeps();
    if (sweeps !== this.#sweeps || this.#text_cells.size >= MOST_TEXTS) this.forget_texts();
    this.#sweeps = sweeps;
    if (text.length <= LONGEST_TEXT) this.#text_cells.set(text, cell);
    return cell;
  }

  #read_text(cell: number): string {
    const text = this.#raw.text(cell) as string;
    if (this.#texts.size >= MOST_TEXTS) this.#texts.clear();
    if (text.length <= LONGEST_TEXT) this.#texts.set(cell, text);
    return text;
  }

  /** For when the engine may have dropped the texts that no variable holds. */
  forget_texts(): void {
    this.#text_cells.clear();
  }

  /** Puts the game's own value in place of each `{agent: n}` in an explanation or a detail from the engine. */
  restore_agents<T>(data: T): T {
    if (typeof data !== "object" || data === null) return data;
    const members = data as Record<string, unknown>;
    for (const key in members) members[key] = this.#restore(members[key], key);
    return data;
  }

  #restore(data: unknown, key: string): unknown {
    const handle = (data as { agent?: unknown } | null)?.agent;
    // A payload may have a field of that name.
    return typeof handle === "number" && key !== "payload" ? this.agents.value(handle + 1) : this.restore_agents(data);
  }
}
