import { batch, effect, signal, type Signal } from "@preact/signals";
import type { Diagnostic, Input, World, WorldNotice } from "stateyard/world/slim";
import { diagnosticsOf } from "./document.ts";
import { Emitter } from "./emitter.ts";
import { STEPS_PER_SECOND } from "./time.ts";

const READOUT_INTERVAL_MS = 100;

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
  /** Read this to render again when the world changes: ten times a second while playing, at once while paused. */
  readonly revision = signal(0);
  /** The followed agent's notices. */
  readonly noticed = new Emitter<WorldNotice>();
  /** After every frame, step and input. */
  readonly changed = new Emitter();
  /** Time to draw: at most once in a frame, and only if something changed. */
  readonly painting = new Emitter();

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

  input(input: Input): void {
    if (this.replaying.peek() && (input.type === "point" || input.type === "steer")) return;
    this.run((world) => world.input(input));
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
    world.subscribe((notice) => this.noticed.emit(notice), { agents: "followed" });
    this.#lastFrameAt = undefined;
    this.#lastReadoutAt = 0;
    this.sync();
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
