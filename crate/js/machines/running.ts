import { check_function, check_keys, wrong_argument } from "../errors/arguments.ts";
import { phrase } from "../errors/refusal.ts";
import type { Definition, Renames } from "../types/definition.ts";
import type { ListenOptions, Snapshot } from "../types/index.ts";
import type { AnyDefinition, EventName, StateName } from "../types/names.ts";
import { EventHandle } from "./dictionary.ts";
import type { Driver } from "./driver.ts";
import type { GameFunction } from "./functions.ts";
import { HOOK_KINDS, type Hook, type HookKind } from "./hooks.ts";
import type { Heard } from "./notices.ts";

/** Where `using` is not built in, compilers look for the method under this symbol. */
const DISPOSE: symbol = (Symbol as { dispose?: symbol }).dispose ?? Symbol.for("Symbol.dispose");

declare global {
  interface SymbolConstructor {
    readonly dispose: unique symbol;
  }
}

/** What a machine and a crowd have in common. */
export abstract class Running<D> {
  /** @internal */
  readonly driver: Driver;

  /** The same as `dispose`, for `using`. */
  declare [Symbol.dispose]: () => void;

  static {
    Object.defineProperty(this.prototype, DISPOSE, {
      value(this: Running<unknown>) {
        this.dispose();
      },
    });
  }

  /** @internal */
  constructor(driver: Driver) {
    this.driver = driver;
  }

  /** A copy of the definition that is running. */
  get definition(): Definition {
    return JSON.parse(this.driver.text.trimStart()) as Definition;
  }

  /** Every state, in document order. */
  get state_names(): readonly StateName<D>[] {
    return this.driver.names.state_names as readonly StateName<D>[];
  }

  /** The seconds that `tick` has added up. */
  get time(): number {
    return this.driver.raw.time();
  }

  /** Advances the clock by `dt` seconds. `tick(0)` is a full tick: to pause, don't call it. */
  tick(dt: number): void {
    this.driver.tick(dt);
  }

  /** A handle that `send` takes in place of the name, for hot loops. */
  event<Name extends EventName<D>>(name: Name): EventHandle<Name> {
    this.driver.names.event(name);
    return new EventHandle(name);
  }

  /** Swaps the table while running. A bad definition throws and changes nothing. */
  update(
    definition: AnyDefinition | string,
    options: { renames?: Renames; functions?: Record<string, GameFunction> } = {},
  ): void {
    const { renames, functions } = check_keys("the_options", options, ["renames", "functions"]);
    this.driver.update(definition, renames, functions);
  }

  /** By row: how often it has fired since the table last changed. */
  fire_counts(): number[] {
    return Array.from(this.driver.raw.fire_counts());
  }

  /** Plain data that survives `JSON.stringify`. Resume with the `snapshot` option. */
  abstract snapshot(): Snapshot;

  /** Frees it now, and not when it is collected. Safe to repeat; later use throws. */
  dispose(): void {
    this.driver.dispose();
  }

  /** @internal */
  protected listen(listener: (notice: never, running: never) => void, options: ListenOptions): () => void {
    const call = check_function("the_listener", listener) as (notice: Heard, running: this) => void;
    return this.driver.subscribe({ ...options, hear: (notice) => call(notice, this) });
  }

  /** @internal */
  protected attach<F>(hooks: object, adapt: (hook: F, kind: HookKind) => Hook["run"]): () => void {
    if (typeof hooks !== "object" || hooks === null) throw wrong_argument("what_to_bind", hooks, "hooks_by_state");
    const { names } = this.driver;
    const bound: Hook[] = [];
    for (const [name, own] of Object.entries(hooks) as [string, Partial<Record<HookKind, F>>][]) {
      // An instance of a class has fields of its own, so only a plain object can be checked for slips.
      if (Object.getPrototypeOf(own ?? {}) === Object.prototype || typeof own !== "object") {
        check_keys(phrase("the_hooks_of", { state: name }), own, HOOK_KINDS);
      }
      const state = names.notices.state(names.state(name));
      for (const kind of HOOK_KINDS) {
        const hook = own[kind] && (check_function(phrase("the_hook", { state, kind }), own[kind]) as () => void);
        if (hook) bound.push({ state, kind, run: adapt(hook.bind(own) as F, kind) });
      }
    }
    return this.driver.bind(bound);
  }
}
