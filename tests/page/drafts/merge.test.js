import { expect, test } from "vitest";
import { merge } from "../../../www/src/playground/json/merge.ts";

const row = (to, more) => ({ from: "A", to, ...more });
const [x, y, z] = ["X", "Y", "Z"].map((to) => row(to));

test.each([
  ["different keys", { a: 1, b: 1 }, { a: 2, b: 1 }, { a: 1, b: 3, c: 4 }, { a: 2, b: 3, c: 4 }],
  ["a key that one removes", { a: 1, b: 1 }, { b: 1 }, { a: 1, b: 2 }, { b: 2 }],
  ["an object that both add", {}, { vars: { a: 1 } }, { vars: { b: 2 } }, { vars: { a: 1, b: 2 } }],
  ["the last row, and one after it", [x, y], [x, row("W")], [x, y, z], [x, row("W"), z]],
  ["two cells of a row", [x, y], [x, row("W")], [x, row("Y", { on: "go" })], [x, row("W", { on: "go" })]],
  ["a row that is pushed down", [x, y], [x, row("W")], [z, x, y], [z, x, row("W")]],
  ["rows that both add", [x], [x, y], [x, z], [x, y, z]],
  ["the same row, added by both", [x], [row("W"), y, x], [y, x], [row("W"), y, x]],
  ["a row that the other moves", [x, y, z], [x, y, row("W")], [z, x, y], [row("W"), x, y]],
  ["a row that one deletes and the other moves", [x, y, z], [x, y], [z, x, y], [x, y]],
  [
    "a row beside a new one",
    [x, y],
    [x, row("Y", { on: "go" })],
    [x, row("Y", { do: "a" }), z],
    [x, row("Y", { on: "go", do: "a" }), z],
  ],
  [
    "a state that gains an action",
    ["A", "B"],
    ["A", { name: "B", enter: "a" }],
    ["B", "A", "C"],
    [{ name: "B", enter: "a" }, "A", "C"],
  ],
  ["a row that one deletes", [x, y, z], [y, z], [x, y, row("W")], [y, row("W")]],
])("edits to %s are both kept", (_, base, text, document, value) => {
  expect(merge(base, text, document, "text")).toEqual({ value, conflicts: [] });
});

test.each([
  ["one value", { a: 1, b: 1 }, { a: 2, b: 1 }, { a: 3, b: 4 }, ["a"], { a: 2, b: 4 }, { a: 3, b: 4 }],
  ["a point", { at: [1, 1] }, { at: [2, 1] }, { at: [1, 3] }, ["at"], { at: [2, 1] }, { at: [1, 3] }],
  ["the order", [x, y, z], [y, x, z], [x, z, y], [], [y, x, z], [x, z, y]],
  ["a waypoint", [[1, 1]], [[2, 1]], [[1, 3]], [0], [[2, 1]], [[1, 3]]],
  ["a deleted row", [x, y], [x], [x, row("W")], [1], [x], [x, row("W")]],
])("edits to %s conflict, and the winner's stays", (_, base, text, document, path, textWins, documentWins) => {
  expect(merge(base, text, document, "text")).toEqual({ value: textWins, conflicts: [path] });
  expect(merge(base, text, document, "document").value).toEqual(documentWins);
});

test("a key named __proto__ stays a key", () => {
  const { value } = merge({ a: 1 }, JSON.parse('{"a": 1, "__proto__": {"b": 1}}'), { a: 2 }, "text");
  expect(JSON.stringify(value)).toBe('{"a":2,"__proto__":{"b":1}}');
});
