import type { RawWorld } from "#wasm/world";
import { from_wasm, refusal } from "../error.ts";
import type { Detail } from "../types.ts";
import { state_colors } from "./colors.ts";
import { as_written } from "./open.ts";
import type { Scene } from "./scene.ts";
import type { WorldListenOptions, WorldNotice } from "./types.ts";

/** The inputs that listeners may give in answer to one another's notices. */
const MOST_ANSWERS = 100_000;
/** How deep `on_step` and `on_input` callbacks may set one another off. */
const DEEPEST = 100;

const DISPOSED = new Proxy({} as RawWorld, {
  get() {
    throw refusal("disposed", "this world has been disposed", "Create a new one, or dispose it later.");
  },
});

export interface Subscriber extends WorldListenOptions {
  hear(notice: WorldNotice): void;
}

/** The names in the running scene, in the order that Rust counts them. */
export interface SceneNames {
  machines: { name: string; states: string[]; colors: Record<string, string> }[];
  groups: { name: string; machine: number }[];
  keys: (string | null)[];
}

type RawNames = [machines: [string, string[]][], groups: [string, number][], keys: (string | null)[]];

/** Makes the calls into one raw world, and delivers their notices once Rust has returned. */
export class Link {
  raw: RawWorld;
  #scene: Scene | undefined;
  #names: SceneNames | undefined;
  /** Replaced, never changed, so that a listener may subscribe and unsubscribe. */
  #subscribers: readonly Subscriber[] = [];
  /** Set while notices are being delivered. Each comes with whether it is the followed agent's. */
  #pending: [WorldNotice, boolean][] | undefined;
  #answers = 0;
  #depth = 0;
  /** Stays set until the outermost call ends, or two such callbacks would branch at every depth. */
  #is_too_deep = false;

  constructor(raw: RawWorld, scene: Scene | undefined) {
    this.raw = raw;
    this.#scene = scene;
  }

  get scene(): Scene {
    return (this.#scene ??= JSON.parse(this.raw.source()) as Scene);
  }

  /** Rust has a new scene. If it is not given, it is asked for when it is needed. */
  scene_changed(scene?: Scene): void {
    this.#scene = scene;
    this.#names = undefined;
  }

  get names(): SceneNames {
    if (this.#names) return this.#names;
    const [machines, groups, keys] = this.raw.names() as RawNames;
    const chosen = new Map(Object.entries(this.scene.colors ?? {}).map(([name, own]) => [name.normalize(), own]));
    let first = 0;
    return (this.#names = {
      machines: machines.map(([name, states]) => {
        const colors = state_colors(states, first, chosen.get(name));
        first += states.length;
        return { name, states, colors };
      }),
      groups: groups.map(([name, machine]) => ({ name, machine })),
      keys,
    });
  }

  subscribe(subscriber: Subscriber): () => void {
    this.#listen([...this.#subscribers, subscriber]);
    return () => this.#listen(this.#subscribers.filter((other) => other !== subscriber));
  }

  #listen(all: readonly Subscriber[]): void {
    this.#subscribers = all;
    if (this.raw === DISPOSED) return;
    const everyone = all.some((it) => it.agents !== "followed");
    const [dropped, detail] = [all.some((it) => it.dropped), all.some((it) => it.detail)];
    this.raw.listen(everyone, all.length > 0, dropped, detail);
  }

  /**
   * Makes a step or an input. If Rust takes it up, `taken` runs, the notices are delivered and `after` runs, even if
   * it then met a limit. The first error is thrown at the end.
   */
  run(call: (raw: RawWorld) => unknown, taken: () => void, after: readonly (() => void)[]): unknown {
    const { raw } = this;
    if (this.#pending && ++this.#answers > MOST_ANSWERS) {
      const message = "listeners answered notices with more inputs than the limit of 100,000 at once";
      throw refusal("endless-loop", message, "Look for a listener whose `send` sets off the notice that it answers.");
    }
    this.#is_too_deep = this.#depth > DEEPEST || (this.#is_too_deep && this.#depth > 0);
    if (this.#is_too_deep) {
      const message = "`on_step` and `on_input` callbacks set one another off past the limit of 100 deep";
      throw refusal("endless-loop", message, "Look for a callback that always makes a step or gives an input.");
    }
    const [calls, followed, errors] = [raw.calls(), raw.followed(), [] as unknown[]];
    let result: unknown;
    try {
      result = call(raw);
    } catch (thrown) {
      if (raw.calls() === calls) throw from_wasm(thrown);
      errors.push(from_wasm(thrown));
    }
    taken();
    if (errors.length > 0) errors[0] = as_written(errors[0], this.#scene);
    this.#deliver(raw.followed() ?? followed, errors);
    this.#depth++;
    for (const callback of after) guarded(callback, errors);
    this.#depth--;
    if (errors.length > 0) throw errors[0];
    return result;
  }

  /** A listener's own inputs take effect at once, and their notices queue behind those still pending. */
  #deliver(followed: number | undefined, errors: unknown[]): void {
    const items = this.raw.notices() as unknown[] | undefined;
    if (!items) return;
    const [{ groups, machines }, step, is_nested] = [this.names, this.raw.steps(), this.#pending !== undefined];
    const pending = (this.#pending ??= []);
    for (let at = 0; at < items.length; at += 4) {
      const [notice, agent, detail] = [
        items[at] as WorldNotice,
        items[at + 1] as number,
        items[at + 3] as Detail | null,
      ];
      const group = groups[items[at + 2] as number]!;
      Object.assign(notice, detail, { agent, group: group.name, machine: machines[group.machine]!.name, step });
      pending.push([notice, agent === followed]);
    }
    if (is_nested) return;
    for (const [notice, is_followed] of pending) {
      for (const subscriber of this.#subscribers) {
        if (subscriber.agents === "followed" && !is_followed) continue;
        if (notice.type !== "dropped" || subscriber.dropped) guarded(() => subscriber.hear(notice), errors);
      }
    }
    this.#pending = undefined;
    this.#answers = 0;
  }

  get is_disposed(): boolean {
    return this.raw === DISPOSED;
  }

  dispose(): void {
    if (!this.is_disposed) this.raw.free();
    this.raw = DISPOSED;
    this.#subscribers = [];
  }
}

function guarded(call: () => void, errors: unknown[]): void {
  try {
    call();
  } catch (error) {
    if (errors.length === 0) errors.push(error);
  }
}
