// The bugs that docs/debugging.md walks through are real, and its fixes fix them.
import { readFileSync } from "node:fs";
import { create_machine, init } from "stateyard";
import * as tools from "stateyard/tools";
import { beforeAll, expect, test } from "vitest";

beforeAll(() => Promise.all([init(), tools.init()]));

const manual = readFileSync("docs/debugging.md", "utf8");
const [bear, sniper] = [...manual.matchAll(/```json live\n([^`]+)```/g)].map(([, text]) => JSON.parse(text));
const codesOf = (definition) => tools.check(definition).map(({ code }) => code);

test("the bear", () => {
  const machine = create_machine(bear);
  machine.send("hit");
  expect([machine.state, machine.explain("hit")[1].by, codesOf(bear)]).toEqual([
    "Asleep",
    0,
    ["shadowed", "unreachable"],
  ]);
  bear.transitions[0].continue = true;
  machine.update(bear);
  machine.send("hit");
  expect([machine.state, machine.get("hp"), codesOf(bear)]).toEqual(["Angry", 80, []]);
});

test("the sniper", () => {
  const machine = create_machine(sniper);
  machine.tick(30);
  expect([machine.fire_counts()[2], codesOf(sniper)]).toEqual([0, []]);
  delete sniper.transitions[1].to;
  machine.update(sniper);
  machine.tick(3);
  expect(machine.fire_counts()[2]).toBe(1);
});
