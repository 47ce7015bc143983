/** Checks on what a caller passes to a world, which wasm would otherwise coerce in silence. */
import { wrong_argument } from "../errors/arguments.ts";
import { refusal, type Term } from "../errors/refusal.ts";
import type { Point } from "./scene.ts";

export function check_point(point: Point): [x: number, y: number] {
  if (!Array.isArray(point)) throw wrong_argument("the_point", point, "two_finite_numbers");
  const length: number = point.length;
  if (length !== 2) throw refusal("point_of_wrong_length", { length });
  if (!Number.isFinite(point[0])) throw wrong_argument("the_point_x", point[0], "two_finite_numbers");
  if (!Number.isFinite(point[1])) throw wrong_argument("the_point_y", point[1], "two_finite_numbers");
  return [point[0], point[1]];
}

/** As the raw calls take it: no x stands for no point. */
export function check_optional_point(point: Point | null | undefined): [x: number | undefined, y: number] {
  return point == null ? [undefined, 0] : check_point(point);
}

export function check_number(what: Term, number: number): number {
  if (typeof number !== "number" || Number.isNaN(number)) throw wrong_argument(what, number, "a_number");
  return number;
}

export function check_whole(what: Term, number: number): number {
  if (typeof number !== "number" || number >>> 0 !== number)
    throw wrong_argument(what, number, "a_whole_number_from_zero");
  return number;
}

export function check_scalar(value: number | boolean): number | boolean {
  return typeof value === "boolean" ? value : check_number("the_value", value);
}
