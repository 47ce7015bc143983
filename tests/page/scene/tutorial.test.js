import { create_world, init } from "stateyard/world";
import { beforeAll, expect, test } from "vitest";
import { CAT, EAT_TICK, HUNGER, HUNGER_TICK } from "./tutorial.js";

beforeAll(() => init());

const [TO_EAT, FROM_EAT] = HUNGER.map((row) => ({ ...row, from: row.from.split(", ") }));

/** The cat's world, and the steps that teach it to eat. Each step edits the running world, as the page does. */
function lesson() {
  const scene = structuredClone(CAT);
  const { cat } = scene.machines;
  const world = create_world(scene);
  const steps = [
    () => (cat.vars.hunger = 35),
    () => (cat.tick = HUNGER_TICK),
    () => cat.states.push({ name: "Eat", tick: EAT_TICK }),
    () => cat.transitions.push(TO_EAT),
    () => cat.transitions.push(FROM_EAT),
  ];
  return { world, steps: steps.map((change) => () => (change(), world.update(structuredClone(scene)))) };
}

function secondsUntil(world, state) {
  const start = world.time;
  while (world.counts().cats[state] === 0 && world.time < start + 3600) world.step(6);
  return world.time - start;
}

const PAUSES = [0, 4, 13, 47, 1800];
const READERS = PAUSES.flatMap((early) => PAUSES.map((late) => [early, late]));

test.each(READERS)("the cat eats promptly, with pauses of %i s and then %i s", (early, late) => {
  const { world, steps } = lesson();
  for (const step of steps.slice(0, 4)) {
    world.step(early * 60);
    step();
  }
  expect(secondsUntil(world, "Eat")).toBeLessThan(12);
  world.step(late * 60);
  expect(world.counts().cats.Eat).toBe(1);

  steps[4]();
  expect(secondsUntil(world, "Idle")).toBeLessThan(6);
  expect(secondsUntil(world, "Eat")).toBeLessThan(18);
});
