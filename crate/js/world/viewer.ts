import { check_id, check_keys, check_name, wrong_argument } from "../errors/arguments.ts";
import { attempt } from "../errors/error.ts";
import type { Explanation, Payload } from "../types/index.ts";
import { check_number, check_optional_point, check_point, plain_fields } from "./checks.ts";
import type { Link, SceneNames } from "./link.ts";
import type { AgentInfo, WorldValue, Camera, DrawOptions, Point, Scene } from "./types.ts";

type View = [centerX: number, centerY: number, zoom: number, originX: number, originY: number, scale: number];
type Measures = [width: number, height: number, scale: number, pointerX: number, pointerY: number];

const prefers = (query: string): boolean => globalThis.matchMedia?.(query).matches ?? false;

/** The half of a world that changes nothing in it: reading and drawing. `World` documents each member. */
export class Viewer {
  protected readonly link: Link;
  /** Whether time was last moved on by a clock, so that the present lies between two steps. */
  protected is_between = false;
  /** The names whose colours Rust has. */
  #painted: SceneNames | undefined;

  constructor(link: Link) {
    this.link = link;
  }

  get scene(): Scene {
    return this.link.scene;
  }

  get #measures(): Measures {
    return this.link.raw.measures() as unknown as Measures;
  }

  get size(): Point {
    const [width, height] = this.#measures;
    return [width, height];
  }

  get scale(): number {
    return this.#measures[2];
  }

  get pointer(): Point {
    const [, , , x, y] = this.#measures;
    return [x, y];
  }

  get steps(): number {
    return this.link.raw.steps();
  }

  get time(): number {
    return this.steps / 60;
  }

  get population(): number {
    return this.link.raw.population();
  }

  get taken_over(): boolean {
    return this.link.raw.taken_over();
  }

  control_for_key(code: string): number | null {
    return this.controls_for_key(code)[0] ?? null;
  }

  controls_for_key(code: string): number[] {
    const wanted = check_name("the_key", code);
    return this.link.names.keys.flatMap((key, control) => (key === wanted ? control : []));
  }

  has(agent: number): boolean {
    return this.link.raw.has(agent >>> 0) && agent >>> 0 === agent;
  }

  agents(group?: string, state?: string): number[] {
    if (state !== undefined) check_name("the_state", state);
    if (group !== undefined || state !== undefined) check_name("the_group", group);
    return Array.from(attempt(() => this.link.raw.agents(group, state)));
  }

  agent(agent: number): AgentInfo {
    return attempt(() => this.link.raw.agent(check_id(agent)) as AgentInfo);
  }

  state(agent: number): string {
    return attempt(() => this.link.raw.state(check_id(agent)) as string);
  }

  get(agent: number, name: string): WorldValue {
    return attempt(() => this.link.raw.get(check_id(agent), check_name("the_variable", name)) as WorldValue);
  }

  explain(agent: number, event?: string, payload?: Payload): Explanation {
    if (event !== undefined) check_name("the_event", event);
    return attempt(() => this.link.raw.explain(check_id(agent), event, plain_fields(payload)) as Explanation);
  }

  counts(): Record<string, Record<string, number>> {
    const { groups, machines } = this.link.names;
    return Object.fromEntries(
      groups.map(({ name, machine }, group) => {
        const counts = this.link.raw.counts(group);
        return [name, Object.fromEntries(machines[machine]!.states.map((state, at) => [state, counts[at + 1] ?? 0]))];
      }),
    );
  }

  fire_counts(machine: string): number[] {
    return Array.from(attempt(() => this.link.raw.fire_counts(check_name("the_machine", machine))));
  }

  protected machine(name: string): SceneNames["machines"][number] {
    return this.link.names.machines[attempt(() => this.link.raw.machine_index(check_name("the_machine", name)))]!;
  }

  state_names(machine: string): string[] {
    return [...this.machine(machine).states];
  }

  colors(machine: string): Record<string, string> {
    return { ...this.machine(machine).colors };
  }

  get followed(): number | null {
    return this.link.raw.followed() ?? null;
  }

  follow(agent: number | null): void {
    attempt(() => this.link.raw.follow(agent === null ? undefined : check_id(agent)));
  }

  agent_at(point: Point, slack = 0): number | null {
    return this.link.raw.agent_at(...check_point(point), check_number("the_slack", slack)) ?? null;
  }

  draw(canvas: HTMLCanvasElement, options: DrawOptions = {}): void {
    const {
      theme = prefers("(prefers-color-scheme: dark)") ? "dark" : "light",
      reduced_motion = prefers("(prefers-reduced-motion: reduce)"),
      routes = false,
    } = check_keys("the_options", options, ["theme", "reduced_motion", "routes"]);
    const context = canvas?.getContext?.("2d");
    if (!context) throw wrong_argument("the_canvas", canvas, "a_free_canvas");
    const { raw, names } = this.link;
    if (this.#painted !== names) {
      names.machines.forEach(({ states, colors }, machine) => {
        raw.set_colors(
          machine,
          Uint32Array.from(states, (state) => parseInt(colors[state]!.slice(1), 16)),
        );
      });
      this.#painted = names;
    }
    const density = fit_pixels(canvas);
    if (canvas.width === 0 || canvas.height === 0) return;
    raw.set_canvas(canvas.width / density, canvas.height / density);
    raw.draw(context, density, Uint8Array.from([theme === "dark", reduced_motion, routes, this.is_between], Number));
  }

  get #view(): View {
    return this.link.raw.view() as unknown as View;
  }

  get camera(): Camera {
    const [x, y, zoom] = this.#view;
    return { center: [x, y], zoom };
  }

  set camera({ center, zoom }: Camera) {
    this.link.raw.aim(...check_point(center), check_number("the_zoom", zoom));
  }

  pan(dx: number, dy: number): void {
    this.link.raw.pan(...check_point([dx, dy]));
  }

  zoom(factor: number, about?: Point): void {
    this.link.raw.zoom(check_number("the_factor", factor), ...check_optional_point(about));
  }

  fit(): void {
    const [width, height] = this.size;
    this.camera = { center: [width / 2, height / 2], zoom: 1 };
  }

  to_arena(point: Point): Point {
    const [[x, y], [, , , left, top, scale]] = [check_point(point), this.#view];
    return [(x - left) / scale, (y - top) / scale];
  }

  to_screen(point: Point): Point {
    const [[x, y], [, , , left, top, scale]] = [check_point(point), this.#view];
    return [left + x * scale, top + y * scale];
  }
}

/** Gives the canvas a pixel for each of the screen's, and returns how many that is to a CSS pixel. */
function fit_pixels(canvas: HTMLCanvasElement): number {
  const { clientWidth, clientHeight } = canvas;
  // Off the page it has no CSS size, and keeps the pixels that it was given.
  if (!clientWidth || !clientHeight) return 1;
  const density = globalThis.devicePixelRatio || 1;
  const [width, height] = [Math.round(clientWidth * density), Math.round(clientHeight * density)];
  if (canvas.width !== width || canvas.height !== height) {
    Object.assign(canvas, { width, height });
    // With no size in CSS it has just grown with its pixels, and would again on every frame.
    if (canvas.clientWidth !== clientWidth) canvas.style.width = `${clientWidth}px`;
    if (Math.abs(canvas.clientHeight - clientHeight) > 1) canvas.style.height = `${clientHeight}px`;
  }
  return density;
}
