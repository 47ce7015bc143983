import type { World, WorldNotice } from "stateyard/world/slim";
import { Emitter } from "../../model/emitter.ts";
import { STEPS_PER_SECOND } from "../../model/time.ts";
import { FlickerWatch, type Flicker } from "./flicker.ts";
import { History } from "./history.ts";
import { Journals } from "./journals.ts";
import { Recorder } from "./recorder.ts";

/** Up to this many agents, all are watched, so that one has a band as soon as it is followed. */
const FEW = 64;
/** An agent that is added or removed makes no notice, so every so many steps all are looked at. */
const ROLL_CALL_STEPS = 30;

/** All that the debugger keeps about one world. It needs no page. */
export class Recording {
  readonly recorder: Recorder;
  readonly journals: Journals;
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
    this.journals = new Journals(world);
    // Before the recorder's, which goes on to give the inputs of that step.
    world.on_step(() => this.journals.endStep());
    this.recorder = new Recorder(world, budget);
    this.recorder.advanced.on(() => this.#note(world.steps % ROLL_CALL_STEPS === 0));
    this.recorder.branched.on((how) => this.#branch(how));
    this.recorder.restarted.on(() => this.#restart());
    world.on_input(({ type }) => {
      this.journals.endInput(this.recorder.isFeeding);
      if (type === "update") this.#watchAfresh();
      if (type !== "point" && type !== "steer") this.#note(true);
    });
    this.#note(true);
  }

  /** Starts the band of an agent that has just been picked, without waiting for a step. */
  noteFollowed(): void {
    this.#note(true);
  }

  #note(everyone: boolean): void {
    const world = this.#world;
    if (world.steps < this.recorder.known) return;
    if (everyone || (world.followed !== null && !this.#watched.has(world.followed))) this.#callRoll();
    for (const agent of this.#stale) {
      const isWatched = this.#watched.has(agent) && world.has(agent);
      this.history.noteStay(agent, world.steps, isWatched ? world.agent(agent).leaves : []);
    }
    this.#stale.clear();
    this.history.noteStep(world);
  }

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
    this.journals.forgetAhead();
    this.#watchAfresh();
  }

  #restart(): void {
    this.history = new History();
    this.before = null;
    this.journals.clear();
    this.#watchAfresh();
  }

  #watchAfresh(): void {
    this.#flickers.clear();
    this.#watched = new Set();
    for (const agent of this.history.bands.keys()) this.#stale.add(agent);
  }
}
