// What the JavaScript functions add to the library, whose own tests are in crate/tests/formats.
import {
  decode_text,
  detect_format,
  export_machine,
  export_rows,
  import_machine,
  import_rows,
  init,
  read_cell,
  write_cell,
} from "stateyard/tools";
import { beforeAll, expect, test } from "vitest";
import { refusalOf } from "./machines.js";

beforeAll(() => init());

const rows = [{ from: "A", on: "go", to: "B" }];

test("an export pushes its notes, and takes a document as text too", () => {
  const notes = [];
  const text = export_machine(JSON.stringify({ vars: { hp: 3 }, transitions: rows }), "tsv", { notes });
  expect(detect_format(text)).toBe("tsv");
  expect(notes).toMatchObject([
    { line: null, id: "sheet_further_tables", message: expect.stringContaining("can't hold") },
  ]);
});

test("rows cross the clipboard", () => {
  expect(import_rows(export_rows(rows))).toEqual({ rows, notes: [] });
});

test("a refusal is thrown with its line", () => {
  expect(refusalOf(() => import_machine("from,on,to\nA,go,B,C"))).toMatchObject([{ code: "syntax", path: "line 2" }]);
});

test("bytes that are not UTF-8 get a message that says how to save them", () => {
  for (const bytes of [Buffer.from("from,to\nCafé,B", "latin1"), Buffer.from("\ufefffrom,to", "utf16le")]) {
    expect(refusalOf(() => decode_text(bytes))[0].help).toContain("CSV UTF-8");
  }
});

test.each([
  ["from", "Idle， 巡逻", { from: ["Idle", "巡逻"] }, "Idle, 巡逻"],
  ["from", "Any", { from: "*" }, "*"],
  ["to", "-", {}, ""],
  ["on", '"after lunch"', { on: "after lunch" }, '"after lunch"'],
  ["on", "After 500 ms", { after: 0.5 }, "after 0.5"],
  ["on", "every wait", { every: "wait" }, "every wait"],
  ["on", "Always", { always: true }, "always"],
  ["on", "hp < 30", { when: "hp < 30" }, ""],
])("under %s, %j is read and written", (column, text, keys, written) => {
  expect(read_cell(column, text)).toEqual(keys);
  expect(write_cell(column, keys)).toBe(written);
});

test("a row that is still being typed can be shown", () => {
  expect(write_cell("from", { from: ["A", 3, null] })).toBe("A");
  expect(write_cell("on", { always: false, after: [1] })).toBe("after [1]");
  expect(refusalOf(() => read_cell("when", "a"))[0].code).toBe("bad-value");
});

test("a wrong argument is named", () => {
  expect(refusalOf(() => import_machine("a", "mermiad"))[0].help).toContain('"mermaid"');
  expect(refusalOf(() => import_machine({}))[0].message).toBe("expected text, but found object");
  expect(refusalOf(() => import_machine("a", "csharp"))[0].message).toContain("not imported");
  expect(
    refusalOf(() => export_machine({ machines: { guard: { states: ["A"] } } }, "csv", { machine: "gaurd" }))[0].help,
  ).toContain('"guard"');
});
