import { batch, effect, signal, type Signal } from "@preact/signals";
import type { Diagnostic, Input, Scene, SceneRenames, World, WorldNotice } from "stateyard/world/slim";
import { diagnosticsOf } from "../../editor/model/document.ts";
import { Emitter } from "../../editor/model/emitter.ts";
import { editLive } from "./live-edit.ts";
import { STEPS_PER_SECOND } from "./time.ts";

const READOUT_INTERVAL_MS = 100;

/** Stands between the page and a world that can be rewound, where an older scene may run than the one on show. */
export interface Interpreter {
  /** As `editLive`, with renames that lead from the last good version. */
  update(scene: Scene, renames?: SceneRenames): void;
  /** Gives an input that is meant for the last good version. */
  input(input: Input): void;
  /** Where a row of the running scene is in the one on show. */
  rowOnShow(machine: string, row: number): number | undefined;
}

/** An input that leads the player. */
type Lead = Extract<Input, { type: "point" | "steer" }>;

/** Drives a world from animation frames. While it is paused it asks for none. */
export class Simulation {
  /** Replaced when another scene is opened. Its `on_step` and `on_input` hear every step and input. */
  readonly world: Signal<World>;
  readonly playing = signal(true);
  /** Holds it still without pausing it: for an embed that is off screen. */
  readonly suspended = signal(false);
  /** The world is in its recorded past, which a mouse that merely crosses the canvas must not rewrite. */
  readonly replaying = signal(false);
  /** Simulated seconds for each real one. */
  readonly speed = signal(1);
  /** It cannot keep up, and runs slower than `speed`. */
  readonly slowed = signal(false);
  /** What stopped it, such as a limit that was hit. */
  readonly failure = signal<readonly Diagnostic[]>([]);
  readonly followed = signal<number | null>(null);
  /** The number of agents that it was reset with, in place of the scene's own. */
  readonly population = signal<number | undefined>(undefined);
  /** Read this to render again when the world changes: ten times a second while playing, at once while paused. */
  readonly revision = signal(0);
  /** The followed agent's notices. A transition's `row` is one of the table on show. */
  readonly noticed = new Emitter<WorldNotice>();
  /** After every frame, step and input. */
  readonly changed = new Emitter();
  /** Time to draw: at most once in a frame, and only if something changed. */
  readonly painting = new Emitter();

  /** The debugger sets it for each world. */
  interpreter: Interpreter | undefined;

  /** What the reader's keys and mouse are doing now, and whether the world has yet to be told. */
  #hand: { lead: Lead; isOwed: boolean } = { lead: { type: "point", at: null }, isOwed: false };
  #frame: number | undefined;
  #lastFrameAt: number | undefined;
  #lastReadoutAt = 0;
  #failedWhilePlaying = false;
  #isHurried = false;
  /** The seconds by which hurrying has put the world ahead of the clock. */
  #ahead = 0;
  readonly #stopWatching: () => void;

  constructor(world: World) {
    this.world = signal(world);
    this.#adopt(world);
    this.#stopWatching = effect(() => {
      if (this.playing.value && !this.suspended.value) this.repaint();
    });
  }

  /** Disposes of the present world and runs this one. */
  replace(world: World): void {
    const old = this.world.peek();
    batch(() => {
      this.world.value = world;
      this.recover();
      this.#adopt(world);
    });
    old.dispose();
  }

  play(): void {
    this.failure.value = [];
    this.playing.value = true;
  }

  pause(): void {
    this.playing.value = false;
    this.sync();
  }

  step(count = 1): void {
    this.playing.value = false;
    this.run((world) => world.step(count));
  }

  /** Carries on after a failure whose cause may be gone, if it was playing then. */
  recover(): void {
    if (this.failure.peek().length === 0) return;
    this.failure.value = [];
    if (this.#failedWhilePlaying) this.playing.value = true;
  }

  /** Has the next frame make a step even if none is quite due, as on a fast screen, so that it shows an edit obeyed. */
  hurry(): void {
    this.#isHurried = true;
  }

  reset(): void {
    this.recover();
    this.input({ type: "reset" });
  }

  /** Puts an edit to work, or throws and changes nothing. */
  update(scene: Scene, renames?: SceneRenames): void {
    if (this.interpreter) this.interpreter.update(scene, renames);
    else editLive(this.world.peek(), scene, renames);
  }

  /** Its controls and names are those of the last good version, even in the past. */
  input(input: Input): void {
    this.run((world) => (this.interpreter ?? world).input(input));
  }

  /** In the past the recording leads the player, so a key that is let go there takes effect back in the present. */
  lead(lead: Lead): void {
    const isOwed = this.replaying.peek();
    // A point is only good at the time: given later, it would send the player off to where the finger once was.
    this.#hand = { lead: lead.type === "point" && lead.at ? { type: "steer", direction: [0, 0] } : lead, isOwed };
    if (!isOwed) this.input(lead);
  }

  /** The recording has let go of the player, perhaps with a key down that the reader is not holding. */
  takeLead(): void {
    this.#hand.isOwed = this.world.peek().taken_over;
  }

  follow(agent: number | null): void {
    this.run((world) => world.follow(agent));
  }

  /** Does anything to the world and brings the page up to date. A refusal pauses it and shows as `failure`. */
  run(action: (world: World) => unknown): void {
    const world = this.world.peek();
    const before = world.stopped;
    const steps = world.steps;
    try {
      if (this.#hand.isOwed && !this.replaying.peek()) {
        this.#hand.isOwed = false;
        world.input(this.#hand.lead);
      }
      action(world);
      if (world.stopped && (world.steps > steps || !before)) this.playing.value = false;
    } catch (error) {
      this.#failedWhilePlaying = this.playing.peek();
      this.playing.value = false;
      this.failure.value = diagnosticsOf(error);
    }
    this.sync();
  }

  /** Brings the page up to date after the world was changed directly. */
  sync(): void {
    const world = this.world.peek();
    const running = this.#running();
    const now = performance.now();
    batch(() => {
      this.changed.emit();
      this.followed.value = world.followed;
      this.slowed.value = running && world.slowed;
      if (running && now - this.#lastReadoutAt < READOUT_INTERVAL_MS) return;
      this.#lastReadoutAt = now;
      this.revision.value = this.revision.peek() + 1;
    });
    this.repaint();
  }

  /** Asks for one more drawing, as a moved camera needs. */
  repaint(): void {
    this.#frame ??= requestAnimationFrame((now) => this.#onFrame(now));
  }

  dispose(): void {
    this.#stopWatching();
    if (this.#frame !== undefined) cancelAnimationFrame(this.#frame);
    this.world.peek().dispose();
  }

  #running(): boolean {
    return this.playing.peek() && !this.suspended.peek();
  }

  #adopt(world: World): void {
    world.subscribe((notice) => this.#tell(notice), { agents: "followed" });
    world.on_input((input) => {
      if (input.type === "reset" && input.options) this.population.value = input.options.population;
    });
    this.interpreter = this.population.value = undefined;
    this.#hand = { lead: { type: "point", at: null }, isOwed: false };
    this.#lastFrameAt = undefined;
    this.#lastReadoutAt = 0;
    this.sync();
  }

  #tell(notice: WorldNotice): void {
    if (notice.type !== "transition" || !this.interpreter) return this.noticed.emit(notice);
    const row = this.interpreter.rowOnShow(notice.machine, notice.row);
    if (row !== undefined) this.noticed.emit({ ...notice, row });
  }

  #onFrame(now: number): void {
    try {
      const passed = Math.max(0, now - (this.#lastFrameAt ?? now)) / 1000;
      const seconds = Math.max(passed - this.#ahead, this.#isHurried && this.#ahead === 0 ? 1 / STEPS_PER_SECOND : 0);
      this.#ahead = Math.max(0, seconds - (passed - this.#ahead));
      this.#isHurried = false;
      if (this.#running()) this.run((world) => world.frame(seconds, { speed: this.speed.peek() }));
      this.painting.emit();
    } finally {
      this.#frame = undefined;
      this.#lastFrameAt = this.#running() ? now : undefined;
      if (this.#running()) this.repaint();
    }
  }
}
