// The samples here were saved by earlier versions. Add to them, and never make them again.
import { create_machine, create_world, init } from "stateyard/world";
import { expect, test } from "vitest";
import machine from "../../stored/machine-format-1.json";
import held from "../../stored/machine-held-format-1.json";
import values from "../../stored/machine-values-format-1.json";
import world from "../../stored/world-format-1.json";

await init();

test("a machine saved in format 1 keeps its values, history, timers, mail and random numbers", () => {
  const resumed = create_machine(machine.definition, { snapshot: machine.snapshot });
  for (const expected of machine.afterwards) {
    const values = ["luck", "beats", "mail", "far", "armed", "speed"].map((name) => resumed.get(name));
    expect([...resumed.leaves, ...values].join(" ")).toBe(expected);
    resumed.tick(0.5);
  }
});

test("a timer goes on from a snapshot whose columns lie elsewhere", () => {
  const resumed = create_machine(held.definition, { snapshot: held.snapshot });
  resumed.tick(0.25);
  expect(resumed.state).toBe("Wait");
  resumed.tick(0.25);
  expect(resumed.state).toBe("Drop");
});

test("a machine saved with texts, agents and places has them again", () => {
  const functions = { agent_of: (id) => `the ${id}` };
  const resumed = create_machine(values.definition, { snapshot: values.snapshot, functions });
  const all = () => ["mood", "foe", "home"].map((name) => resumed.get(name));
  expect(all()).toEqual(["졸림", "the bat", { x: 3, y: 4 }]);
  resumed.tick(1);
  expect([...all(), resumed.state]).toEqual(["cross", "the orc", { x: 1, y: 2 }, "Fight"]);
});

test("a scene and its snapshot, saved in format 1, still open and go on as they did", () => {
  const resumed = create_world(world.scene, { snapshot: world.snapshot });
  expect(resumed.steps).toBe(250);
  resumed.step(200);
  expect(resumed.agents().map((id) => resumed.agent(id))).toMatchObject(world.afterwards);
});
