import { batch, computed, effect, signal, untracked, type ReadonlySignal } from "@preact/signals";
import type { Explanation, Payload, Scalar, Stop, World } from "stateyard/world/slim";
import type { Session } from "../../model/session.ts";
import { STEPS_PER_SECOND } from "../../model/time.ts";
import { Breakpoints } from "./breakpoints.ts";
import type { Flicker } from "./flicker.ts";
import type { Journal } from "./journal.ts";
import type { Probe, Watched } from "./probe.ts";
import { Recording } from "./recording.ts";

/** A long seek is spread over frames, so that the page stays alive and a newer one can replace it. */
const SEEK_SLICE_MS = 24;

/** While the scene can't keep up, the panels are drawn for only one in this many read-outs. */
const BUSY_READOUTS = 5;

const debuggers = new WeakMap<Session, Debugger>();

/** The session's debugger. It records from the first time that this is called. */
export function debuggerOf(session: Session): Debugger {
  if (!debuggers.has(session)) debuggers.set(session, new Debugger(session));
  return debuggers.get(session)!;
}

/** Joins a recording to the page: the followed agent, rewinding and breakpoints. */
export class Debugger implements Probe {
  readonly revision: ReadonlySignal<number>;
  readonly breakpoints: Breakpoints;
  /** By machine: the flicker last seen since the scene was edited. */
  readonly flickers = signal<ReadonlyMap<string, Flicker>>(new Map());
  readonly flicker = computed(() => this.flickers.value.get(this.#session.machineName.value) ?? null);
  /** The step that a seek is on its way to. */
  readonly seeking = signal<number | null>(null);
  /** The breakpoint that it is paused at. */
  readonly stop = signal<Stop | null>(null);
  recording!: Recording;

  readonly #session: Session;
  #world!: World;
  #seekFrame: number | undefined;

  constructor(session: Session) {
    const { simulation } = session;
    this.#session = session;
    const { revision, slowed } = simulation;
    this.revision = computed(() => revision.value - (slowed.value ? revision.value % BUSY_READOUTS : 0));
    this.breakpoints = new Breakpoints(() => session.machineName.value);
    // One effect, so that a new world is always adopted before the old one, by then disposed, could be used.
    effect(() => {
      const world = simulation.world.value;
      void [simulation.followed.value, this.breakpoints.all.value, this.seeking.value];
      untracked(() => {
        if (world !== this.#world) this.#adopt(world);
        this.#arm();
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

  get journal(): Journal {
    return this.recording.journals.followed;
  }

  watched(): Watched | null {
    const world = this.#world;
    if (world.followed === null) return null;
    const { id, done, vars, machine } = world.agent(world.followed);
    return { id, done, vars, time: world.time, rows: world.scene.machines[machine]?.transitions ?? [] };
  }

  explain(event?: string): Explanation {
    return this.#world.explain(this.#world.followed!, event);
  }

  set(name: string, value: Scalar): void {
    this.#session.simulation.input({ type: "set", agent: this.#world.followed!, name, value });
  }

  send(event: string, payload: Payload): boolean {
    let fired = false;
    this.#session.simulation.run((world) => (fired = world.send(world.followed, event, payload)));
    return fired;
  }

  goTo(time: number, agent?: number): void {
    if (agent !== undefined && this.#world.has(agent)) this.#world.follow(agent);
    this.seek(Math.round(time * STEPS_PER_SECOND));
  }

  /** Pauses, and goes to a recorded step. */
  seek(step: number): void {
    const { start, end } = this.recording.recorder;
    batch(() => {
      this.#session.simulation.playing.value = false;
      this.stop.value = null;
      this.seeking.value = Math.min(Math.max(step, start), end);
    });
    if (this.#seekFrame === undefined) this.#seekFurther();
  }

  /** Removes the breakpoint that it is paused at, and plays on. */
  dismissStop(): void {
    this.breakpoints.remove(this.stop.peek()!.breakpoint);
    this.#session.simulation.play();
  }

  /** Replays what is ahead under the table on show, in place of the older one that ran then. */
  applyPresentTable(): void {
    this.#session.simulation.input({ type: "update", scene: this.#session.document.good.peek() });
  }

  /** Makes this moment the present, and goes on from it with the table on show. */
  takeOver(): void {
    const isOld = this.recording.recorder.hasEditsAhead;
    this.recording.recorder.cut();
    if (isOld) this.applyPresentTable();
    this.#session.simulation.play();
    this.#session.simulation.sync();
  }

  #seekFurther(): void {
    const target = this.seeking.peek();
    this.#seekFrame = undefined;
    if (target === null) return;
    const late = performance.now() + SEEK_SLICE_MS;
    if (this.recording.recorder.seek(target, () => performance.now() > late)) this.seeking.value = null;
    this.#session.simulation.failure.value = [];
    this.#session.simulation.sync();
    this.#seekFrame = requestAnimationFrame(() => this.#seekFurther());
  }

  /** Only the breakpoints that the scene now running has a place for: in the past it may be an older one. A seek passes them all. */
  #arm(): void {
    this.#world.break_on(this.seeking.peek() === null ? this.breakpoints.within(this.#world.scene) : []);
  }

  #adopt(world: World): void {
    this.#world = world;
    this.recording = new Recording(world);
    this.seeking.value = this.stop.value = null;
    this.breakpoints.all.value = [];
    this.flickers.value = new Map();
    this.#session.simulation.replaying.value = false;
    this.recording.flickered.on(({ machine, ...flicker }) => {
      const known = this.flickers.peek().get(machine);
      if (known?.rows.join() !== flicker.rows.join())
        this.flickers.value = new Map(this.flickers.peek()).set(machine, flicker);
    });
    let edited = world.scene;
    world.on_step(() => this.#noteStop());
    world.on_input((input) => {
      if (input.type === "update" && !this.recording.recorder.isFeeding) {
        this.breakpoints.follow(edited, world.scene, input.renames);
        edited = world.scene;
        this.flickers.value = new Map();
      } else if (input.type === "update") {
        this.#arm();
      } else if (input.type === "reset" && JSON.stringify(world.scene) !== JSON.stringify(edited)) {
        // It was reset in the past, where an older scene ran.
        world.update(edited);
        world.reset(input.options);
      }
      // A mouse on its way across the canvas must not take the notice away.
      if (world.stopped || input.type === "reset") this.#noteStop();
    });
  }

  #noteStop(): void {
    const { stopped } = this.#world;
    if (stopped && this.#world.has(stopped.agent)) this.#world.follow(stopped.agent);
    this.stop.value = stopped;
  }
}
