import { readdirSync, readFileSync } from "node:fs";
import { create_world, init } from "stateyard/world";

await init();

const folder = new URL("../../../www/examples/", import.meta.url);

export const EXAMPLES = readdirSync(folder).map((file) => file.replace(".json", ""));

export const example = (id) => JSON.parse(readFileSync(new URL(`${id}.json`, folder), "utf8"));

/** The swarm is cut down, so that tests of every example stay quick. */
export const start = (id, options) =>
  create_world(example(id), { ...(id === "swarm" && { population: 500 }), ...options });

/** A scene with a machine for each group. Each is given as `name: [machine, the group's other keys]`. */
export function scene(groups, rest = {}) {
  const entries = Object.entries(groups);
  return {
    format: 1,
    machines: Object.fromEntries(entries.map(([name, [machine]]) => [name, machine])),
    groups: entries.map(([name, [, group]]) => ({ name, machine: name, heading: 0, ...group })),
    ...rest,
  };
}

/** A machine with one state. */
export const doing = (tick, rest = {}) => ({ states: [{ name: "Busy", tick }], ...rest });

/** Steps until the condition holds, and returns how many steps that took. */
export function until(world, condition, seconds = 60) {
  for (let steps = 0; steps <= seconds * 60; steps++) {
    if (condition()) return steps;
    world.step();
  }
  throw new Error(`${condition} did not come true in ${seconds} s`);
}

export const gap = ([x, y], [otherX, otherY]) => Math.hypot(x - otherX, y - otherY);

export const apart = (world, one, other) => gap(world.agent(one).position, world.agent(other).position);

/** The notices that pass the filter, as they come. */
export function record(world, filter = () => true, options) {
  const notices = [];
  world.subscribe((notice) => filter(notice) && notices.push(notice), options);
  return notices;
}
