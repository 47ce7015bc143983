import type { Input, Scene, SceneRenames, World, WorldNotice } from "stateyard/world/slim";
import { Emitter } from "../../../editor/model/emitter.ts";
import { editLive } from "../../model/live-edit.ts";
import type { Interpreter } from "../../model/simulation.ts";
import { STEPS_PER_SECOND } from "../../model/time.ts";
import { Editions } from "./editions.ts";
import { FlickerWatch, type Flicker } from "../../../editor/explain/model/flicker.ts";
import { History } from "./history.ts";
import { Recorder } from "./recorder.ts";

/** Up to this many agents, all are watched, so that one has a band as soon as it is followed. */
const FEW = 64;

/** All that the debugger keeps about one world. It needs no page. */
export class Recording implements Interpreter {
  readonly editions: Editions;
  readonly recorder: Recorder;
  history = new History();
  /** The run as it went before the past was changed, and the step at which the two part. */
  before: { history: History; step: number } | null = null;
  readonly flickered = new Emitter<Flicker & { machine: string }>();

  readonly #world: World;
  readonly #flickers = new FlickerWatch();
  #watched: ReadonlySet<number> = new Set();
  /** Agents that may have changed state since their bands were brought up to date. */
  readonly #stale = new Set<number>();
  #audience: { agents: "all" | "followed"; stop: () => void } | undefined;

  /** `budget` is the recorder's. */
  constructor(world: World, budget?: number) {
    this.#world = world;
    this.editions = new Editions(world.scene);
    this.recorder = new Recorder(world, this.editions, budget);
    this.recorder.advanced.on(() => this.#note());
    this.recorder.branched.on((how) => this.#branch(how));
    this.recorder.restarted.on(() => this.#restart());
    world.on_input(({ type }) => {
      if (type === "update") this.#watchAfresh();
      if (type !== "point" && type !== "steer") this.#note();
    });
    this.#note();
  }

  /** Whether an older version of the scene is running than the last good one. */
  get isOld(): boolean {
    return this.recorder.edition !== this.editions.good;
  }

  update(scene: Scene, renames?: SceneRenames): void {
    const edition = (this.editions.shown.value = this.editions.of(scene, renames));
    const fromRunning = this.isOld ? this.recorder.edition.renamesTo(edition) : renames;
    this.recorder.updating.emit(edition);
    try {
      this.recorder.asEdit(() => editLive(this.#world, scene, fromRunning));
    } finally {
      // A refused version leaves the old one running.
      this.recorder.updating.emit(this.recorder.edition);
    }
  }

  /** Runs the last good version from this moment on. */
  catchUp(): void {
    const { good, shown } = this.editions;
    const typed = shown.peek();
    if (this.isOld) this.update(good.scene);
    shown.value = typed;
  }

  /** An input that the running version has no place for, such as the press of a newer control, brings in the good one. */
  input(input: Input): void {
    const translated =
      input.type === "reset" ? undefined : this.editions.good.inputIn(this.recorder.edition, input, this.#world);
    if (!translated) this.catchUp();
    this.#world.input(translated ?? input);
  }

  rowOnShow(machine: string, row: number): number | undefined {
    return this.recorder.edition.rowIn(this.editions.shown.value, machine, row);
  }

  /** Starts the band of an agent that has just been picked, without waiting for a step. */
  noteFollowed(): void {
    this.#note();
  }

  #note(): void {
    const world = this.#world;
    if (world.steps < this.recorder.known) return;
    this.#callRoll();
    for (const agent of this.#stale) {
      const leaves = !world.has(agent) ? null : this.#watched.has(agent) ? world.agent(agent).leaves : [];
      this.history.noteStay(agent, world.steps, leaves);
      if (!leaves) this.#flickers.forget(agent);
    }
    this.#stale.clear();
    this.history.noteStep(world);
  }

  /** An agent that is added or removed makes no notice. */
  #callRoll(): void {
    const world = this.#world;
    const agents = world.population <= FEW ? "all" : "followed";
    const watched = new Set(agents === "all" ? world.agents() : world.followed === null ? [] : [world.followed]);
    for (const agent of [...watched, ...this.#watched]) {
      if (!this.#watched.has(agent) || !watched.has(agent)) this.#stale.add(agent);
    }
    this.#watched = watched;
    if (agents === this.#audience?.agents) return;
    this.#audience?.stop();
    this.#audience = { agents, stop: world.subscribe((notice) => this.#hear(notice), { agents }) };
  }

  #hear(notice: WorldNotice): void {
    if (notice.step < this.recorder.known) return;
    if (notice.type === "enter") this.#stale.add(notice.agent);
    // A warning is about the table on show.
    if (this.isOld) return;
    const rows = this.#world.scene.machines[notice.machine]?.transitions ?? [];
    const flicker = this.#flickers.hear(notice, notice.agent, notice.step / STEPS_PER_SECOND, rows);
    if (flicker) this.flickered.emit({ ...flicker, machine: notice.machine });
  }

  #branch(how: "changed" | "cut"): void {
    const step = this.#world.steps;
    // A second change, made before the first has played out, is still compared with the original run.
    if (how === "cut") this.before = null;
    else if (!this.before || this.history.end >= this.before.history.end) this.before = { history: this.history, step };
    else this.before.step = Math.min(this.before.step, step);
    this.history = this.history.until(step);
    this.#watchAfresh();
  }

  #restart(): void {
    this.history = new History();
    this.before = null;
    this.#watchAfresh();
  }

  #watchAfresh(): void {
    this.#flickers.clear();
    this.#watched = new Set();
    for (const agent of this.history.bands.keys()) this.#stale.add(agent);
  }
}
