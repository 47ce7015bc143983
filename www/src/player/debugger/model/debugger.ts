import { batch, computed, effect, signal, untracked, type ReadonlySignal } from "@preact/signals";
import type { Breakpoint, Explanation, World, WorldValue } from "stateyard/world/slim";
import type { Session } from "../../model/session.ts";
import { STEPS_PER_SECOND } from "../../model/time.ts";
import { Breakpoints, type SetBreakpoint } from "./breakpoints.ts";
import type { Edition } from "./edition.ts";
import type { Flicker } from "../../../editor/explain/model/flicker.ts";
import type { Values } from "../../../editor/explain/model/journal.ts";
import { Logbook } from "./logbook.ts";
import type { Probe, Watched } from "../../../editor/explain/model/probe.ts";
import { Recording } from "./recording.ts";
import type { Replayer } from "./replay.ts";

/** A long seek is spread over frames, so that the page stays alive and a newer one can replace it. */
const SEEK_SLICE_MS = 24;

/** While the scene can't keep up, the panels are drawn for only one in this many read-outs. */
const BUSY_READOUTS = 5;

const debuggers = new WeakMap<Session, Debugger>();

/** An embed has no Log, and so is spared the worker that replays for it. */
const NO_REPLAY: Replayer = () => Promise.reject(new Error("This page cannot replay"));

/** The session's debugger. It records from the first time that this is called, and keeps that call's `replayer`. */
export function debuggerOf(session: Session, replayer = NO_REPLAY): Debugger {
  if (!debuggers.has(session)) debuggers.set(session, new Debugger(session, replayer));
  return debuggers.get(session)!;
}

/** Joins a recording to the page: the followed agent, rewinding and breakpoints. */
export class Debugger implements Probe {
  readonly revision: ReadonlySignal<number>;
  readonly hasAgentIds = true;
  readonly breakpoints: Breakpoints;
  /** By machine: the flicker last seen since the scene was edited or reset. */
  readonly flickers = signal<ReadonlyMap<string, Flicker>>(new Map());
  readonly flicker = computed(() => this.flickers.value.get(this.#session.machineName.value) ?? null);
  /** The step that a seek is on its way to. */
  readonly seeking = signal<number | null>(null);
  /** The breakpoint that it is paused at. */
  readonly stop = signal<{ agent: number; at: SetBreakpoint } | null>(null);
  recording!: Recording;
  journal!: Logbook;

  readonly #session: Session;
  readonly #replayer: Replayer;
  #world!: World;
  #seekFrame: number | undefined;
  /** Who was followed when the seek began. Its way may lead through a time when that agent is not there. */
  #seekFollowing: number | null = null;
  /** What the world has been given, and what each was set as. */
  readonly #armed = new WeakMap<Breakpoint, SetBreakpoint>();

  constructor(session: Session, replayer: Replayer) {
    const { simulation } = session;
    this.#session = session;
    this.#replayer = replayer;
    const { revision, slowed } = simulation;
    this.revision = computed(() => revision.value - (slowed.value ? revision.value % BUSY_READOUTS : 0));
    this.breakpoints = new Breakpoints(
      () => session.machineName.value,
      () => this.recording.editions.shown.value,
    );
    // One effect, so that a new world is always adopted before the old one, by then disposed, could be used.
    effect(() => {
      const world = simulation.world.value;
      void [simulation.followed.value, this.breakpoints.all.value, this.seeking.value];
      untracked(() => {
        if (world !== this.#world) this.#adopt(world);
        this.#arm(this.recording.recorder.edition);
        this.recording.noteFollowed();
      });
    });
    effect(() => {
      if (simulation.playing.value) this.seeking.value = this.stop.value = null;
    });
    simulation.changed.on(() => {
      simulation.replaying.value = this.#world === simulation.world.peek() && this.recording.recorder.isInPast;
    });
  }

  watched(): Watched | null {
    const world = this.#world;
    if (world.followed === null) return null;
    const { id, done, vars, senses, machine } = world.agent(world.followed);
    const definition = world.scene.machines[machine] ?? {};
    return { id, done, vars, senses, time: world.time, definition, rows: definition.transitions ?? [] };
  }

  rowOnShow(row: number): number | undefined {
    return this.recording.rowOnShow(this.#world.agent(this.#world.followed!).machine, row);
  }

  explain(event?: string): Explanation {
    return this.#world.explain(this.#world.followed!, event);
  }

  set(name: string, value: unknown): void {
    this.#session.simulation.run((world) => world.set(world.followed!, name, value as WorldValue));
  }

  setSense(name: string, value: unknown): void {
    this.#session.simulation.run((world) => world.set_sense(world.followed!, name, value as WorldValue));
  }

  send(event: string, payload: Values): boolean {
    let fired = false;
    this.#session.simulation.run((world) => (fired = world.send(world.followed, event, payload)));
    return fired;
  }

  goTo(time: number, agent?: number): void {
    this.seek(Math.round(time * STEPS_PER_SECOND), agent);
  }

  /** Pauses, and goes to a recorded step. */
  seek(step: number, agent?: number): void {
    const { start, end } = this.recording.recorder;
    this.#seekFollowing = agent ?? (this.seeking.peek() === null ? this.#world.followed : this.#seekFollowing);
    batch(() => {
      this.#session.simulation.playing.value = false;
      this.stop.value = null;
      this.seeking.value = Math.min(Math.max(step, start), end);
    });
    if (this.#seekFrame === undefined) this.#seekFurther();
  }

  /** Removes the breakpoint that it is paused at, and plays on. */
  dismissStop(): void {
    this.breakpoints.remove(this.stop.peek()!.at);
    this.#session.simulation.play();
  }

  /** Replays what is ahead under the table on show, in place of the older one that ran then. */
  applyPresentTable(): void {
    this.#session.simulation.run(() => this.recording.catchUp());
  }

  /** Makes this moment the present, and goes on from it with the table on show. */
  takeOver(): void {
    const { simulation } = this.#session;
    this.recording.recorder.cut();
    simulation.takeLead();
    simulation.play();
    this.applyPresentTable();
  }

  #seekFurther(): void {
    const target = this.seeking.peek();
    this.#seekFrame = undefined;
    if (target === null) return;
    const late = performance.now() + SEEK_SLICE_MS;
    if (this.recording.recorder.seek(target, () => performance.now() > late)) this.seeking.value = null;
    if (this.#seekFollowing !== null && this.#world.has(this.#seekFollowing)) this.#world.follow(this.#seekFollowing);
    this.#session.simulation.failure.value = [];
    this.#session.simulation.sync();
    this.#seekFrame = requestAnimationFrame(() => this.#seekFurther());
  }

  /** A seek passes all breakpoints. */
  #arm(running: Edition): void {
    const armed = this.seeking.peek() === null ? this.breakpoints.for(running) : [];
    for (const [breakpoint, set] of armed) this.#armed.set(breakpoint, set);
    this.#world.break_on(armed.map(([breakpoint]) => breakpoint));
  }

  #adopt(world: World): void {
    const { simulation, document } = this.#session;
    const recording = new Recording(world);
    const { recorder, editions } = recording;
    this.journal?.stopReplay();
    this.#world = world;
    this.recording = simulation.interpreter = recording;
    this.journal = new Logbook(world, recorder, editions, this.#replayer);
    editions.shown.value = editions.of(document.value.peek());
    this.seeking.value = this.stop.value = null;
    this.breakpoints.all.value = [];
    this.flickers.value = new Map();
    simulation.replaying.value = false;
    recording.flickered.on(({ machine, ...flicker }) => {
      const known = this.flickers.peek().get(machine);
      if (known?.rows.join() !== flicker.rows.join())
        this.flickers.value = new Map(this.flickers.peek()).set(machine, flicker);
    });
    let edited = editions.good;
    recorder.updating.on((edition) => this.#arm(edition));
    recorder.branched.on(() => this.#keepFlickers(({ time }) => time <= world.time));
    world.on_step(() => this.#noteStop());
    world.on_input(({ type }) => {
      if (type === "reset" || edited !== editions.good) this.#keepFlickers(() => false);
      edited = editions.good;
      if (type === "reset") this.seeking.value = null;
      // A mouse on its way across the canvas must not take the notice away.
      if (world.stopped || type === "reset") this.#noteStop();
    });
  }

  #keepFlickers(test: (flicker: Flicker) => boolean): void {
    const kept = new Map([...this.flickers.peek()].filter(([, flicker]) => test(flicker)));
    if (kept.size < this.flickers.peek().size) this.flickers.value = kept;
  }

  #noteStop(): void {
    const { stopped } = this.#world;
    const at = stopped && this.#armed.get(stopped.breakpoint);
    if (stopped && this.#world.has(stopped.agent)) this.#world.follow(stopped.agent);
    this.stop.value = at ? { agent: stopped.agent, at } : null;
  }
}
