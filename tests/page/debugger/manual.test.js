// The bugs that docs/debugging.md walks through are real, and its fixes fix them.
import { readFileSync } from "node:fs";
import * as tools from "stateyard/tools";
import { create_machine, create_world, init } from "stateyard/world";
import { beforeAll, expect, test } from "vitest";
import { Recording } from "../../../www/src/player/debugger/model/recording.ts";
import { setIn } from "../../../www/src/editor/model/path.ts";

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

test("the guard", () => {
  const scene = setIn(JSON.parse(readFileSync("www/examples/guard.json", "utf8")), ["groups", 0, "count"], 1);
  const world = create_world(scene);
  const recording = new Recording(world);
  const flickers = [];
  recording.flickered.on(({ rows }) => flickers.push(rows));
  const chasesIn = ({ bands }) => bands.get(0).filter(({ leaves }) => leaves[0] === "Chase").length;
  // The player walks up to the guard, and backs off whenever it gives chase.
  while (chasesIn(recording.history) < 4 && world.steps < 1200) {
    const [guard, player] = [0, 1].map((id) => world.agent(id).position);
    world.point(world.state(0) === "Patrol" ? guard : player.map((at, axis) => 2 * at - guard[axis]));
    world.step(6);
  }
  expect(flickers[0]).toEqual([0, 2]);

  const end = world.steps;
  recording.recorder.seek(0);
  flickers.length = 0;
  world.update(setIn(scene, ["machines", "guard", "params", "lose", "value"], 35));
  recording.recorder.seek(end);
  expect([chasesIn(recording.before.history), chasesIn(recording.history), flickers]).toEqual([4, 1, []]);
});
