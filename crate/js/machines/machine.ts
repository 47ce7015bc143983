import { check_keys } from "../errors/arguments.ts";
import type { Detail, Dropped, Explanation, ListenOptions, Snapshot } from "../types/index.ts";
import type { NoticeOf, PayloadOf } from "../types/fields.ts";
import type { EventName, StateName, Values, Untyped } from "../types/names.ts";
import type { EventHandle } from "./dictionary.ts";
import { Running } from "./running.ts";

/** It may read and `set`. Its `send`, `tick` and `update` wait until the pending notices are delivered. */
export type Listener<D = Untyped> = (notice: NoticeOf<D>, machine: Machine<D>) => void;

/** The game's own code for some of the states. It runs in place, after the state's own action. */
export type Hooks<D = Untyped> = {
  [State in StateName<D>]?: {
    enter?(machine: Machine<D>): void;
    tick?(dt: number, machine: Machine<D>): void;
    exit?(machine: Machine<D>): void;
  };
};

/** One agent. `D` is the type of its definition; with none, any name compiles. */
export class Machine<D = Untyped> extends Running<D> {
  /** The first active leaf. */
  get state(): StateName<D> {
    return this.driver.state(0) as StateName<D>;
  }

  /** Every active leaf: one for each parallel region. */
  get leaves(): StateName<D>[] {
    return this.driver.leaves(0) as StateName<D>[];
  }

  /** Whether it has entered a top-level final state. */
  get done(): boolean {
    return this.driver.raw.is_done(0);
  }

  /** Whether the state is active, at any depth. */
  is(state: StateName<D>): boolean {
    return this.driver.raw.is(0, this.driver.names.state(state));
  }

  /** Returns whether a row took the event. From a listener it is queued, and returns false. */
  send<Event extends EventName<D>>(event: Event | EventHandle<Event>, payload?: PayloadOf<D, Event>): boolean {
    return this.driver.send(0, event, payload);
  }

  /** A variable or a param. */
  get<Name extends keyof Values<D> & string>(name: Name): Values<D>[Name] {
    return this.driver.get(0, name) as Values<D>[Name];
  }

  /** Rows see the new value on the next tick or event. */
  set<Name extends keyof Values<D> & string>(name: Name, value: Values<D>[Name]): void {
    this.driver.set(0, name, value);
  }

  /** For each row that applies now: whether it would fire, why not, and its guard's values. Changes nothing. */
  explain<Event extends EventName<D>>(
    event?: Event | EventHandle<Event>,
    payload?: PayloadOf<D, Event>,
  ): Explanation<StateName<D>> {
    return this.driver.explain(0, event, payload) as Explanation<StateName<D>>;
  }

  /** Returns the function that unsubscribes. */
  subscribe(listener: Listener<D>): () => void;
  subscribe(
    listener: (notice: (NoticeOf<D> | Dropped) & Partial<Detail>, machine: Machine<D>) => void,
    options: Omit<ListenOptions, "agent">,
  ): () => void;
  subscribe(listener: (notice: never, machine: Machine<D>) => void, options: ListenOptions = {}): () => void {
    return this.listen(listener, check_keys("the_options", options, ["dropped", "detail"]));
  }

  /** Returns the function that unbinds. States that are active already are not entered again. */
  bind(hooks: Hooks<D>): () => void {
    return this.attach<(first: unknown, second?: unknown) => void>(hooks, (hook, kind) =>
      kind === "tick" ? (_, dt) => hook(dt, this) : () => hook(this),
    );
  }

  snapshot(): Snapshot {
    return this.driver.save("machine");
  }
}
