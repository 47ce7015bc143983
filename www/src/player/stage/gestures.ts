import type { Point } from "stateyard/world/slim";
import type { Simulation } from "../model/simulation.ts";
import { isSideways } from "../../ui/sideways.ts";
import { moveCamera } from "./camera.ts";

export interface GestureOptions {
  /** Leave the plain wheel and vertical swipes to the page. */
  polite: boolean;
  /** Whether the mouse or a finger leads the world's `pointer`. */
  steering: boolean;
}

const DRAG_PIXELS = 5;
const REACH_PIXELS = { mouse: 8, touch: 16 };

/** Hovering or a finger leads the player, a click follows an agent, a drag or two fingers pan, the wheel zooms. */
export function listenForGestures(
  canvas: HTMLCanvasElement,
  simulation: Simulation,
  { polite, steering }: GestureOptions,
): () => void {
  const pressed = new Map<number, Point>();
  let start: Point = [0, 0];
  let dragged = false;
  /** The mouse has led the player since it came over the canvas. */
  let hasLed = false;

  function locate({ clientX, clientY }: MouseEvent): Point {
    const { left, top } = canvas.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  function lead(at: Point): void {
    if (!steering || !simulation.playing.peek()) return;
    simulation.lead({ type: "point", at: simulation.world.peek().to_arena(at) });
  }

  function agentAt(at: Point, event: PointerEvent): number | null {
    const world = simulation.world.peek();
    const reach = event.pointerType === "touch" ? REACH_PIXELS.touch : REACH_PIXELS.mouse;
    const place = world.to_arena(at);
    return world.agent_at(place, distance(place, world.to_arena([at[0] + reach, at[1]])));
  }

  function onDown(event: PointerEvent): void {
    if (event.button > 1) return;
    canvas.setPointerCapture(event.pointerId);
    start = locate(event);
    pressed.set(event.pointerId, start);
    dragged = pressed.size > 1;
  }

  function onMove(event: PointerEvent): void {
    const at = locate(event);
    const before = pressed.get(event.pointerId);
    if (!before) {
      canvas.style.cursor = agentAt(at, event) === null ? "" : "pointer";
      hasLed ||= steering && simulation.playing.peek();
      return lead(at);
    }
    const mayScroll = polite && event.pointerType !== "mouse";
    dragged ||= mayScroll ? isSideways(at[0] - start[0], at[1] - start[1]) : distance(start, at) > DRAG_PIXELS;
    if (!dragged) return;
    pressed.set(event.pointerId, at);
    const other = [...pressed].find(([id]) => id !== event.pointerId)?.[1];
    const hasPlayer = simulation.world.peek().scene.groups.some((group) => group.player);
    if (!other && event.pointerType === "touch" && steering && hasPlayer) return lead(at);
    moveCamera(simulation, (world) => {
      // Zooming about the finger that is still, then sliding, keeps both fingers on what they touched.
      const factor = other ? distance(at, other) / Math.max(1, distance(before, other)) : 1;
      const pivot = other ?? before;
      if (other && factor > 0) world.zoom(factor, pivot);
      const slide = (axis: 0 | 1): number => at[axis] - pivot[axis] - (before[axis] - pivot[axis]) * factor;
      world.pan(slide(0) / pressed.size, slide(1) / pressed.size);
    });
  }

  function onUp(event: PointerEvent): void {
    if (!pressed.delete(event.pointerId) || dragged || event.type === "pointercancel") return;
    const agent = agentAt(locate(event), event);
    if (agent === null || (event.pointerType === "touch" && isLed(agent))) lead(locate(event));
    else simulation.follow(agent);
  }

  // A tap beside the player means a short step. Following it would swap the table and sliders for the player's own.
  function isLed(agent: number): boolean {
    const world = simulation.world.peek();
    const { group } = world.agent(agent);
    const isPlayer = world.scene.groups.some(({ name, player }) => player && name === group);
    return isPlayer && steering && simulation.playing.peek();
  }

  // A mouse that only crossed the canvas on its way to the table must not leave the player stranded at the edge.
  function onLeave(): void {
    if (hasLed) simulation.lead({ type: "point", at: null });
    hasLed = false;
  }

  function onWheel(event: WheelEvent): void {
    if (polite && !event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    // A trackpad's pinch arrives as small turns of the wheel with Ctrl held.
    const turn = Math.max(-25, Math.min(25, event.deltaY * (event.ctrlKey ? 1 : 0.2)));
    moveCamera(simulation, (world) => world.zoom(Math.exp(-turn / 100), locate(event)));
  }

  const listening = new AbortController();
  const { signal } = listening;
  canvas.addEventListener("pointerdown", onDown, { signal });
  canvas.addEventListener("pointermove", onMove, { signal });
  canvas.addEventListener("pointerup", onUp, { signal });
  canvas.addEventListener("pointercancel", onUp, { signal });
  canvas.addEventListener("pointerleave", onLeave, { signal });
  canvas.addEventListener("wheel", onWheel, { signal, passive: false });
  return () => listening.abort();
}

function distance(a: Point, b: Point): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}
