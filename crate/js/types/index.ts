import type { RowExplanation } from "./explanation.ts";
import type { Emit } from "./fields.ts";
import type { Untyped } from "./names.ts";

export type * from "./definition.ts";
export type * from "./explanation.ts";
export type { Diagnostic, Message, MessageArgument } from "../errors/error.ts";

export type { Emit, Payload } from "./fields.ts";

/** Something that happened. In a crowd it also has `agent`. */
export type Notice<State extends string = string, Emitted = Emit> =
  | { type: "exit"; state: State }
  | { type: "enter"; state: State }
  | {
      type: "transition";
      /** Counts from 0. */
      row: number;
      from: State | "*";
      /** A list only if the row names several states. */
      to: State | State[] | null;
      event: string | null;
    }
  | ({ type: "emit" } & Emitted);

/** An event that no row took. Only a listener that asks for them hears these. */
export interface Dropped {
  type: "dropped";
  event: string;
}

/** What the `detail` option adds to a transition or a dropped event: the values at that moment. */
export interface Detail {
  /** With only the parts that were reached. */
  guard: RowExplanation["guard"];
  /** Those fields of the event that the machine reads. */
  payload: Record<string, Untyped>;
}

export interface ListenOptions {
  /** In a crowd: hear this agent alone, so that the others record nothing. */
  agent?: number;
  /** Also hear the events that no row takes. */
  dropped?: boolean;
  /** Add `guard` and `payload` to notices. In a crowd it needs `agent`, and works for one agent at a time. */
  detail?: boolean;
}

/** A saved machine, crowd or world: plain data that survives `JSON.stringify`. */
export interface Snapshot {
  stateyard: "machine" | "crowd" | "world";
  format: number;
  data: string;
  /** The ids of the game's agents that it names, if it names any. */
  agents?: Record<string, string | number>;
}
