import type { Point } from "stateyard/world/slim";
import type { Simulation } from "../model/simulation.ts";
import { hasCommand, isComposing, isTyping } from "../../ui/keys.ts";
import { moveCamera, ZOOM_STEP } from "./camera.ts";

const ARROWS: Record<string, Point> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const PAN_PIXELS = 40;

/** The scene's keys and the arrows. A polite stage hears them only while it has the focus. */
export function listenForKeys(canvas: HTMLCanvasElement, simulation: Simulation, polite: boolean): () => void {
  const held = new Set<string>();
  let focusedByKeyboard = false;

  function isForTheGame(event: KeyboardEvent): boolean {
    if (event.defaultPrevented || hasCommand(event) || event.altKey || isComposing(event)) return false;
    const target = event.target as Element;
    if (target === canvas || target === document.body) return true;
    if (isTyping(event) || target.closest("dialog, [role=menu]")) return false;
    // The table has no use for Space, so it still strikes straight after an edit.
    if (target.closest("[role=grid], [role=tree]")) return event.code === "Space" && !target.matches("button");
    // Letters are free everywhere else. Space and the arrows belong to the focused control, unless it is a button
    // that only has the focus because it was clicked.
    return /^(Key|Digit)/.test(event.code) || (!focusedByKeyboard && target.matches("button"));
  }

  function steer(): void {
    const along = (axis: 0 | 1): number => [...held].reduce((sum, code) => sum + ARROWS[code]![axis], 0);
    simulation.lead({ type: "steer", direction: [along(0), along(1)] });
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (!isForTheGame(event)) return;
    const controls = simulation.world.peek().controls_for_key(event.code);
    const arrow = ARROWS[event.code];
    if (controls.length > 0) {
      // The key is one of the running scene, which in the past may not be the one that `input` expects.
      if (!event.repeat) for (const control of controls) simulation.run((world) => world.press(control));
    } else if (arrow && event.shiftKey) {
      moveCamera(simulation, (world) => world.pan(-arrow[0] * PAN_PIXELS, -arrow[1] * PAN_PIXELS));
    } else if (arrow) {
      held.add(event.code);
      if (!event.repeat) steer();
    } else if (event.target === canvas && ["+", "=", "-"].includes(event.key)) {
      moveCamera(simulation, (world) => world.zoom(event.key === "-" ? 1 / ZOOM_STEP : ZOOM_STEP));
    } else return;
    event.preventDefault();
    // A clicked button would otherwise be pressed again when Space comes up.
    if (!focusedByKeyboard && event.target instanceof HTMLButtonElement) canvas.focus({ preventScroll: true });
  }

  function release(): void {
    if (held.size === 0) return;
    held.clear();
    steer();
  }

  const listening = new AbortController();
  const { signal } = listening;
  (polite ? canvas : document.documentElement).addEventListener("keydown", onKeyDown, { signal });
  addEventListener("keyup", (event) => held.delete(event.code) && steer(), { signal });
  addEventListener("blur", release, { signal });
  addEventListener("focusin", ({ target }) => (focusedByKeyboard = (target as Element).matches(":focus-visible")), {
    signal,
  });
  return () => listening.abort();
}
