import type { Untyped } from "./names.ts";

/** What happens to a row if the table is looked at now. */
export type Verdict =
  | "fires"
  /** Its guard is false. */
  | "guard"
  /** It would match, but row `by` wins. */
  | "beaten"
  /** Row `by` is already at its target, and this row would leave that. */
  | "held-off"
  /** Its target is active already. */
  | "already-there"
  /** Its timer is still running. */
  | "not-due"
  /** Its `after` has fired in this stay. */
  | "spent"
  /** It waits for an event, or for a tick when an event is being explained. */
  | "not-triggered";

/** One side of a comparison. */
export interface Side {
  text: string;
  /** A number, a boolean, a text, an agent or null. */
  value: Untyped;
}

/** One test in a guard, between its `and`s, `or`s and `not`s. */
export interface GuardPart {
  text: string;
  /** Start and end within the guard. */
  span: [number, number];
  value: boolean;
  /** False if `and` or `or` had its answer before this part. */
  reached: boolean;
  /** For a comparison: `distance(player)` is 34.2 on the left, and `notice` is 30 on the right. */
  left: Side | null;
  operator: string | null;
  right: Side | null;
  /** What each of the game's senses in it gave, if it calls any. */
  calls?: { name: string; text: string; value: Untyped }[];
  /** For a `held(condition, seconds)`: how long the condition has been true, and how long it must be. */
  held?: { elapsed: number; needed: number };
}

/** One row that applies now, because its `from` is active. */
export interface RowExplanation<State extends string = string> {
  /** Counts from 0. */
  row: number;
  from: State | "*";
  kind: "on" | "after" | "every" | "always" | "polled";
  fires: boolean;
  verdict: Verdict;
  /** The verdict as an English sentence, in which rows count from 1. */
  reason: string;
  /** The row that beats this one or holds it off. */
  by: number | null;
  guard: { text: string; value: boolean; parts: GuardPart[] } | null;
  /** In seconds. `remaining` is infinite for a timer that will never be due. */
  timer: { elapsed: number; remaining: number } | null;
}

/** In table order. */
export type Explanation<State extends string = string> = RowExplanation<State>[];
