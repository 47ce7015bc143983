/** Checks on what a caller passes to a world, which wasm would otherwise coerce in silence. */
import { wrong_argument } from "../arguments.ts";
import type { Point } from "./scene.ts";

export function check_point(point: Point): [x: number, y: number] {
  if (!Array.isArray(point) || point.length !== 2 || !point.every(Number.isFinite)) {
    throw wrong_argument("the point", point, "two finite numbers, like [80, 50]");
  }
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
