import type { Input, World } from "stateyard/world/slim";
import { Emitter } from "../../../editor/model/emitter.ts";
import { STEPS_PER_SECOND } from "../../model/time.ts";
import type { Edition } from "./edition.ts";
import type { Editions } from "./editions.ts";
import { Keyframes, momentOf } from "./keyframes.ts";
import { ignoringRefusal, type Passage } from "./replay.ts";

const KEYFRAME_STEPS = 4 * STEPS_PER_SECOND;
const MEGABYTE = 1024 * 1024;

interface Entry {
  step: number;
  input: Input;
  bytes: number;
  /** It is part of an edit, so an edit that is made before it takes its place. */
  isEdit: boolean;
}

/** Records a world as keyframes and a log of inputs, so that it can be taken to any step since `start`. */
export class Recorder {
  /** The last step that was recorded. Before it, the world is in the past and is given the recorded inputs. */
  end = 0;
  /** The last step that has been run since the past was last changed. */
  known = 0;
  /** The `moment` up to which that holds. */
  knownMoment = 0;
  /** The version of the scene that is running. */
  edition: Edition;
  /** After every step and input, whether new or replayed, before anything else can happen. */
  readonly moved = new Emitter();
  /** The world is about to be given this version of the scene. */
  readonly updating = new Emitter<Edition>();
  /** After each step that has not been run before. */
  readonly advanced = new Emitter();
  /** The past was changed at this moment, or cut off here. It is heard while `known` is still the old run's. */
  readonly branched = new Emitter<"changed" | "cut">();
  /** The world was reset, and the recording starts over. */
  readonly restarted = new Emitter();

  readonly #world: World;
  readonly #editions: Editions;
  readonly #budget: number;
  readonly #keyframes = new Keyframes();
  #log: Entry[] = [];
  #logBytes = 0;
  /** How many entries have been dropped from the front of the log. */
  #forgotten = 0;
  /** How many entries of the log the world has had. */
  #given = 0;
  #isFeeding = false;
  #isEditing = false;
  #savedAt = 0;

  /** `budget` is in bytes, for keyframes and inputs together. */
  constructor(world: World, editions: Editions, budget = 64 * MEGABYTE) {
    this.#world = world;
    this.#editions = editions;
    this.edition = editions.good;
    this.#budget = budget;
    this.#restart();
    world.on_step(() => this.#onStep());
    world.on_input((input) => (this.#isFeeding ? this.#onFed(input) : this.#onInput(input)));
  }

  /** The earliest step that can be gone back to. With a world too large to save, that is `end`. */
  get start(): number {
    return this.#keyframes.first?.step ?? this.end;
  }

  get isInPast(): boolean {
    return this.#world.steps < this.end;
  }

  /** How many steps and inputs the world has had: a clock that tells apart what happens at one step. */
  get moment(): number {
    return this.#world.steps + this.#forgotten + this.#given;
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
      // It would go on following an id that is free now, and so a later agent whose start it has not heard.
      world.follow(world.followed);
      this.edition = keyframe.edition;
      this.#given = keyframe.inputs - this.#forgotten;
      this.#feed();
    }
    while (world.steps < target) {
      ignoringRefusal(() => world.step());
      if (isLate()) break;
    }
    return world.steps >= target;
  }

  /** Forgets all that lies ahead, which makes this moment the present. */
  cut(): void {
    this.#branch("cut", []);
    this.end = this.#world.steps;
  }

  /** Takes all the inputs that `edit` gives for one edit. */
  asEdit(edit: () => void): void {
    this.#isEditing = true;
    try {
      edit();
    } finally {
      this.#isEditing = false;
    }
  }

  canReplay(moment: number): boolean {
    const first = this.#keyframes.first;
    return first !== undefined && (momentOf(first) === 0 || momentOf(first) < moment);
  }

  /** The stretch between two keyframes that holds a moment, cut down to the moments after `from` and up to `to`. */
  passageAt(moment: number, from: number, to: number): { passage: Passage; editionAt: (moment: number) => Edition } {
    const [before, next] = this.#keyframes.around(moment);
    const keyframe = before ?? next!;
    const start = momentOf(keyframe);
    const inputs = this.#log.slice(keyframe.inputs - this.#forgotten, next && next.inputs - this.#forgotten);
    const updates = inputs.flatMap(({ step, input }, at) =>
      input.type === "update" ? [{ moment: step + keyframe.inputs + at + 1, scene: input.scene }] : [],
    );
    const passage = {
      from: Math.max(from, start === 0 ? -1 : start),
      to: Math.min(to, next ? momentOf(next) : this.knownMoment),
      keyframe: { moment: start, bytes: keyframe.bytes },
      inputs,
    };
    const editionAt = (moment: number): Edition =>
      this.#editions.of((updates.findLast((update) => update.moment <= moment) ?? keyframe.edition).scene);
    return { passage, editionAt };
  }

  #restart(): void {
    this.#keyframes.keep(() => false);
    this.#log = [];
    this.#logBytes = this.#forgotten = this.#given = 0;
    this.end = this.known = this.#world.steps;
    this.knownMoment = this.moment;
    this.#save();
  }

  #move(): void {
    this.knownMoment = Math.max(this.knownMoment, this.moment);
    this.moved.emit();
  }

  #onStep(): void {
    this.#move();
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
      if (input.type === "update") this.updating.emit(this.#editions.of(input.scene));
      this.#isFeeding = true;
      ignoringRefusal(() => this.#world.input(input));
      // It was refused, but it still takes up a moment.
      if (this.#isFeeding) this.#onFed();
    }
  }

  #onFed(input?: Input): void {
    this.#isFeeding = false;
    if (input?.type === "update") this.edition = this.#editions.of(input.scene);
    this.#move();
  }

  #onInput(input: Input): void {
    if (input.type === "reset") {
      this.#restart();
      return this.restarted.emit();
    }
    const before = this.edition;
    if (input.type === "update") {
      this.edition = this.#editions.of(input.scene, input.renames);
      this.#editions.accept(this.edition);
      if (this.isInPast) this.#branch("changed", this.#aheadAfterEdit(before));
    } else if (this.isInPast && !this.#isEditing) {
      this.#branch("changed", this.#log.slice(this.#given));
    }
    const isEdit = this.#isEditing || input.type === "update" || input.type === "set_param";
    const entry = { step: this.#world.steps, input, bytes: sizeOf(input), isEdit };
    this.#log.splice(this.#given++, 0, entry);
    this.#logBytes += entry.bytes;
    this.#move();
    if (this.#logBytes > this.#budget / 4) this.#forgetOldest();
  }

  /** An edit is the whole scene as it now should be. So later edits go, and the other inputs are made to fit this one. */
  #aheadAfterEdit(edition: Edition): Entry[] {
    return this.#log.slice(this.#given).flatMap((entry) => {
      if (entry.input.type === "update") edition = this.#editions.of(entry.input.scene);
      const input = entry.isEdit ? undefined : edition.inputIn(this.edition, entry.input, this.#world);
      return input ? [{ ...entry, input }] : [];
    });
  }

  #branch(how: "changed" | "cut", ahead: Entry[]): void {
    const step = this.#world.steps;
    this.branched.emit(how);
    this.known = step;
    this.knownMoment = this.moment;
    this.#keyframes.keep((keyframe) => keyframe.step <= step);
    this.#savedAt = this.#keyframes.last?.step ?? step;
    this.#setLog([...this.#log.slice(0, this.#given), ...ahead]);
  }

  #save(): void {
    this.#savedAt = this.#world.steps;
    const inputs = this.#forgotten + this.#given;
    const keyframe = { step: this.#savedAt, inputs, edition: this.edition, bytes: this.#world.save() };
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

/** On the high side: what a JavaScript engine takes for an entry and its objects. */
function sizeOf(input: Input): number {
  return 200 + (input.type === "update" ? 4 * JSON.stringify(input).length : 0);
}
