import type { Edition } from "./edition.ts";

export interface Keyframe {
  step: number;
  /** How many entries of the input log it already holds. */
  inputs: number;
  edition: Edition;
  bytes: Uint8Array;
}

export function momentOf({ step, inputs }: Keyframe): number {
  return step + inputs;
}

/** However small they are, more than this would not make a seek feel any faster. */
const MOST = 128;

/** Saved worlds in order of step. When there are too many they are thinned, and stay closest together near the end. */
export class Keyframes {
  #all: Keyframe[] = [];

  get first(): Keyframe | undefined {
    return this.#all[0];
  }

  get last(): Keyframe | undefined {
    return this.#all.at(-1);
  }

  get bytes(): number {
    return this.#all.reduce((sum, { bytes }) => sum + bytes.length, 0);
  }

  /** The latest one at or before `step`. */
  before(step: number): Keyframe | undefined {
    return this.#all.findLast((keyframe) => keyframe.step <= step);
  }

  /** The last one before a moment, and the next after that one. */
  around(moment: number): [Keyframe | undefined, Keyframe | undefined] {
    const at = this.#all.findLastIndex((keyframe) => momentOf(keyframe) < moment);
    return [this.#all[at], this.#all[at + 1]];
  }

  add(keyframe: Keyframe, budget: number): void {
    this.#all.push(keyframe);
    while (this.#all.length > MOST || this.bytes > budget) this.#all.splice(this.#leastMissed(), 1);
  }

  keep(test: (keyframe: Keyframe) => boolean): void {
    this.#all = this.#all.filter(test);
  }

  /** The one that leaves the smallest gap for its age. The first goes only when there is no other choice. */
  #leastMissed(): number {
    const steps = this.#all.map(({ step }) => step);
    const now = steps.at(-1)!;
    const costs = steps.slice(1, -1).map((step, at) => (steps[at + 2]! - steps[at]!) / Math.sqrt(now - step + 1));
    return costs.indexOf(Math.min(...costs)) + 1;
  }
}
