import type { RawWorld } from "#wasm/world";
import { Mailbox } from "../boundary/mailbox.ts";
import { from_wasm } from "../errors/error.ts";
import { refusal } from "../errors/refusal.ts";
import type { Detail } from "../types/index.ts";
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
    throw refusal("world_disposed");
  },
});

export interface Subscriber extends WorldListenOptions {
  hear(notice: WorldNotice): void;
}

interface Queued {
  notice: WorldNotice;
  /** Whether its agent was the followed one when it happened. */
  is_followed: boolean;
}

function hand_over({ notice, is_followed }: Queued, subscriber: Subscriber): void {
  if (subscriber.agents === "followed" && !is_followed) return;
  if (notice.type !== "dropped" || subscriber.dropped) subscriber.hear(notice);
}

/** The names in the running scene, in the order that Rust counts them. */
export interface SceneNames {
  machines: { name: string; states: string[]; colors: Record<string, string> }[];
  groups: { name: string; machine: number }[];
  keys: (string | null)[];
}

/** Rust gives one flat list, in which these follow one another. */
type RawNotice = [notice: WorldNotice, agent: number, group: number, detail: Detail | null];
const ITEMS_PER_NOTICE = 4;

type RawNames = [machines: [string, string[]][], groups: [string, number][], keys: (string | null)[]];

/** Makes the calls into one raw world, and delivers their notices once Rust has returned. */
export class Link {
  raw: RawWorld;
  #scene: Scene | undefined;
  #names: SceneNames | undefined;
  #mailbox = new Mailbox(hand_over);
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
    return this.#mailbox.subscribe(subscriber, () => this.#listen());
  }

  #listen(): void {
    const all = this.#mailbox.subscribers;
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
    this.#answers = this.#mailbox.is_delivering ? this.#answers + 1 : 0;
    if (this.#answers > MOST_ANSWERS) throw refusal("too_many_answers");
    this.#is_too_deep = this.#depth > DEEPEST || (this.#is_too_deep && this.#depth > 0);
    if (this.#is_too_deep) throw refusal("callbacks_too_deep");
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

  /** Unlike a machine's calls, a listener's inputs are not deferred: `send` and `add` return their results. */
  #deliver(followed: number | undefined, errors: unknown[]): void {
    const items = this.raw.notices() as unknown[] | undefined;
    if (!items) return;
    const [{ groups, machines }, step] = [this.names, this.raw.steps()];
    for (let at = 0; at < items.length; at += ITEMS_PER_NOTICE) {
      const [notice, agent, group_index, detail] = items.slice(at, at + ITEMS_PER_NOTICE) as RawNotice;
      const group = groups[group_index]!;
      Object.assign(notice, detail, { agent, group: group.name, machine: machines[group.machine]!.name, step });
      this.#mailbox.pending.push({ notice, is_followed: agent === followed });
    }
    this.#mailbox.deliver(errors);
  }

  get is_disposed(): boolean {
    return this.raw === DISPOSED;
  }

  dispose(): void {
    if (!this.is_disposed) this.raw.free();
    this.raw = DISPOSED;
    this.#mailbox.subscribers = [];
  }
}

function guarded(call: () => void, errors: unknown[]): void {
  try {
    call();
  } catch (error) {
    if (errors.length === 0) errors.push(error);
  }
}
