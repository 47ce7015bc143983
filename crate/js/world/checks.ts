/** Checks on what a caller passes to a world, which wasm would otherwise coerce in silence. */
import { wrong_argument } from "../arguments.ts";
import { refusal } from "../error.ts";
import type { Point } from "./scene.ts";

export function check_point(point: Point): [x: number, y: number] {
  const wanted = "two finite numbers, like [80, 50]";
  if (!Array.isArray(point)) throw wrong_argument("the point", point, wanted);
  const length: number = point.length;
  if (length !== 2) throw refusal("bad-value", `the point is a list of ${length}`, `Pass ${wanted}.`);
  if (!Number.isFinite(point[0])) throw wrong_argument("the point's x", point[0], wanted);
  if (!Number.isFinite(point[1])) throw wrong_argument("the point's y", point[1], wanted);
  return [point[0], point[1]];
}

/** As the raw calls take it: no x stands for no point. */
export function check_optional_point(point: Point | null | undefined): [x: number | undefined, y: number] {
  return point == null ? [undefined, 0] : check_point(point);
}

export function check_number(what: string, number: number): number {
  if (typeof number !== "number" || Number.isNaN(number)) throw wrong_argument(what, number, "a number");
  return number;
}

export function check_whole(what: string, number: number): number {
  if (typeof number !== "number" || number >>> 0 !== number)
    throw wrong_argument(what, number, "a whole number from 0");
  return number;
}

export function check_scalar(value: number | boolean): number | boolean {
  return typeof value === "boolean" ? value : check_number("the value", value);
}
