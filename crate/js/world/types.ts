import type { Definition, Place, Renames } from "../types/definition.ts";
import type { Detail, Dropped, Explanation, Notice, Payload, Snapshot } from "../types/index.ts";
import type { Untyped } from "../types/names.ts";
import type { Point, Scene } from "./scene.ts";

export type * from "./scene.ts";

export interface StartOptions {
  /** In place of the scene's seed: any safe integer, such as `Date.now()`. */
  seed?: number;
  /** In place of groups' counts. The arena, with all that is in it, is scaled to keep the density. */
  counts?: Record<string, number>;
  /** Sets `counts` so that there are about this many agents, in the scene's proportions. Players stay as they are. */
  population?: number;
}

export interface WorldOptions extends StartOptions {
  /** Resume from here. If the scene has changed since, `update`'s rules apply. */
  snapshot?: Snapshot | Uint8Array;
  /** Hears every agent, from start-up on. */
  listener?: WorldListener;
}

/** Old name to new name, so that running agents keep their states and values across an `update`. */
export interface SceneRenames {
  groups?: Record<string, string>;
  machines?: Record<string, string>;
  /** What was renamed inside each machine, under the machine's new name. */
  within?: Record<string, Renames>;
}

/** What a variable or a field holds in a world. Null is nobody, or nowhere. */
export type WorldValue = number | boolean | string | { agent: number } | Place | null;

/** An agent's id, or the name of a group or team, or null for everyone. */
export type Recipient = number | string | null;

/** Each way to change a world from outside, as plain data. The same inputs at the same `steps` give the same `hash()`. */
export type Input =
  | { type: "point"; at: Point | null }
  | { type: "steer"; direction: Point }
  | { type: "press"; control: number }
  | { type: "send"; to: Recipient; event: string; payload?: Payload }
  | { type: "set"; agent: number; name: string; value: WorldValue }
  | { type: "set_sense"; agent: number; name: string; value: WorldValue }
  | { type: "set_param"; owner: ParamOwner; name: string; value: number | boolean }
  | { type: "place"; agent: number; at: Point }
  | { type: "add"; group: string; at?: Point }
  | { type: "remove"; agent: number }
  | { type: "update"; scene: Scene; renames?: SceneRenames }
  | { type: "reset"; options?: StartOptions };

/** One group, or every group that runs a machine and has no value of its own for the param. */
export type ParamOwner = { group: string } | { machine: string };

/** A machine's notice, with who it happened to and the value of `steps` once that step was over. */
export type WorldNotice = (Notice | Dropped) &
  Partial<Detail> & { agent: number; group: string; machine: string; step: number };

export interface WorldListenOptions {
  /** Hearing the followed agent alone costs next to nothing. Default `all`. */
  agents?: "all" | "followed";
  /** Also hear the events that no row takes. */
  dropped?: boolean;
  /** Add `guard` and `payload`, as they were at that moment, to the followed agent's transitions and dropped events. */
  detail?: boolean;
}

export type WorldListener = (notice: WorldNotice, world: World) => void;

export interface AgentInfo {
  id: number;
  group: string;
  machine: string;
  position: Point;
  /** Degrees clockwise from east. */
  heading: number;
  /** The first active leaf. */
  state: string;
  leaves: string[];
  /** Every active state, at any depth. */
  active: string[];
  /** Its machine has ended. */
  done: boolean;
  /** Each is a `WorldValue`. */
  vars: Record<string, Untyped>;
  params: Record<string, number | boolean>;
  /** What each declared sense with no stand-in gives, until `set_sense` changes it. */
  senses: Record<string, WorldValue>;
  target: number | null;
  goal: Point;
  light: boolean;
  /** What it is saying now. */
  speech: string | null;
}

/** Stop when any agent of the machine, or just `agent`, enters the state, or fires the row (counted from 0). */
export type Breakpoint = { machine: string; agent?: number } & ({ state: string } | { row: number });

export interface Stop {
  breakpoint: Breakpoint;
  agent: number;
}

export interface Camera {
  /** The arena point in the middle of the canvas. */
  center: Point;
  /** 1 fits the whole arena. */
  zoom: number;
}

export interface DrawOptions {
  /** Default: as `prefers-color-scheme`. */
  theme?: "light" | "dark";
  /** No pulses or glow. Default: as `prefers-reduced-motion`. */
  reduced_motion?: boolean;
  /** Draw every route with its line and name, the pointer's too, as an editor needs. Default false. */
  routes?: boolean;
}

export interface FrameOptions {
  /** Simulated seconds for each real one. Default 1. */
  speed?: number;
  /** Milliseconds that the steps may take. One step is always allowed. Default 12. */
  budget?: number;
}

/** A running scene. Bad input throws a `StateyardError` and changes nothing. */
export interface World {
  /** The scene that is running: it follows `update` and `restore`. Treat it as read-only. */
  readonly scene: Scene;
  /** The arena's width and height, with `scale` applied. */
  readonly size: Point;
  /** What `counts` or `population` multiplied the scene's positions by; otherwise 1. */
  readonly scale: number;
  /** How many fixed steps of 1/60 s have been made. */
  readonly steps: number;
  /** `steps` in seconds. */
  readonly time: number;
  /** How many agents there are. */
  readonly population: number;

  /** Makes every step that `dt` seconds bring due, keeps the remainder, and returns how many it made. */
  tick(dt: number): number;
  /** `tick` for an animation frame: time that does not fit the budget is dropped, so it never spirals. */
  frame(dt: number, options?: FrameOptions): number;
  /** Makes exactly `count` steps (default 1), unless a breakpoint stops it, and returns how many it made. */
  step(count?: number): number;
  /** Whether recent calls of `frame` have had to drop time. It does not flicker. */
  readonly slowed: boolean;
  /** Calls back after every step. The callback may read and give inputs. Returns the function that removes it. */
  on_step(callback: (world: World) => void): () => void;

  /** Applies an input. Each method from here to `reset` is short for one. */
  input(input: Input): void;
  /** Calls back after every input that was accepted, whoever gave it. Returns the function that removes it. */
  on_input(callback: (input: Input, world: World) => void): () => void;
  /** Takes over `pointer` and puts it at an arena point. Null hands it back to its route. */
  point(at: Point | null): void;
  /** Takes over `pointer` and moves it this way until `[0, 0]` is given: for the arrow keys. */
  steer(direction: Point): void;
  /** Presses `scene.controls[control]`. */
  press(control: number): void;
  /** Delivers an event now. True if a row fired. */
  send(to: Recipient, event: string, payload?: Payload): boolean;
  /** Sets a variable of one agent, or a param of its group. */
  set(agent: number, name: string, value: WorldValue): void;
  /** Sets what a declared sense with no stand-in gives this agent from now on, whatever its arguments. */
  set_sense(agent: number, name: string, value: WorldValue): void;
  /** Lasts until the next `update` or `reset`. Far cheaper than `update`, so use it while a slider is dragged. */
  set_param(owner: ParamOwner, name: string, value: number | boolean): void;
  /** Puts an agent at a point, or as near as walls allow. */
  place(agent: number, at: Point): void;
  /** Adds an agent, by default at its group's start, and returns its id. */
  add(group: string, at?: Point): number;
  remove(agent: number): void;
  /**
   * Swaps the scene while it runs. Agents keep their places, and their states and values as in a machine's `update`.
   * A changed `count` adds or removes the difference. A changed `start`, `heading` or `seed` waits for `reset`.
   */
  update(scene: Scene | Definition | string, options?: { renames?: SceneRenames }): void;
  /** Starts the current scene again at step 0, by default with the last options. Listeners and breakpoints stay. */
  reset(options?: StartOptions): void;

  /** The index in `scene.controls` of the first control that a `KeyboardEvent.code` presses, or null. */
  control_for_key(code: string): number | null;
  /** Every control that has this key, in order. The page presses them all. */
  controls_for_key(code: string): number[];
  /** Where `pointer` is. */
  readonly pointer: Point;
  /** Whether someone has taken over from the scene's route and `auto` controls. */
  readonly taken_over: boolean;

  /** Whether there is an agent with this id. The id of one that has gone may be handed out again. */
  has(agent: number): boolean;
  /** Ids in rising order: of everyone, of a group, or of those in a group that are in a state. */
  agents(group?: string, state?: string): number[];
  agent(agent: number): AgentInfo;
  /** The first active leaf. */
  state(agent: number): string;
  /** A variable or param, as a `WorldValue`. */
  get(agent: number, name: string): Untyped;
  /** As a machine's `explain`, with the senses' live values. Changes nothing. */
  explain(agent: number, event?: string, payload?: Payload): Explanation;
  /** `{group: {state: n}}`. Its cost does not grow with the number of agents. */
  counts(): Record<string, Record<string, number>>;
  /** How often each row has fired, over all groups that run the machine. */
  fire_counts(machine: string): number[];
  /** A machine's states in document order. */
  state_names(machine: string): string[];
  /** Each state's colour as `#rrggbb`, the same in both themes: what the canvas uses. */
  colors(machine: string): Record<string, string>;

  /** The agent whose ranges, path and target are drawn: 0 at the start, null once it has gone. Not part of `hash()`. */
  readonly followed: number | null;
  follow(agent: number | null): void;
  /** Hears notices after each step or input, before `on_step` and `on_input` are called. */
  subscribe(listener: WorldListener, options?: WorldListenOptions): () => void;
  /** Replaces the breakpoints. At one, `tick`, `frame` and `step` finish that step and return early. */
  break_on(breakpoints: readonly Breakpoint[]): void;
  /** The breakpoint that the last step or input met, if any. */
  readonly stopped: Stop | null;

  /** Sixteen hex digits that stand for the whole simulated state. They agree across platforms, but not across versions. */
  hash(): string;
  /** The whole state, the scene included, as plain data that survives `JSON.stringify`. */
  snapshot(): Snapshot;
  /** `snapshot` as bytes: smaller and faster. */
  save(): Uint8Array;
  /** Goes back to a snapshot in place, to the scene that it was taken of too. Listeners and the camera stay. */
  restore(snapshot: Snapshot | Uint8Array): void;

  /** Draws the present moment, between steps. Size the canvas with CSS: its pixels follow that and the screen's density. */
  draw(canvas: HTMLCanvasElement, options?: DrawOptions): void;
  camera: Camera;
  /** Drags the view by CSS pixels. */
  pan(dx: number, dy: number): void;
  /** Zooms about a canvas point, by default the middle. */
  zoom(factor: number, about?: Point): void;
  /** Shows the whole arena. */
  fit(): void;
  /** From CSS pixels, measured from the top left of the canvas last drawn, to arena units. */
  to_arena(point: Point): Point;
  to_screen(point: Point): Point;
  /** The agent nearest to an arena point, if its body is within `slack` arena units of it (default 0). */
  agent_at(point: Point, slack?: number): number | null;

  /** Safe to repeat. Later use throws. */
  dispose(): void;
}
