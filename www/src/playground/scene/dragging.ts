import type { Point, Scene, World } from "stateyard/world/slim";
import { setIn } from "../../editor/model/path.ts";
import type { Session } from "../../player/model/session.ts";
import { groupsOf, itemsOf } from "./editing.ts";
import { snapped } from "./pieces.ts";
import { isPoint } from "./places.ts";

const SLOP_PIXELS = 4;
const REACH_PIXELS = 10;

export interface Drag {
  move?(to: Point, from: Point): void;
  /** `moved` is false for a tap. */
  drop(to: Point, from: Point, moved: boolean): void;
  /** After a drop, and when it is called off. */
  end?(): void;
}

/** Where an event is, in the scene's units. `frame` lies exactly over the canvas. */
export function placeOf(
  world: World,
  frame: Element,
  { clientX, clientY }: { clientX: number; clientY: number },
): Point {
  const { left, top } = frame.getBoundingClientRect();
  const [x, y] = world.to_arena([clientX - left, clientY - top]);
  return [x / world.scale, y / world.scale];
}

/** Follows the pointer that went down until it lifts. Escape calls it off. */
export function followDrag({ simulation }: Session, frame: HTMLElement, down: PointerEvent, drag: Drag): void {
  down.stopPropagation();
  down.preventDefault();
  frame.focus({ preventScroll: true });
  frame.setPointerCapture(down.pointerId);
  const place = (event: PointerEvent): Point => placeOf(simulation.world.peek(), frame, event);
  const from = place(down);
  const listening = new AbortController();
  const { signal } = listening;
  let moved = false;
  function stop(): void {
    listening.abort();
    drag.end?.();
  }
  function on(type: "pointermove" | "pointerup" | "pointercancel", act: (event: PointerEvent) => void): void {
    frame.addEventListener(type, (event) => event.pointerId === down.pointerId && act(event), { signal });
  }
  on("pointermove", (event) => {
    moved ||= Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) > SLOP_PIXELS;
    if (moved) drag.move?.(place(event), from);
  });
  on("pointerup", (event) => {
    drag.drop(place(event), from, moved);
    stop();
  });
  on("pointercancel", stop);
  frame.addEventListener("keydown", ({ key }) => key === "Escape" && stop(), { signal });
}

/** The agent under a pointer, if there is one. */
export function agentUnder(world: World, frame: Element, { clientX, clientY }: PointerEvent): number | null {
  const [x, y] = placeOf(world, frame, { clientX, clientY });
  const [beside] = placeOf(world, frame, { clientX: clientX + REACH_PIXELS, clientY });
  return world.agent_at([x * world.scale, y * world.scale], (beside - x) * world.scale);
}

/** Carries a running agent, and makes where it is put down its start. A tap follows it. */
export function carryAgent({ simulation, document }: Session, agent: number): Drag {
  let held: Point | undefined;
  function hold(): void {
    const world = simulation.world.peek();
    if (held && world.has(agent))
      simulation.input({ type: "place", agent, at: [held[0] * world.scale, held[1] * world.scale] });
  }
  // It would walk out of a hand that keeps still.
  const end = simulation.painting.on(() => simulation.playing.peek() && hold());
  return {
    move(to) {
      held = snapped(document.value.peek(), to);
      hold();
    },
    drop() {
      const world = simulation.world.peek();
      if (!world.has(agent)) return;
      if (held) document.edit((scene) => startingAt(scene, world, agent, held!));
      simulation.follow(agent);
    },
    end,
  };
}

/** An agent has a start of its own if it is alone in its group, or if the group lists a point for each. */
function startingAt(scene: Scene, world: World, agent: number, at: Point): Scene {
  const { group: name } = world.agent(agent);
  const index = groupsOf(scene).findIndex((group) => group.name === name);
  const { count = 1, start } = groupsOf(scene)[index] ?? { count: 0 };
  if (count === 1) return setIn(scene, ["groups", index, "start"], at);
  const members = world.agents(name);
  const listed = !isPoint(start) && itemsOf(start).length === members.length;
  return listed ? setIn(scene, ["groups", index, "start", members.indexOf(agent)], at) : scene;
}
