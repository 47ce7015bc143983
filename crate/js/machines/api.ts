import { check_keys, wrong_argument } from "../errors/arguments.ts";
import type { Functions } from "../types/functions.ts";
import type { Snapshot } from "../types/index.ts";
import type { AnyDefinition, Checked, Values, Untyped } from "../types/names.ts";
import { Crowd, type CrowdHooks, type CrowdListener } from "./crowd.ts";
import { Driver } from "./driver.ts";
import { Machine, type Hooks, type Listener } from "./machine.ts";
import { Programs, type EngineRuntime } from "./programs.ts";

interface Options<D, Self> {
  /** The same seed and inputs give the same run. Left out, one is drawn. */
  seed?: number;
  /** Start values in place of the definition's. */
  vars?: Partial<Values<D>>;
  /** Resume from here, in place of `seed`, `vars` and a crowd's count. Nothing is entered again. */
  snapshot?: Snapshot;
  /** The functions that the table calls, by name. Each gets `self` first. */
  functions?: Functions<D, Self>;
}

export interface MachineOptions<D = Untyped, Self = Untyped> extends Options<D, Self> {
  /** What the table's `self` is, such as a sprite. Left out, it is the machine. */
  self?: Self;
  /** Unlike one from `subscribe`, it hears start-up. */
  listener?: Listener<D>;
  /** Unlike those from `bind`, they hear start-up. */
  bind?: Hooks<D>;
}

export interface CrowdOptions<D = Untyped, Self = Untyped> extends Options<D, Self> {
  /** By id: what each agent's `self` is. Left out, it is the id. */
  self?: readonly Self[];
  listener?: CrowdListener<D>;
  bind?: CrowdHooks<D>;
}

/** JSON text has no names to infer. */
type Inferred<D> = D extends string ? Untyped : D;

export interface MachineApi {
  /** Compiles a definition, which is an object or its JSON text, and enters its initial states. */
  create_machine: <const D extends AnyDefinition | string, Self = Untyped>(
    definition: D & Checked<D>,
    options?: NoInfer<MachineOptions<Inferred<D>, Self>> & { self?: Self },
  ) => Machine<Inferred<D>>;
  /** Starts `count` agents on one table, with ids from 0. */
  create_crowd: <const D extends AnyDefinition | string, Self = Untyped>(
    definition: D & Checked<D>,
    count: number,
    options?: NoInfer<CrowdOptions<Inferred<D>, Self>> & { self?: readonly Self[] },
  ) => Crowd<Inferred<D>>;
}

/** The functions that need an entry's own wasm. */
export function machine_api(runtime: EngineRuntime): MachineApi {
  const programs = new Programs(runtime);

  function start(
    kind: "machine" | "crowd",
    definition: unknown,
    count: number,
    options: MachineOptions | CrowdOptions = {},
  ): unknown {
    const keys = ["seed", "vars", "snapshot", "listener", "bind", "self", "functions"];
    const {
      seed = Math.floor(Math.random() * 2 ** 53),
      vars,
      snapshot,
      listener,
      bind,
      self,
      functions,
    } = check_keys("the_options", options, keys);
    if (!Number.isFinite(seed)) throw wrong_argument("the_seed", seed, "a_whole_number");
    if (snapshot === undefined && !(Number.isInteger(count) && count >= 0)) {
      throw wrong_argument("the_count", count, "a_count_of_agents");
    }
    const is_crowd = kind === "crowd";
    if (is_crowd && self !== undefined && !(Array.isArray(self) && (snapshot !== undefined || self.length === count))) {
      throw wrong_argument("the_selves", self, "its_selves");
    }
    const driver = new Driver(runtime, programs, { definition, functions, seed, is_crowd });
    const running = is_crowd ? new Crowd(driver) : new Machine(driver);
    try {
      driver.find_agents(snapshot);
      driver.give_selves(is_crowd ? ((self as unknown[] | undefined) ?? []) : [self ?? running]);
      if (listener !== undefined) (running as Machine).subscribe(listener as Listener);
      if (bind !== undefined) running.bind(bind as never);
      if (snapshot === undefined) driver.start(count, vars);
      else driver.resume(snapshot, kind);
    } catch (error) {
      driver.dispose();
      throw error;
    }
    return running;
  }

  return {
    create_machine: (definition, options) => start("machine", definition, 1, options as never) as never,
    create_crowd: (definition, count, options) => start("crowd", definition, count, options as never) as never,
  };
}
