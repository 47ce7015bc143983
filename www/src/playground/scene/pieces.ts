import type { Box, Point, Scene } from "stateyard/world/slim";
import { formatPath, getIn, setIn, type Path } from "../../editor/model/path.ts";
import { groupsOf, itemsOf, keysOf, setTidily } from "./editing.ts";
import { show } from "../../editor/model/numbers.ts";
import { isBox, isPoint, sizeOf } from "./places.ts";

/** Something on the canvas that can be dragged. Its `shape` is in the scene's units. */
export interface Piece {
  id: string;
  kind: "wall" | "area" | "waypoint" | "start";
  path: Path;
  shape: Box | Point;
  /** Its route or group. */
  owner: string;
}

const MOST_POINTS = 300;

/** Boxes before points, which is the order to draw them in. */
export function piecesOf(scene: Scene): Piece[] {
  const [boxes, points]: [Piece[], Piece[]] = [[], []];
  function add(kind: Piece["kind"], path: Path, owner = ""): void {
    const shape = getIn(scene, path);
    const boxy = kind === "wall" || kind === "area";
    if (boxy ? isBox(shape) : isPoint(shape)) {
      (boxy ? boxes : points).push({ id: formatPath(path), kind, path, shape: shape as Box | Point, owner });
    }
  }
  function addEach(kind: Piece["kind"], path: Path, owner?: string): void {
    const count = Math.min(MOST_POINTS, itemsOf(getIn(scene, path)).length);
    for (let index = 0; index < count; index++) add(kind, [...path, index], owner);
  }
  addEach("wall", ["arena", "walls"]);
  for (const route of keysOf(getIn(scene, ["arena", "waypoints"])))
    addEach("waypoint", ["arena", "waypoints", route], route);
  for (const [index, { name }] of groupsOf(scene).entries()) {
    const start = ["groups", index, "start"];
    add("area", [...start, "area"], show(name));
    add("start", start, show(name));
    addEach("start", start, show(name));
  }
  return [...boxes, ...points.slice(0, MOST_POINTS)];
}

/** A point on whole units inside the arena, or on tenths if it is a small one. */
export function snapped(scene: Scene, point: Point, room: Point = [0, 0]): Point {
  const size = sizeOf(scene);
  const steps = Math.min(...size) < 40 ? 10 : 1;
  const on = (axis: 0 | 1): number =>
    Math.round(Math.max(0, Math.min(size[axis] - room[axis], point[axis])) * steps) / steps;
  return [on(0), on(1)];
}

export function slid(scene: Scene, shape: Box | Point, [dx, dy]: Point): Box | Point {
  const moved: Point = [shape[0] + dx, shape[1] + dy];
  return shape.length === 2
    ? snapped(scene, moved)
    : [...snapped(scene, moved, [shape[2], shape[3]]), shape[2], shape[3]];
}

/** The box with these opposite corners. A straight stroke still makes one that is thick enough to see. */
export function boxBetween(scene: Scene, a: Point, b: Point): Box {
  const least = Math.min(...sizeOf(scene)) / 50;
  const size = snapped(scene, [Math.max(least, Math.abs(a[0] - b[0])), Math.max(least, Math.abs(a[1] - b[1]))]);
  return [...snapped(scene, [Math.min(a[0], b[0]), Math.min(a[1], b[1])], size), ...size];
}

/** A route repeats a point to rest there, so its repeats move with it. */
export function withShape(scene: Scene, { kind, path, shape: before }: Piece, shape: Box | Point): Scene {
  if (String(before) === String(shape)) return scene;
  if (kind !== "waypoint") return setIn(scene, path, shape);
  const route = path.slice(0, -1);
  return setIn(
    scene,
    route,
    itemsOf(getIn(scene, route)).map((point) => (String(point) === String(before) ? shape : point)),
  );
}

/** Walls can go, and so can any point of a route but its last. */
export function canRemove(scene: Scene, { kind, path }: Piece): boolean {
  return kind === "wall" || (kind === "waypoint" && itemsOf(getIn(scene, path.slice(0, -1))).length > 1);
}

export function without(scene: Scene, { path }: Piece): Scene {
  return setTidily(scene, path, undefined);
}

export function appended(scene: Scene, list: Path, item: Box | Point): { scene: Scene; id: string } {
  const path = [...list, itemsOf(getIn(scene, list)).length];
  return { scene: setIn(scene, path, item), id: formatPath(path) };
}
