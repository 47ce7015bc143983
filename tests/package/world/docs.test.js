import { readFileSync } from "node:fs";
import { create_world } from "stateyard/world";
import { expect, test } from "vitest";
import "./support.js";

const root = new URL("../../../", import.meta.url);

function blocks(page, language) {
  const fences = readFileSync(new URL(`docs/${page}.md`, root), "utf8").matchAll(/^```(\w+).*\n([^]*?)^```/gm);
  return [...fences].filter((fence) => fence[1] === language).map((fence) => fence[2]);
}

test.each(["scenes", "tutorial"])("each sample in %s.md runs, and reaches all its states", (page) => {
  expect(blocks(page, "json")).not.toEqual([]);
  for (const sample of blocks(page, "json")) {
    const reached = new Set();
    const world = create_world(sample, { listener: ({ type, state }) => type === "enter" && reached.add(state) });
    world.scene.controls?.forEach((_, control) => world.press(control));
    world.tick(60);
    expect(reached).toEqual(new Set(Object.keys(world.scene.machines).flatMap((name) => world.state_names(name))));
  }
});
