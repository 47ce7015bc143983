import { readFileSync } from "node:fs";
import Ajv from "ajv";
import { create_machine, init } from "stateyard";
import schema from "stateyard/schema/machine.schema.json";
import { expect, test } from "vitest";

await init();

const validate = new Ajv().compile(schema);

/** What the reader says about shape. The schema can't know about names, and the rest follows from those. */
const SHAPE = ["unknown-key", "unknown-choice", "wrong-type", "missing", "conflict", "range"];

function readerAccepts(definition) {
  try {
    create_machine(definition).dispose();
    return true;
  } catch (error) {
    return !error.diagnostics.some(({ code }) => SHAPE.includes(code));
  }
}

const everyKey = {
  $schema: "machine.schema.json",
  name: "all",
  note: "n",
  vars: { hp: 1, seen: false, mood: "m", foe: { type: "agent" }, home: { type: "place", value: [1, 2] }, note: "n" },
  functions: { f: { args: { a: "text" }, returns: "place", stand_in: "home", note: "n" }, note: "n" },
  events: { a: { by: "agent" }, note: "n" },
  params: { speed: 1, range: { value: 1, min: -9, max: 9, step: 1, note: "n" } },
  order: "decide-first",
  initial: "A",
  enter: "hp = 1",
  tick: "hp = 1",
  states: [
    "A",
    { name: "P", type: "parallel", states: ["L", "R"], enter: "hp = 1", tick: "hp = 1", exit: "hp = 1", note: "n" },
    { name: "C", states: ["D"], initial: ["D"] },
  ],
  transitions: [
    { from: "A", on: ["a", "b"], when: "seen", to: ["L", "R"], do: "hp = 1", reenter: true, note: "n" },
    { from: ["A", "P"], after: 1, continue: true },
    { from: "*", every: "hp", always: false },
    { from: "C", always: true, when: "seen", to: "A", continue: false },
  ],
};

const REPLACEMENTS = [undefined, 0, 2, true, false, "", "A", [], ["A"], [1], {}, { value: 1 }];
const ADDITIONS = { nope: 1, on: "a", after: 1, every: 1, always: true, to: "A", continue: true, exit: "hp = 1" };

/** Every document that differs from `value` in one place. */
function* variations(value) {
  if (typeof value !== "object") return;
  const put = (key, member) => Object.assign(structuredClone(value), { [key]: member });
  for (const [key, member] of Object.entries(value)) {
    for (const other of [...REPLACEMENTS, ...variations(member)]) yield put(key, other);
  }
  if (!Array.isArray(value)) for (const [key, member] of Object.entries(ADDITIONS)) yield put(key, member);
}

test("the schema and the reader agree on every variation of a machine that uses every key", () => {
  const documents = [everyKey, ...variations(everyKey)].map((document) => JSON.parse(JSON.stringify(document)));
  const verdicts = documents.map((document) => [validate(document), readerAccepts(document)]);
  expect(documents.filter((_, at) => verdicts[at][0] !== verdicts[at][1])).toEqual([]);
  expect(verdicts[0]).toEqual([true, true]);
  expect(verdicts.filter(([valid]) => !valid).length).toBeGreaterThan(500);
});

test("the schema accepts every case's machine", () => {
  for (const file of ["semantics", "statecharts", "values"]) {
    const cases = JSON.parse(readFileSync(new URL(`../../cases/${file}.json`, import.meta.url), "utf8"));
    expect(cases.filter(({ machine }) => !validate(machine))).toEqual([]);
  }
});
