import type { ReadonlySignal } from "@preact/signals";
import type { Definition, Explanation, Row } from "stateyard/world/slim";
import type { Flicker } from "./flicker.ts";
import type { PageSource, Values } from "./journal.ts";

/** A state or a row of the machine on show. */
export type Place = { state: string } | { row: number };

export interface BreakpointSwitches {
  has(place: Place): boolean;
  toggle(place: Place): void;
}

export interface Watched {
  id: number;
  /** Its machine has ended. */
  done: boolean;
  time: number;
  vars: Values;
  /** The senses that have no stand-in in a scene, with what each gives now. */
  senses?: Values;
  /** The machine that it is running, which in the past may be older than the one on show. */
  definition: Definition;
  rows: readonly Row[];
}

/** One agent as the panels see it, whether it lives in a scene or in someone's game. */
export interface Probe {
  /** Read it to render again when the agent changes. */
  readonly revision: ReadonlySignal<number>;
  readonly journal: PageSource;
  /** Seen in the machine on show since it was last edited. */
  readonly flicker: ReadonlySignal<Flicker | null>;
  readonly breakpoints?: BreakpointSwitches;
  /** In a scene an agent can be typed, as its id. A game's agents can only be shown. */
  readonly hasAgentIds: boolean;
  /** Null when there is nobody to watch. */
  watched(): Watched | null;
  explain(event?: string): Explanation;
  set(name: string, value: unknown): void;
  setSense?(name: string, value: unknown): void;
  /** True if a row fired. */
  send(event: string, payload: Values): boolean;
  /** Where one of the watched agent's rows is in the table on show. Absent where the two are always the same. */
  rowOnShow?(row: number): number | undefined;
  /** Only where time can be turned back. */
  goTo?(time: number, agent?: number): void;
}
