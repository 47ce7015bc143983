import type { RawWorld } from "#wasm/world";
import { check_function, check_id, check_keys, check_name, wrong_argument } from "../errors/arguments.ts";
import { attempt, from_wasm } from "../errors/error.ts";
import type { Definition } from "../types/definition.ts";
import type { Payload, Snapshot } from "../types/index.ts";
import { check_number, check_whole } from "./checks.ts";
import { apply } from "./inputs.ts";
import { Link } from "./link.ts";
import { as_written, open_scene } from "./open.ts";
import { LONGEST_FRAME, Pace } from "./pace.ts";
import type * as T from "./types.ts";
import { Viewer } from "./viewer.ts";

type Raw = typeof RawWorld;

/** A list whose members can be removed while it is being called. */
class Callbacks<F> {
  all: readonly { callback: F }[] = [];

  add(callback: F): () => void {
    const entry = { callback: check_function("the_callback", callback) };
    this.all = [...this.all, entry];
    return () => void (this.all = this.all.filter((other) => other !== entry));
  }
}

/** `World` documents each member. */
class RunningWorld extends Viewer implements T.World {
  stopped: T.Stop | null = null;
  #Raw: Raw;
  #pace = new Pace();
  #breakpoints: readonly T.Breakpoint[] = [];
  #on_step = new Callbacks<(world: T.World) => void>();
  #on_input = new Callbacks<(input: T.Input, world: T.World) => void>();
  #is_stepping = false;

  constructor(Raw: Raw, link: Link) {
    super(link);
    this.#Raw = Raw;
  }

  start({ snapshot, listener, ...start }: T.WorldOptions): void {
    if (listener !== undefined) this.subscribe(listener);
    const bytes = snapshot === undefined ? undefined : this.#bytes(snapshot);
    this.link.run(
      (raw) => (bytes ? raw.resume(bytes) : raw.reset(start)),
      () => {},
      [],
    );
  }

  tick(dt: number): number {
    return this.#advance(this.#due(dt), Infinity, true);
  }

  frame(dt: number, options: T.FrameOptions = {}): number {
    const { speed = 1, budget = 12 } = check_keys("the_options", options, ["speed", "budget"]);
    const deadline = performance.now() + check_number("the_budget", budget);
    const kept = Math.min(check_number("the_dt", dt), LONGEST_FRAME);
    const due = this.#due(kept * check_number("the_speed", speed));
    const made = this.#advance(due, deadline, true);
    if (dt > 0 && !this.stopped) this.#pace.record(dt, (due > 0 ? made / due : 1) * (kept / dt));
    return made;
  }

  step(count = 1): number {
    return this.#advance(check_whole("the_count", count), Infinity, false);
  }

  get slowed(): boolean {
    return this.#pace.slowed;
  }

  #due(dt: number): number {
    return attempt(() => this.link.raw.advance(check_number("the_dt", dt)));
  }

  #advance(count: number, deadline: number, is_clocked: boolean): number {
    const was_stepping = this.#is_stepping;
    let made = 0;
    try {
      this.#is_stepping = true;
      while (made < count) {
        made++;
        const after = this.#on_step.all.map((entry) => () => entry.callback(this));
        this.link.run(
          (raw) => raw.step(made > 1 || was_stepping),
          () => (this.stopped = this.#stop()),
          after,
        );
        if (this.stopped || this.link.is_disposed || (deadline < Infinity && performance.now() >= deadline)) break;
      }
    } finally {
      this.#is_stepping = was_stepping;
      this.is_between = is_clocked && !this.stopped;
    }
    return made;
  }

  #stop(): T.Stop | null {
    const [index = -1, agent = 0] = (this.#breakpoints.length > 0 && this.link.raw.stop()) || [];
    const breakpoint = this.#breakpoints[index];
    return breakpoint ? { breakpoint, agent } : null;
  }

  break_on(breakpoints: readonly T.Breakpoint[]): void {
    if (!Array.isArray(breakpoints)) throw wrong_argument("the_breakpoints", breakpoints, "a_list");
    const checked = breakpoints.map((breakpoint: T.Breakpoint) => {
      const { machine, agent } = check_keys("a_breakpoint", breakpoint, ["machine", "state", "row", "agent"]);
      const state = "state" in breakpoint ? check_name("the_state", breakpoint.state) : undefined;
      const row = "state" in breakpoint ? undefined : check_whole("the_row", breakpoint.row);
      return [check_name("the_machine", machine), state, row, agent === undefined ? agent : check_id(agent)] as const;
    });
    this.link.raw.clear_breakpoints();
    for (const breakpoint of checked) this.link.raw.add_breakpoint(...breakpoint);
    this.#breakpoints = [...(breakpoints as T.Breakpoint[])];
  }

  on_step(callback: (world: T.World) => void): () => void {
    return this.#on_step.add(callback);
  }

  on_input(callback: (input: T.Input, world: T.World) => void): () => void {
    return this.#on_input.add(callback);
  }

  subscribe(listener: T.WorldListener, options: T.WorldListenOptions = {}): () => void {
    check_function("the_listener", listener);
    const { agents = "all" } = check_keys("the_options", options, ["agents", "dropped", "detail"]);
    if (agents !== "all" && agents !== "followed") throw wrong_argument("the_agents_option", agents, "all_or_followed");
    return this.link.subscribe({ ...options, hear: (notice) => listener(notice, this) });
  }

  input(input: T.Input): void {
    this.#give(input);
  }

  #give(input: T.Input): unknown {
    const taken = (): void => {
      if (input.type === "update") this.link.scene_changed(open_scene(input.scene).scene);
      // An input from a step's callback must not hide that step's stop.
      this.stopped = this.#stop() ?? (this.#is_stepping ? this.stopped : null);
    };
    const after = this.#on_input.all.map((entry) => () => entry.callback(input, this));
    return this.link.run((raw) => apply(raw, input), taken, after);
  }

  point(at: T.Point | null): void {
    this.#give({ type: "point", at });
  }

  steer(direction: T.Point): void {
    this.#give({ type: "steer", direction });
  }

  press(control: number): void {
    this.#give({ type: "press", control });
  }

  send(to: T.Recipient, event: string, payload?: Payload): boolean {
    return this.#give({ type: "send", to, event, ...(payload !== undefined && { payload }) }) as boolean;
  }

  set(agent: number, name: string, value: T.WorldValue): void {
    this.#give({ type: "set", agent, name, value });
  }

  set_sense(agent: number, name: string, value: T.WorldValue): void {
    this.#give({ type: "set_sense", agent, name, value });
  }

  set_param(owner: T.ParamOwner, name: string, value: number | boolean): void {
    this.#give({ type: "set_param", owner, name, value });
  }

  place(agent: number, at: T.Point): void {
    this.#give({ type: "place", agent, at });
  }

  add(group: string, at?: T.Point): number {
    return this.#give({ type: "add", group, ...(at !== undefined && { at }) }) as number;
  }

  remove(agent: number): void {
    this.#give({ type: "remove", agent });
  }

  update(document: T.Scene | Definition | string, options: { renames?: T.SceneRenames } = {}): void {
    const { renames } = check_keys("the_options", options, ["renames"]);
    const scene = open_scene(document).scene ?? (document as T.Scene);
    reading(scene, () => this.#give({ type: "update", scene, ...(renames !== undefined && { renames }) }));
  }

  reset(options?: T.StartOptions): void {
    this.#give({ type: "reset", ...(options !== undefined && { options }) });
  }

  hash(): string {
    return attempt(() => this.link.raw.hash().toString(16).padStart(16, "0"));
  }

  snapshot(): Snapshot {
    return attempt(() => this.link.raw.snapshot() as Snapshot);
  }

  save(): Uint8Array {
    return attempt(() => this.link.raw.save());
  }

  restore(snapshot: Snapshot | Uint8Array): void {
    if (attempt(() => this.link.raw.restore(this.#bytes(snapshot)))) this.link.scene_changed();
    this.stopped = null;
    this.is_between = false;
  }

  #bytes(snapshot: Snapshot | Uint8Array): Uint8Array {
    if (snapshot instanceof Uint8Array) return snapshot;
    const { data, ...header }: Partial<Snapshot> = typeof snapshot === "object" ? { ...snapshot } : {};
    return attempt(() => this.#Raw.open({ ...header, data: "" }, typeof data === "string" ? data : ""));
  }

  dispose(): void {
    this.link.dispose();
    this.#on_step.all = this.#on_input.all = [];
  }
}

/** Runs a call that may find mistakes in a scene. */
function reading<R>(scene: T.Scene | undefined, call: () => R): R {
  try {
    return call();
  } catch (thrown) {
    throw as_written(from_wasm(thrown), scene);
  }
}

export function start_world(Raw: Raw, document: T.Scene | Definition | string, options: T.WorldOptions): T.World {
  check_keys("the_options", options, ["seed", "counts", "population", "snapshot", "listener"]);
  const { scene, source } = open_scene(document);
  const raw = reading(scene, () => new Raw(source));
  const world = new RunningWorld(Raw, new Link(raw, scene));
  try {
    world.start(options);
  } catch (error) {
    world.dispose();
    throw error;
  }
  return world;
}
