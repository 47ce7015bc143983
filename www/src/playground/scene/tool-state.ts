import { batch, signal } from "@preact/signals";
import type { Scene } from "stateyard/world/slim";
import { getIn } from "../../editor/model/path.ts";
import type { Session } from "../../player/model/session.ts";
import { freeName } from "../../editor/model/values.ts";
import { keysOf } from "./editing.ts";
import { without, type Piece } from "./pieces.ts";

// What the layer over the canvas and the toolbar under it share.

export const MODES = ["move", "wall", "waypoint"] as const;

export const toolMode = signal<(typeof MODES)[number]>("move");
export const pickedId = signal<string | null>(null);
export const chosenRoute = signal<string | null>(null);

export function resetTools(): void {
  batch(() => {
    toolMode.value = "move";
    pickedId.value = chosenRoute.value = null;
  });
}

export function removePiece(document: Session["document"], piece: Piece): void {
  document.edit((scene) => without(scene, piece));
  pickedId.value = null;
}

/** The scene's routes, the name that a new one would get, and the one that the next waypoint goes to. */
export function routeChoice(scene: Scene): { routes: string[]; newRoute: string; route: string } {
  const routes = keysOf(getIn(scene, ["arena", "waypoints"]));
  const newRoute = freeName("route", routes);
  return { routes, newRoute, route: routes.find((name) => name === chosenRoute.value) ?? newRoute };
}
