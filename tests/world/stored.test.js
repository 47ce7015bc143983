import { create_world, init } from "stateyard/world";
import { expect, test } from "vitest";
import stored from "../stored/world-format-1.json";

await init();

test("a scene and its snapshot, saved in format 1, still open and go on as they did", () => {
  const world = create_world(stored.scene, { snapshot: stored.snapshot });
  expect(world.steps).toBe(250);
  world.step(200);
  expect(world.agents().map((id) => world.agent(id))).toMatchObject(stored.afterwards);
});
