import type { World } from "stateyard/world/slim";
import type { Simulation } from "../model/simulation.ts";

export const ZOOM_STEP = 1.4;

export function moveCamera(simulation: Simulation, move: (world: World) => void): void {
  move(simulation.world.peek());
  simulation.repaint();
}
