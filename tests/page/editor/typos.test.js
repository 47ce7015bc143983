import * as tools from "stateyard/tools";
import { readdirSync, readFileSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { mistakesSoFar } from "../../../www/src/editor/fields/typos.ts";
import { statesOf } from "../../../www/src/editor/model/definition.ts";

beforeAll(() => tools.init());

const DOG = {
  vars: { hp: 1, tame: false },
  states: ["Sit", "Run"],
  transitions: [
    { from: "Sit", when: "broken +", to: "Run" },
    { from: "Run", on: "call", to: "Sit" },
  ],
};
const source = { document: { format: 1, machines: { dog: DOG }, groups: [] }, machine: "dog" };
const PATHS = { when: ["transitions", 1, "when"], after: ["transitions", 1, "after"], tick: ["states", 0, "tick"] };

test.each([
  ["when", "hq|", []],
  ["when", "hq |", ["hq"]],
  ["when", "hq > |", ["hq"]],
  ["when", "hq| > 3", []],
  ["when", "hq > 3 and (se|", ["hq"]],
  ["when", "ta| and hq > 3", ["hq"]],
  ["when", "hp = |", []],
  ["when", "hp = 3|", ["="]],
  ["when", "hp > 3 an|", []],
  ["when", "hp > 3 an t|", ["an"]],
  ["when", "hp and t|", ["hp"]],
  ["when", "in('Rn|')", []],
  ["when", "in('Rn') and|", ["Rn"]],
  ["after", "hq + |", ["hq"]],
  ["tick", "if tame { move_to(playr, |", ["playr"]],
])("in %s, `%s` underlines %j", (key, typed, wanted) => {
  const text = typed.replace("|", "");
  const found = mistakesSoFar(tools, source, PATHS[key], text, typed.indexOf("|"));
  expect(found.map(({ span }) => text.slice(...span))).toEqual(wanted);
});

const EXAMPLES = new URL("../../../www/examples/", import.meta.url);

test.each(readdirSync(EXAMPLES))("typing the expressions of %s key by key underlines nothing", (file) => {
  const document = JSON.parse(readFileSync(new URL(file, EXAMPLES), "utf8"));
  const nags = [];
  for (const [machine, definition] of Object.entries(document.machines)) {
    const owners = [
      ...definition.transitions.map((row, at) => [["transitions", at], row]),
      ...statesOf(definition).map(({ path, state }) => [path, state]),
    ];
    for (const [path, owner] of owners) {
      for (const key of ["when", "do", "enter", "tick", "exit"].filter((key) => owner[key])) {
        for (let length = 1; length <= owner[key].length; length++) {
          const text = owner[key].slice(0, length);
          if (mistakesSoFar(tools, { document, machine }, [...path, key], text, length).length > 0) nags.push(text);
        }
      }
    }
  }
  expect(nags).toEqual([]);
});
