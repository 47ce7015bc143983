/** A longer gap between frames is a hidden tab or a stall, and is not made up for. */
export const LONGEST_FRAME = 0.25;

/** Seconds over which the share is averaged. */
const MEMORY = 0.6;

/** Tells whether the simulation is keeping up with real time. */
export class Pace {
  slowed = false;
  /** Of the time that was asked for lately, how much was simulated. */
  #share = 1;

  record(seconds: number, share: number): void {
    this.#share += (share - this.#share) * (1 - Math.exp(-Math.min(seconds, LONGEST_FRAME) / MEMORY));
    // Two thresholds, so that it does not flicker.
    this.slowed = this.#share < (this.slowed ? 0.95 : 0.85);
  }
}
