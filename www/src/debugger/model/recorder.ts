import type { Input, World } from "stateyard/world/slim";
import { diagnosticsOf } from "../../model/document.ts";
import { Emitter } from "../../model/emitter.ts";
import { STEPS_PER_SECOND } from "../../model/time.ts";
import { Keyframes } from "./keyframes.ts";

const KEYFRAME_STEPS = 4 * STEPS_PER_SECOND;
const MEGABYTE = 1024 * 1024;

interface Entry {
  step: number;
  input: Input;
  bytes: number;
}

/** Records a world as keyframes and a log of inputs, so that it can be taken to any step since `start`. */
export class Recorder {
  /** The last step that was recorded. Before it, the world is in the past and is given the recorded inputs. */
  end = 0;
  /** The last step that has been run since the past was last changed. */
  known = 0;
  /** After each step that has not been run before. */
  readonly advanced = new Emitter();
  /** The past was changed at this moment, or cut off here. It is heard while `known` is still the old run's. */
  readonly branched = new Emitter<"changed" | "cut">();
  /** The world was reset, and the recording starts over. */
  readonly restarted = new Emitter();

  readonly #world: World;
  readonly #budget: number;
  readonly #keyframes = new Keyframes();
  #log: Entry[] = [];
  #logBytes = 0;
  /** How many entries have been dropped from the front of the log. */
  #forgotten = 0;
  /** How many entries of the log the world has had. */
  #given = 0;
  #isFeeding = false;
  #savedAt = 0;

  /** `budget` is in bytes, for keyframes and inputs together. */
  constructor(world: World, budget = 64 * MEGABYTE) {
    this.#world = world;
    this.#budget = budget;
    this.#restart();
    world.on_step(() => this.#onStep());
    world.on_input((input) => this.#isFeeding || this.#onInput(input));
  }

  /** The earliest step that can be gone back to. With a world too large to save, that is `end`. */
  get start(): number {
    return this.#keyframes.first?.step ?? this.end;
  }

  get isInPast(): boolean {
    return this.#world.steps < this.end;
  }

  /** Whether the world is being given an input from the log. */
  get isFeeding(): boolean {
    return this.#isFeeding;
  }

  /** Whether the scene is edited later on in the recording. */
  get hasEditsAhead(): boolean {
    return this.#log.findLastIndex(({ input }) => input.type === "update") >= this.#given;
  }

  get bytes(): number {
    return this.#keyframes.bytes + this.#logBytes;
  }

  /** Goes to a step, or as far toward it as it can until `isLate`. Returns whether it has arrived. */
  seek(step: number, isLate: () => boolean = () => false): boolean {
    const world = this.#world;
    const target = Math.min(Math.max(step, this.start), this.end);
    const keyframe = this.#keyframes.before(target);
    if (keyframe && (target < world.steps || keyframe.step > world.steps)) {
      world.restore(keyframe.bytes);
      this.#given = keyframe.inputs - this.#forgotten;
      this.#feed();
    }
    while (world.steps < target) {
      // A step that hits a limit is still made, as it was the first time.
      ignoringRefusal(() => world.step());
      if (isLate()) break;
    }
    return world.steps >= target;
  }

  /** Forgets all that lies ahead, which makes this moment the present. */
  cut(): void {
    this.#branch("cut", () => false);
    this.end = this.#world.steps;
  }

  #restart(): void {
    this.#keyframes.keep(() => false);
    this.#log = [];
    this.#logBytes = this.#forgotten = this.#given = 0;
    this.end = this.known = this.#world.steps;
    this.#save();
  }

  #onStep(): void {
    const step = this.#world.steps;
    const isNew = step > this.known;
    if (isNew) {
      this.known = step;
      this.end = Math.max(this.end, step);
      if (step - this.#savedAt >= KEYFRAME_STEPS) this.#save();
    }
    this.#feed();
    if (isNew) this.advanced.emit();
  }

  #feed(): void {
    while (this.#log[this.#given]?.step === this.#world.steps) {
      const { input } = this.#log[this.#given++]!;
      this.#isFeeding = true;
      try {
        // In a changed past, an input may be for an agent or a name that is no longer there.
        ignoringRefusal(() => this.#world.input(input));
      } finally {
        this.#isFeeding = false;
      }
    }
  }

  #onInput(input: Input): void {
    if (input.type === "reset") {
      this.#restart();
      return this.restarted.emit();
    }
    // An edit is the whole scene as it now should be, so later edits must not undo it.
    if (this.isInPast) this.#branch("changed", (later) => input.type !== "update" || !isEdit(later));
    const entry = { step: this.#world.steps, input, bytes: sizeOf(input) };
    this.#log.splice(this.#given++, 0, entry);
    this.#logBytes += entry.bytes;
    if (this.#logBytes > this.#budget / 4) this.#forgetOldest();
  }

  #branch(how: "changed" | "cut", keeps: (later: Input) => boolean): void {
    const step = this.#world.steps;
    this.branched.emit(how);
    this.known = step;
    this.#keyframes.keep((keyframe) => keyframe.step <= step);
    this.#savedAt = this.#keyframes.last?.step ?? step;
    this.#setLog(this.#log.filter(({ input }, at) => at < this.#given || keeps(input)));
  }

  #save(): void {
    this.#savedAt = this.#world.steps;
    const keyframe = { step: this.#savedAt, inputs: this.#forgotten + this.#given, bytes: this.#world.save() };
    this.#keyframes.add(keyframe, (this.#budget * 3) / 4);
  }

  /** Gives up the older half of the inputs that have been given, and the time in which they fell. */
  #forgetOldest(): void {
    const wanted = this.#forgotten + Math.ceil(this.#given / 2);
    this.#keyframes.keep(({ inputs }) => inputs >= wanted);
    if (!this.#keyframes.first) this.#save();
    const count = (this.#keyframes.first?.inputs ?? wanted) - this.#forgotten;
    this.#forgotten += count;
    this.#given -= count;
    this.#setLog(this.#log.slice(count));
  }

  #setLog(log: Entry[]): void {
    this.#log = log;
    this.#logBytes = log.reduce((sum, { bytes }) => sum + bytes, 0);
  }
}

function isEdit({ type }: Input): boolean {
  return type === "update" || type === "set_param";
}

/** On the high side: what a JavaScript engine takes for an entry and its objects. */
function sizeOf(input: Input): number {
  return 200 + (input.type === "update" ? 4 * JSON.stringify(input).length : 0);
}

function ignoringRefusal(action: () => unknown): void {
  try {
    action();
  } catch (error) {
    diagnosticsOf(error);
  }
}
