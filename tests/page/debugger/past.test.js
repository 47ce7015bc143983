// In the past an older scene runs than the one on show. Nothing that passes between the two may go astray.
import { expect, test } from "vitest";
import { debugging } from "./support.js";
import { Journal } from "../../../www/src/editor/explain/model/journal.ts";

const SWITCH_ON = { from: "Off", on: "flip", to: "On" };
const SWITCH_OFF = { from: "On", after: 1, to: "Off" };
const ROOM = {
  format: 1,
  arena: {
    waypoints: {
      round: [
        [20, 20],
        [140, 20],
      ],
    },
  },
  pointer: { route: "round" },
  machines: {
    lamp: { vars: { hp: 100 }, states: ["Off", "On"], transitions: [SWITCH_ON, SWITCH_OFF] },
    player: { states: [{ name: "Walk", tick: "move_to(pointer, 25)" }] },
  },
  groups: [
    { name: "lamps", machine: "lamp" },
    { name: "you", machine: "player", player: true, start: [80, 50] },
  ],
  controls: [{ label: "Flip", send: "flip" }],
};
const LAMP = ["machines", "lamp"];
const HP = [...LAMP, "vars", "hp"];

/** At step 100, of a lamp that was on from 10 to 70. */
function room() {
  const all = debugging(ROOM);
  all.simulation.step(10);
  all.simulation.input({ type: "press", control: 0 });
  all.simulation.step(90);
  return all;
}

const renamed = (value, old, name) => JSON.parse(JSON.stringify(value).replaceAll(`"${old}"`, `"${name}"`));

test("after a reorder, a breakpoint, Why and the table's light keep to their row in the past", async () => {
  const { session, simulation, world, debug, set, seek } = room();
  debug.breakpoints.toggle({ row: 1 });
  set([...LAMP, "transitions"], [SWITCH_OFF, SWITCH_ON]);
  expect([0, 1].map((row) => debug.breakpoints.has({ row }))).toEqual([true, false]);
  seek(0);
  // The table is told of a row only once in a task.
  await new Promise(setImmediate);
  const lit = [];
  session.machine.fired.on(({ row }) => lit.push(row));
  simulation.step(100);
  expect([world.steps, debug.breakpoints.onShow(debug.stop.value.at).row]).toEqual([70, 0]);
  expect([lit, debug.rowOnShow(0)]).toEqual([[1, 0], 1]);
});

test("a breakpoint keeps to its row through a mistake, and comes back when its deletion is undone", () => {
  const { document, debug, set } = room();
  const marked = () => [0, 1, 2].filter((row) => debug.breakpoints.has({ row }));
  debug.breakpoints.toggle({ row: 1 });
  set([...LAMP, "transitions"], [{ from: "Of" }, SWITCH_ON, SWITCH_OFF]);
  expect([document.errors.value.length > 0, marked()]).toEqual([true, [2]]);
  set([...LAMP, "transitions"], [SWITCH_ON]);
  expect(marked()).toEqual([]);
  document.undo();
  document.undo();
  expect(marked()).toEqual([1]);
});

test.each([
  ["Use the current table", ({ debug }) => debug.applyPresentTable()],
  ["Take over", ({ debug }) => debug.takeOver()],
  ["an edit", ({ set }) => set(HP, 5)],
])("after renames, %s in the past leaves agents in their state", (_, bringUpToDate) => {
  const all = room();
  const { document, world, set, seek } = all;
  for (const [old, name] of [
    ["On", "Lit"],
    ["Lit", "Bright"],
  ]) {
    set(LAMP, renamed(document.value.value.machines.lamp, old, name), {
      within: { lamp: { states: { [old]: name } } },
    });
  }
  set(["groups", 0, "name"], "lights", { groups: { lamps: "lights" } });
  seek(30);
  bringUpToDate(all);
  expect(world.agent(0)).toMatchObject({ group: "lights", state: "Bright" });
});

test("a start value that is replaced in the past reaches the agents, and the one that it replaced stays away", () => {
  const { world, set, seek } = room();
  set(HP, 50);
  seek(30);
  set(HP, 70);
  expect(world.get(0, "hp")).toBe(70);
  seek(100);
  expect(world.get(0, "hp")).toBe(70);
});

test("in the past, a button presses its own control, and a newer one brings in the current table", () => {
  const { simulation, world, debug, set, seek } = room();
  set(["controls"], [{ label: "Again", send: "flip" }, ...ROOM.controls]);
  seek(80);
  simulation.input({ type: "press", control: 1 });
  expect([world.state(0), debug.recording.isOld, simulation.failure.value]).toEqual(["On", true, []]);
  seek(75);
  simulation.input({ type: "press", control: 0 });
  expect([world.state(0), debug.recording.isOld, simulation.failure.value]).toEqual(["On", false, []]);
});

test("recorded inputs follow the controls and events that an edit in the past has moved and renamed", () => {
  const { simulation, document, world, set, seek } = room();
  simulation.input({ type: "send", to: 0, event: "flip" });
  simulation.step(10);
  seek(5);
  set(["controls"], [{ label: "Kick", send: "kick" }, ...ROOM.controls]);
  document.edit((scene) => renamed(scene, "flip", "flick"), {
    renames: { within: { lamp: { events: { flip: "flick" } } } },
  });
  expect([20, 90, 110].map((step) => (seek(step), world.state(0)))).toEqual(["On", "Off", "On"]);
});

test.each([
  ["Take over", 120, ({ debug }) => debug.takeOver()],
  ["going back to now", 125, ({ seek }) => seek(Infinity)],
])("after %s, the player stops if no key is down", (_, step, returnToPresent) => {
  const all = room();
  const { simulation, world, seek } = all;
  simulation.lead({ type: "steer", direction: [0, 1] });
  simulation.step(30);
  seek(step);
  simulation.lead({ type: "steer", direction: [0, 0] });
  returnToPresent(all);
  simulation.step();
  const { pointer } = world;
  simulation.step(30);
  expect(world.pointer).toEqual(pointer);
});

test("Take over lets go of a key that was released in the part that it forgets", () => {
  const { simulation, world, debug, seek } = room();
  simulation.lead({ type: "steer", direction: [0, 1] });
  simulation.step(30);
  simulation.lead({ type: "steer", direction: [0, 0] });
  seek(110);
  debug.takeOver();
  const { pointer } = world;
  simulation.step(30);
  expect(world.pointer).toEqual(pointer);
});

test.each([
  ["Reset", ({ simulation }) => simulation.reset()],
  ["taking over before it", ({ seek, debug }) => (seek(100), debug.takeOver())],
])("the notice of a flicker goes with %s", (_, undoIt) => {
  const all = room();
  all.set(
    [...LAMP, "transitions"],
    [
      { from: "Off", to: "On" },
      { from: "On", to: "Off" },
    ],
  );
  all.simulation.step(10);
  expect(all.debug.flicker.value).toMatchObject({ rows: [0, 1] });
  undoIt(all);
  expect(all.debug.flicker.value).toBe(null);
});

test("Timeline does not give a new agent the band of the last one with its id", () => {
  const { simulation, debug } = room();
  simulation.input({ type: "remove", agent: 0 });
  simulation.input({ type: "add", group: "lamps" });
  const bandAt = (step) => debug.recording.history.lifeOf(0, step).map(({ step, leaves }) => `${step} ${leaves}`);
  expect([bandAt(50), bandAt(100)]).toEqual([["0 Off", "10 On", "70 Off", "100 "], ["100 Off"]]);
});

test("the inspector's log keeps to its rows through an edit too", () => {
  const journal = new Journal();
  const fire = (row, rows) =>
    journal.hear({ type: "transition", row, from: "Off", to: "On", event: null }, 0, () => ({ vars: {}, rows }));
  fire(0, [SWITCH_ON, SWITCH_OFF]);
  fire(0, [SWITCH_OFF, SWITCH_ON]);
  const { past, rowOf } = journal.read(10, 0, [{ ...SWITCH_ON, when: "true" }]);
  expect(past.map(rowOf)).toEqual([0, undefined]);
});
