import { init } from "stateyard/world/slim";
import { readFileSync } from "node:fs";
import { afterEach, beforeAll, expect, test, vi } from "vitest";
import { setIn } from "../../../www/src/editor/model/path.ts";
import { setParam } from "../../../www/src/player/model/params.ts";
import { Session } from "../../../www/src/player/model/session.ts";

beforeAll(() => init(readFileSync(new URL("../../../pkg/wasm/world.wasm", import.meta.url))));
afterEach(() => vi.unstubAllGlobals());

const YARD = {
  format: 1,
  machines: {
    dog: { vars: { hp: 0 }, states: ["Sit", "Run"], transitions: [{ from: "*", when: "false", to: "Run" }] },
    cat: { states: ["Nap"] },
  },
  groups: [
    { name: "dogs", machine: "dog", count: 2 },
    { name: "pups", machine: "dog", vars: { hp: 5 } },
    { name: "cats", machine: "cat" },
  ],
};

/** A session on a screen that draws a frame whenever `frame` is called. */
function opened(hertz = 60) {
  let [now, waiting] = [0, undefined];
  vi.stubGlobal("requestAnimationFrame", (callback) => ((waiting = callback), 1));
  const session = new Session({ scene: YARD, origin: { kind: "new" } });
  const set = (path, value) => session.document.edit((scene) => setIn(scene, path, value));
  return { session, set, world: session.simulation.world.value, frame: () => waiting((now += 1000 / hertz)) };
}

test.each([60, 61, 144])("at %i Hz the first frame after an edit obeys it", (hertz) => {
  for (let before = 0; before < 8; before++) {
    const { set, world, frame } = opened(hertz);
    for (let made = 0; made < before; made++) frame();
    set(["machines", "dog", "transitions", 0, "when"], "true");
    frame();
    expect(world.agent(0).state, `after ${before} frames`).toBe("Run");
  }
});

test("an edit in every frame does not make the scene run fast", () => {
  const { set, world, frame } = opened(144);
  for (let made = 0; made <= 288; made++) {
    set(["title"], `Frame ${made}`);
    frame();
  }
  expect(Math.abs(world.steps - 120)).toBeLessThanOrEqual(1);
});

test("a new start value reaches the agents that still have the old one, and Undo takes it back", () => {
  const { session, set, world } = opened();
  const health = () => [0, 1, 2].map((id) => world.agent(id).vars.hp);
  world.set(1, "hp", 7);
  set(["machines", "dog", "vars", "hp"], 100);
  expect(health()).toEqual([100, 7, 5]);
  set(["groups", 1, "vars", "hp"], 50);
  expect(health()).toEqual([100, 7, 50]);
  session.document.undo();
  session.document.undo();
  expect(health()).toEqual([0, 7, 5]);
});

test("when a reset gives the followed id to another machine's agent, the machine on show is still followed", () => {
  const { session, set, world } = opened();
  session.showMachine("cat");
  set(["groups", 0, "count"], 4);
  session.simulation.reset();
  expect([session.machineName.value, world.agent(world.followed).machine]).toEqual(["cat", "cat"]);
});

test("a mistake elsewhere holds no slider back, through Reset, Undo and a reload", () => {
  const { session, set, world } = opened();
  const { document } = session;
  set(["machines", "dog", "params"], { pace: { value: 1, min: 0, max: 9 } });
  set(["population"], { min: 1, max: 100 });
  set(["machines", "dog", "transitions", 0, "when"], "hpp > 0");
  set(["population", "value"], 40);
  setParam(document, "dog", "pace", 5);
  session.simulation.reset();
  expect([world.agent(0).params.pace, world.population, document.errors.value.length]).toEqual([5, 40, 1]);

  const reloaded = new Session({ scene: document.value.value, good: document.good.value, origin: { kind: "new" } });
  const again = reloaded.simulation.world.value;
  expect([again.agent(0).params.pace, again.population]).toEqual([5, 40]);

  document.undo();
  document.undo();
  expect([world.agent(0).params.pace, world.population, document.errors.value.length]).toEqual([1, 4, 1]);
});
