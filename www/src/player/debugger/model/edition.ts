import type {
  Breakpoint,
  Control,
  Definition,
  Input,
  Renames,
  Row,
  Scene,
  SceneRenames,
  World,
} from "stateyard/world/slim";
import { eventsOf, listOf, rowsOf, statesOf } from "../../../editor/model/definition.ts";
import { getIn, isRecord } from "../../../editor/model/path.ts";
import {
  identifyControls,
  identifyRows,
  Names,
  placeOf,
  type Id,
  type Identified,
} from "../../../editor/explain/model/identities.ts";

interface MachineParts {
  definition: Definition;
  rows: Identified<Row>;
  states: Names;
  events: Names;
  /** Variables and params. */
  vars: Names;
}

/**
 * One version of a scene, which can say where its rows, controls and names are in any other version. In the past a
 * world runs an older version than the one on show, so all that passes between the two is translated. The scene may
 * have mistakes.
 */
export class Edition {
  readonly scene: Scene;
  readonly #groups: Names;
  readonly #machines: Names;
  readonly #controls: Identified<Control>;
  /** By the machine's id. */
  readonly #parts = new Map<Id | undefined, MachineParts>();

  /** `renames` leads from `before` to this one. */
  constructor(scene: Scene, before?: Edition, renames?: SceneRenames) {
    const machines = entriesOf(getIn(scene, ["machines"]));
    const groups = listOf(scene?.groups).map((group) => String(group?.name));
    this.scene = scene;
    this.#groups = new Names(groups, before && before.#groups, renames?.groups);
    this.#machines = new Names(
      machines.map(([name]) => name),
      before && before.#machines,
      renames?.machines,
    );
    this.#controls = identifyControls(listOf(scene?.controls), before && before.#controls);
    for (const [name, definition] of machines) {
      const id = this.#machines.idOf(name);
      const within = getIn(renames, ["within", name]) as Renames | undefined;
      this.#parts.set(id, partsOf(isRecord(definition) ? definition : {}, before && before.#parts.get(id), within));
    }
  }

  rowsOf(machine: string): Identified<Row> | undefined {
    return this.#partsOf(machine)?.rows;
  }

  machineIn(other: Edition, machine: string): string | undefined {
    return this.#machines.nameIn(other.#machines, machine);
  }

  stateIn(other: Edition, machine: string, state: string): string | undefined {
    const there = other.#partsOf(this.machineIn(other, machine) ?? "");
    return this.#partsOf(machine)?.states.nameIn(there?.states, state);
  }

  rowIn(other: Edition, machine: string, row: number): number | undefined {
    if (other === this) return row;
    return placeOf(this.rowsOf(machine)?.ids[row], other.rowsOf(this.machineIn(other, machine) ?? ""));
  }

  breakpointIn(other: Edition, breakpoint: Breakpoint): Breakpoint | undefined {
    const machine = this.machineIn(other, breakpoint.machine);
    if (machine === undefined) return undefined;
    if ("row" in breakpoint) {
      const row = this.rowIn(other, breakpoint.machine, breakpoint.row);
      return row === undefined ? undefined : { machine, row };
    }
    const state = this.stateIn(other, breakpoint.machine, breakpoint.state);
    return state === undefined ? undefined : { machine, state };
  }

  /** The input that does the same there, or undefined if what it names is not there. `world` runs `other`. */
  inputIn(other: Edition, input: Input, world: World): Input | undefined {
    if (other === this) return input;
    const machineOf = (agent: number): string | undefined =>
      world.has(agent) ? world.agent(agent).machine : undefined;
    /** A variable or an event of a machine of `other`. */
    const named = (kind: "vars" | "events", machine: string | undefined, name: string): string | undefined => {
      const own = machine === undefined ? undefined : other.machineIn(this, machine);
      return own === undefined ? undefined : this.#partsOf(own)?.[kind].nameIn(other.#partsOf(machine!)?.[kind], name);
    };
    switch (input.type) {
      case "press": {
        const control = placeOf(this.#controls.ids[input.control], other.#controls);
        return control === undefined ? undefined : { ...input, control };
      }
      case "add": {
        const group = this.#groups.nameIn(other.#groups, input.group);
        return group === undefined ? undefined : { ...input, group };
      }
      case "set":
        return { ...input, name: named("vars", machineOf(input.agent), input.name) ?? input.name };
      case "set_param": {
        const machine = "machine" in input.owner ? this.machineIn(other, input.owner.machine) : undefined;
        const name = named("vars", machine, input.name);
        return name === undefined ? undefined : { ...input, owner: { machine: machine! }, name };
      }
      case "send": {
        const machines = typeof input.to === "number" ? [machineOf(input.to)] : Object.keys(other.scene.machines);
        const event = machines.map((machine) => named("events", machine, input.event)).find(Boolean) ?? input.event;
        const to = typeof input.to === "string" ? this.#groups.nameIn(other.#groups, input.to) : undefined;
        return { ...input, to: to ?? input.to, event };
      }
      default:
        return input;
    }
  }

  /** What `update` must be told to take a world from this version to the other. */
  renamesTo(other: Edition): SceneRenames {
    const within = entriesOf(getIn(other.scene, ["machines"])).flatMap(([machine]) => {
      const id = other.#machines.idOf(machine);
      const [from, to] = [this.#parts.get(id), other.#parts.get(id)!];
      if (!from) return [];
      const of = (kind: keyof Renames): Record<string, string> => from[kind].renamesTo(to[kind]);
      return [[machine, { states: of("states"), events: of("events"), vars: of("vars") }] as const];
    });
    return {
      groups: this.#groups.renamesTo(other.#groups),
      machines: this.#machines.renamesTo(other.#machines),
      within: Object.fromEntries(within),
    };
  }

  #partsOf(machine: string): MachineParts | undefined {
    return this.#parts.get(this.#machines.idOf(machine));
  }
}

function partsOf(definition: Definition, before: MachineParts | undefined, renames: Renames = {}): MachineParts {
  if (before?.definition === definition) return before;
  const states = statesOf(definition).map(({ name }) => name);
  const vars = [...entriesOf(definition.vars), ...entriesOf(definition.params)].map(([name]) => name);
  return {
    definition,
    rows: identifyRows(rowsOf(definition), before?.rows),
    states: new Names(states, before?.states, renames.states),
    events: new Names(eventsOf(definition), before?.events, renames.events),
    vars: new Names(vars, before?.vars, renames.vars),
  };
}

function entriesOf(value: unknown): [string, unknown][] {
  return isRecord(value) ? Object.entries(value) : [];
}
