/** Checks on what a caller passes to a world, which wasm would otherwise coerce in silence. */
import { wrong_argument } from "../errors/arguments.ts";
import { refusal, type Term } from "../errors/refusal.ts";
import type { Payload } from "../types/index.ts";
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

/** Of an object, only what makes it an agent or a place. The rest may be large, or hold itself. */
export function plain(value: unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  const number = (part: unknown): number => (typeof part === "number" ? part : NaN);
  if (Array.isArray(value)) return value.slice(0, 3).map(number);
  if ("agent" in value) return { agent: number(value.agent) };
  return "x" in value && "y" in value ? { x: number(value.x), y: number(value.y) } : {};
}

export function plain_fields(payload: Payload | undefined): Payload | undefined {
  if (payload == null) return undefined;
  if (typeof payload !== "object" || Array.isArray(payload)) throw wrong_argument("the_payload", payload, "an_object");
  return Object.fromEntries(Object.entries(payload).map(([name, value]) => [name, plain(value)]));
}
