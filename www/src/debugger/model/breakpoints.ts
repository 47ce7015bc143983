import { signal } from "@preact/signals";
import type { Breakpoint, Scene, SceneRenames } from "stateyard/world/slim";
import { rowsOf, statesOf } from "../../model/definition.ts";
import { getIn } from "../../model/path.ts";

/** A state or a row of the machine on show. */
export type Place = { state: string } | { row: number };

export class Breakpoints {
  readonly all = signal<readonly Breakpoint[]>([]);
  readonly #machine: () => string;

  constructor(machine: () => string) {
    this.#machine = machine;
  }

  has(place: Place): boolean {
    return this.all.value.some((other) => isSame(other, { machine: this.#machine(), ...place }));
  }

  toggle(place: Place): void {
    const breakpoint = { machine: this.#machine(), ...place };
    if (this.has(place)) this.remove(breakpoint);
    else this.all.value = [...this.all.value, breakpoint];
  }

  remove(breakpoint: Breakpoint): void {
    this.all.value = this.all.value.filter((other) => !isSame(other, breakpoint));
  }

  /** Those that have a place in this scene. */
  within(scene: Scene): Breakpoint[] {
    return this.all.peek().filter((breakpoint) => {
      const machine = scene.machines[breakpoint.machine];
      if (!machine) return false;
      if ("row" in breakpoint) return breakpoint.row < rowsOf(machine).length;
      return statesOf(machine).some(({ name }) => name === breakpoint.state);
    });
  }

  /** Keeps each one on its state or row through an edit. One on a row that was deleted goes with it. */
  follow(before: Scene, after: Scene, renames: SceneRenames | undefined): void {
    this.all.value = this.all.peek().flatMap((breakpoint): Breakpoint[] => {
      const machine = renamed(renames, ["machines"], breakpoint.machine);
      const [was, is] = [before.machines[breakpoint.machine], after.machines[machine]];
      if (!was || !is) return [];
      if ("state" in breakpoint) {
        return [{ machine, state: renamed(renames, ["within", machine, "states"], breakpoint.state) }];
      }
      const [old, rows] = [rowsOf(was), rowsOf(is)];
      const text = JSON.stringify(old[breakpoint.row]);
      const isIt = (row: unknown): boolean => JSON.stringify(row) === text;
      const moved = isIt(rows[breakpoint.row]) ? breakpoint.row : rows.findIndex(isIt);
      const row = moved < 0 && rows.length === old.length ? breakpoint.row : moved;
      return row < 0 ? [] : [{ machine, row }];
    });
  }
}

function isSame(a: Breakpoint, b: Breakpoint): boolean {
  return ["machine", "state", "row"].every((key) => getIn(a, [key]) === getIn(b, [key]));
}

function renamed(renames: SceneRenames | undefined, path: string[], name: string): string {
  return (getIn(renames, [...path, name]) as string | undefined) ?? name;
}
