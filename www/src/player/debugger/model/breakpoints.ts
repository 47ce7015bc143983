import { signal, type ReadonlySignal } from "@preact/signals";
import type { Breakpoint } from "stateyard/world/slim";
import type { BreakpointSwitches, Place } from "../../../editor/explain/model/probe.ts";
import { getIn } from "../../../editor/model/path.ts";
import { steady } from "../../../editor/model/steady.ts";
import type { Edition } from "./edition.ts";

/** A breakpoint as it was set, with the version of the scene that it was set in. */
export interface SetBreakpoint {
  edition: Edition;
  breakpoint: Breakpoint;
}

/** Each stays on its state or row through every edit, and comes back with one whose deletion is undone. */
export class Breakpoints implements BreakpointSwitches {
  readonly all = signal<readonly SetBreakpoint[]>([]);

  readonly #machine: () => string;
  readonly #shown: () => Edition;
  readonly #onShow: ReadonlySignal<(Breakpoint | null)[]> = steady(() =>
    this.all.value.map((set) => this.onShow(set) ?? null),
  );

  constructor(machine: () => string, shown: () => Edition) {
    this.#machine = machine;
    this.#shown = shown;
  }

  has(place: Place): boolean {
    return this.#onShow.value.some((other) => this.#isAt(place, other));
  }

  toggle(place: Place): void {
    const breakpoint = { machine: this.#machine(), ...place };
    this.all.value = this.has(place)
      ? this.all.value.filter((set) => !this.#isAt(place, this.onShow(set)))
      : [...this.all.value, { edition: this.#shown(), breakpoint }];
  }

  remove(set: SetBreakpoint): void {
    this.all.value = this.all.value.filter((other) => other !== set);
  }

  /** Where it is in the editors, unless its place has been deleted. */
  onShow({ edition, breakpoint }: SetBreakpoint): Breakpoint | undefined {
    return edition.breakpointIn(this.#shown(), breakpoint);
  }

  /** What a world that runs this version must be given. One that the reader cannot see must not stop it. */
  for(running: Edition): [Breakpoint, SetBreakpoint][] {
    return this.all.peek().flatMap((set) => {
      const there = this.onShow(set) && set.edition.breakpointIn(running, set.breakpoint);
      return there ? [[there, set]] : [];
    });
  }

  #isAt(place: Place, other: Breakpoint | null | undefined): boolean {
    return (
      other?.machine === this.#machine().normalize() &&
      ("row" in place ? getIn(other, ["row"]) === place.row : getIn(other, ["state"]) === place.state.normalize())
    );
  }
}
