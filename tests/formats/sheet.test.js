import {
  decode_text,
  detect_format,
  export_machine,
  export_rows,
  import_machine,
  import_rows,
  init,
} from "stateyard/tools";
import { beforeAll, expect, test } from "vitest";
import { refusalOf } from "./machines.js";

beforeAll(() => init());

const CLEAN =
  "from,on,after,when,to,do\nTuần tra,see,,gap < 2.5,追击,\"emit('go', speed: 1.5)\"\n追击,,0.5,,Tuần tra,\n";
const ROWS = [
  { from: "Tuần tra", on: "see", when: "gap < 2.5", to: "追击", do: "emit('go', speed: 1.5)" },
  { from: "追击", after: 0.5, to: "Tuần tra" },
];
const rowsOf = (text) => import_machine(text).definition.transitions;
const SEMICOLONS =
  "from;on;after;when;to;do\nTuần tra;see;;gap < 2,5;追击;emit('go', speed: 1,5)\n追击;;0,5;;Tuần tra;\n";

test.each(
  Object.entries({
    "a clean file": CLEAN,
    "a byte order mark and CRLF": "\ufeff" + CLEAN.replaceAll("\n", "\r\n"),
    "old Mac line ends": CLEAN.replaceAll("\n", "\r"),
    "semicolons and decimal commas": SEMICOLONS,
    "Excel's separator line": "sep=;\n" + SEMICOLONS,
    tabs: SEMICOLONS.replaceAll(";", "\t"),
    "padded cells": CLEAN.replace(/,(?! speed)/g, " ,\u00a0").replace('\u00a0"', '  "'),
    "empty rows": CLEAN.replaceAll("\n", "\n,,,,,\n\n"),
    "an empty first column": CLEAN.replace(/^(?=.)/gm, ","),
    "a total": CLEAN + "Total,,0.5,,,\n",
    "a Markdown fence": "```csv\n" + CLEAN + "```\n",
    "a title": "Guard, second draft\n\n" + CLEAN,
    "a repeated header": CLEAN.replace("\n追击", "\nfrom,on,after,when,to,do\n追击"),
    "other header words": CLEAN.replace(/.*/, "Current State,TRIGGER,After (s),Guard,next_state,Action"),
    "Chinese header words": CLEAN.replace(/.*/, "当前状态,事件,after,条件,下一状态,动作"),
    "decomposed accents": CLEAN.normalize("NFD"),
    "dashes for empty cells": CLEAN.replace(/(?<=,)(?=,|$)/gm, "-"),
    "a timer among the events": CLEAN.replace(",,0.5,", ",after 500 ms,,"),
    "a Markdown table": SEMICOLONS.replaceAll(";", " | ")
      .replace(/^(.+)$/gm, "| $1 |")
      .replace("\n", "\n|---|:-:|---|---|---|---|\n")
      .replace(/(\d),(\d)/g, "$1.$2"),
  }),
)("a list reads the same with %s", (_, text) => {
  expect(import_machine(text).definition).toEqual({ vars: { gap: 0 }, transitions: ROWS });
});

test.each(
  Object.entries({
    "states down": "State \\ Event,see,next\nIdle,Run,-\nRun,,Idle\n",
    "no corner, and a title": "My guard;;\n;see;next\nIdle;Run;—\nRun;;Idle\n",
    "a plain corner": "State\tsee\tnext\nIdle\tRun\nRun\t\tIdle\n",
    "the states last": "see,next,State\nRun,-,Idle\n,Idle,Run\n",
    "events down": "Event,Idle,Run\nsee,Run,-\nnext,-,Idle\n",
    "next states across": "From \\ To,Idle,Run\nIdle,,see\nRun,next,\n",
  }),
)("a matrix reads the same with %s", (_, text) => {
  expect(import_machine(text).definition).toEqual({
    states: ["Idle", "Run"],
    transitions: [
      { from: "Idle", on: "see", to: "Run" },
      { from: "Run", on: "next", to: "Idle" },
    ],
  });
});

test("what is left out or made up is noted with its line", () => {
  const text =
    "Door\n\nstate,event,condition,next state,action,owner\nShut,push,has the key,Open,playSound(),Mai\n,kick,,Broken,,\nTotal\n";
  const { definition, notes } = import_machine(text);
  expect(definition).toEqual({
    vars: { has_the_key: false },
    transitions: [
      { from: "Shut", on: "push", when: "has_the_key", to: "Open", do: "emit('playSound')" },
      { from: "Shut", on: "kick", to: "Broken" },
    ],
  });
  expect(notes.map(({ line }) => line)).toEqual([1, 3, 4, 4, 4, 5, 6]);
  expect(notes[1].message).toContain('"owner"');
});

test("states that differ only in case are pointed out", () => {
  expect(import_machine("from,on,to\nIdle,go,Run\nRun,stop,idle").notes).toEqual([
    { line: 3, message: expect.stringContaining("differ in case") },
  ]);
});

test.each([
  ["from,on,when,to\nA,go,hp = 0,B\n", "line 2", "`=` sets a variable"],
  ["from,on,to\r\n\r\nA,go,B,C\r\n", "line 3", 'the cell "C" has no heading'],
  ['from,on,to\nA,"go,B\nB,back,A\n', "line 2", "never closed"],
  ['from,after,to\nA,"1,500",B\n', "line 2", "decimal comma or a thousands separator"],
  ["from;after;to\nA;1.500,25;B\n", "line 2", "is not a number"],
  ["from,source,to\nA,A,B\n", "line 1", 'both mean "from"'],
  ["from,on,after,to\nA,go,2,B\n", "line 2", "only one of"],
  ["from,on,to\nCaf\ufffd,go,B\n", "line 2", "not UTF-8"],
  ["a,b,c\n1,2,3\n", "line 1", "no header"],
])("%j is refused at its line", (text, path, words) => {
  expect(refusalOf(() => import_machine(text, "csv"))[0]).toMatchObject({
    path,
    message: expect.stringContaining(words),
  });
});

test("bytes that are not UTF-8 get a message that says how to save them", () => {
  for (const bytes of [Buffer.from("from,to\nCafé,B", "latin1"), Buffer.from("\ufefffrom,to", "utf16le")]) {
    expect(refusalOf(() => decode_text(bytes))[0].help).toContain("CSV UTF-8");
  }
});

test("JSON opens with a byte order mark and CRLF", () => {
  const text = "\ufeff" + JSON.stringify({ states: ["A"] }, null, 2).replaceAll("\n", "\r\n");
  expect(import_machine(text)).toEqual({ definition: { states: ["A"] }, notes: [], format: "json" });
  expect(refusalOf(() => detect_format("Dear reader, hello.\nGoodbye, reader."))[0].code).toBe("format");
});

test("an export is marked as UTF-8, and no cell runs as a formula", () => {
  const transitions = [
    { from: "=cmd|' /C calc'!A0", on: "+1", when: "-1 < 0", to: "@SUM(A1)", note: "fine;=1+1\t-2" },
    { from: "@SUM(A1)", after: -1, to: "Đuổi", note: "'=kept" },
  ];
  for (const format of ["csv", "tsv"]) {
    const text = export_machine({ transitions }, format);
    expect(text).toMatch(/^\ufefffrom/);
    expect(text.split(/[,;\t\n]/).filter((cell) => /^"?[=+@-]/.test(cell))).toEqual(["-1"]);
    expect(rowsOf(text)).toEqual(transitions);
  }
});

test("an export says what rows alone can't hold", () => {
  const notes = [];
  expect(export_machine({ vars: { hp: 3 }, transitions: [{ from: "A", on: "go", to: "B" }] }, "csv", { notes })).toBe(
    "\ufefffrom,on,when,to,do\r\nA,go,,B,\r\n,,,,\r\nvariable,value,,,\r\nhp,3,,,\r\n",
  );
  expect(notes).toEqual([{ line: null, message: expect.stringContaining("can't hold") }]);
});

test("a state that only a row without effect names is kept", () => {
  const text = export_machine({ transitions: [{ from: "First" }, { from: "A", on: "go", to: "B" }] }, "csv");
  expect(import_machine(text).definition.states).toEqual(["First", "A", "B"]);
});

test("rows cross the clipboard unchecked, with or without a header", () => {
  const rows = [...ROWS, { from: ["A", "B"], when: "not finished (", reenter: true }];
  expect(import_rows(export_rows(rows))).toEqual({ rows, notes: [] });
  expect(import_rows("A\tgo\tB\r\nB\tback\tA\r\n").rows).toEqual([
    { from: "A", on: "go", to: "B" },
    { from: "B", on: "back", to: "A" },
  ]);
  expect(import_rows("A\t\thp < 1\tB\thp = 9").rows).toEqual([{ from: "A", when: "hp < 1", to: "B", do: "hp = 9" }]);
});

test.each([
  ["NOT seen", "not seen"],
  ["not player visible", "not player_visible"],
  ["player not visible", "not player_visible"],
  ["seen AND NOT low health", "seen and not low_health"],
  ["nothing seen", "nothing_seen"],
  ["None", undefined],
])("the condition %j is %j", (cell, when) => {
  expect(rowsOf(`from,on,when,to,do\nA,go,${cell},B,None`)).toEqual([{ from: "A", on: "go", when, to: "B" }]);
});

test("a declared variable may be named None", () => {
  const machine = { vars: { None: true }, transitions: [{ from: "A", when: "None", to: "B" }] };
  expect(rowsOf(export_machine(machine, "csv"))).toEqual(machine.transitions);
});

test("a Mealy table's outputs are emitted, and its total is no row", () => {
  expect(rowsOf("State,Input,Next State,Output\nS0,0,S0,0\nS0,1,S1,01\nTotal,,,1")).toEqual([
    { from: "S0", on: "0", to: "S0", do: "emit('0')" },
    { from: "S0", on: "1", to: "S1", do: "emit('01')" },
  ]);
});

test("Markdown's marks for code and emphasis are no part of a cell", () => {
  const rows =
    "| `Idle` | *go* | `a * b * 2 > 1` | **Run** |\n| **`Run`**, _Idle_ | stop | | Idle |\n| * | hit | | `Run` |";
  expect(rowsOf(`| **From** | On | When | To |\n|---|---|---|---|\n${rows}`)).toEqual([
    { from: "Idle", on: "go", when: "a * b * 2 > 1", to: "Run" },
    { from: ["Run", "Idle"], on: "stop", to: "Idle" },
    { from: "*", on: "hit", to: "Run" },
  ]);
});
