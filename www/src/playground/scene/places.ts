import type { Box, Point, Scene } from "stateyard/world/slim";
import { getIn } from "../../editor/model/path.ts";

export const USUAL_SIZE: Point = [160, 100];

function isNumbers(value: unknown, length: number): boolean {
  return Array.isArray(value) && value.length === length && value.every(Number.isFinite);
}

export function isPoint(value: unknown): value is Point {
  return isNumbers(value, 2);
}

export function isBox(value: unknown): value is Box {
  return isNumbers(value, 4);
}

export function sizeOf(scene: Scene): Point {
  const size = getIn(scene, ["arena", "size"]);
  return isPoint(size) ? size : USUAL_SIZE;
}

/** A point that is these shares of the way across and down the arena. */
export function pointAt(scene: Scene, across: number, down: number): Point {
  const [width, height] = sizeOf(scene);
  return [Math.round(width * across), Math.round(height * down)];
}

/** The `index`th of `count` points on a ring round the middle of the arena. */
export function onRing(scene: Scene, index: number, count: number): Point {
  const angle = (2 * Math.PI * index) / count;
  return pointAt(scene, 0.5 - 0.3 * Math.cos(angle), 0.5 - 0.3 * Math.sin(angle));
}
