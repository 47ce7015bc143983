import type { Row } from "stateyard/world/slim";
import { namesOf, type StateEntry } from "../../model/definition.ts";
import { idOf, triggersOf, type Trigger } from "../cells.ts";

/** Finds the rows that belong in a cell of the matrix. */
export class Entries {
  readonly #byCell = new Map<string, number[]>();
  readonly #parents: Map<string, string | null>;

  constructor(rows: readonly Row[], states: readonly StateEntry[]) {
    this.#parents = new Map(states.map(({ name, parent }) => [name, parent]));
    rows.forEach((row, at) => {
      const cells = namesOf(row.from).flatMap((state) => triggersOf(row).map((trigger) => cellId(state, trigger)));
      for (const id of new Set(cells)) if (!this.#byCell.get(id)?.push(at)) this.#byCell.set(id, [at]);
    });
  }

  /** The rows that name this state and this trigger. */
  own(state: string, trigger: Trigger): number[] {
    return this.#byCell.get(cellId(state, trigger)) ?? [];
  }

  /** The rows of other cells that apply here too: from `*` or a state round this one, or on a pattern such as `a.*`. */
  inherited(state: string, trigger: Trigger): number[] {
    const states = new Set([state]);
    for (const name of states) states.add(this.#parents.get(name) ?? "*");
    const words = namesOf(trigger.on).flatMap((event) => event.split("."));
    const patterns = words.flatMap((_, at) => [`${words.slice(0, at + 1).join(".")}.*`, "*"]);
    const triggers = [trigger, ...patterns.map((on) => ({ on }))];
    const own = this.own(state, trigger);
    const all = [...states].flatMap((name) => triggers.flatMap((each) => this.own(name, each)));
    return [...new Set(all)].filter((row) => !own.includes(row)).sort((a, b) => a - b);
  }
}

export function cellId(state: string, trigger: Trigger): string {
  return idOf(trigger) + state.normalize();
}
