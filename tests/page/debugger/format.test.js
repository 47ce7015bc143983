import { expect, test } from "vitest";
import { formatSides, formatTime, formatValue, readNumber } from "../../../www/src/editor/explain/format.ts";

test("two sides that differ never look the same", () => {
  expect(formatSides(34.24, 30)).toEqual(["34.2", "30"]);
  expect(formatSides(30.004, 30)).toEqual(["30.004", "30"]);
  expect(formatSides(0.1 + 0.2, 0.3)).toEqual(["0.30000000000000004", "0.3"]);
  expect([1e-9, -Infinity, NaN, true].map((value) => formatValue(value))).toEqual(["1e-9", "-∞", "NaN", "true"]);
});

test("times", () => {
  expect([formatTime(59.99), formatTime(65.3), formatTime(1 / 60, 2), formatTime(3605, 0)]).toEqual([
    "0:59.9",
    "1:05.3",
    "0:00.01",
    "1:00:05",
  ]);
});

test("numbers as they are typed", () => {
  expect(["２５", "1,5", " -∞", "", "ten"].map(readNumber)).toEqual([25, 1.5, -Infinity, null, null]);
});
