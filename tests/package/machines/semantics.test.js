// Each case is a machine and steps. A step does at most one thing, then checks what it lists: see tests/cases/README.md.
import { readdirSync, readFileSync } from "node:fs";
import { create_crowd, create_machine, init, StateyardError } from "stateyard";
import { describe, expect, test } from "vitest";

await init();

const folder = new URL("../../cases/", import.meta.url);
const cases = readdirSync(folder)
  .filter((file) => file.endsWith(".json"))
  .flatMap((file) => JSON.parse(readFileSync(new URL(file, folder), "utf8")));

const lone = {
  ids: [0],
  create: (definition, options) => create_machine(definition, options),
  send: (machine, event, payload) => [machine.send(event, payload)],
  set: (machine, name, value) => machine.set(name, value),
  get: (machine, _, name) => machine.get(name),
  leaves: (machine) => machine.leaves,
};

function crowdOf(count, broadcasts) {
  const ids = [...Array(count).keys()];
  return {
    ids,
    create: (definition, options) => create_crowd(definition, count, options),
    send: (crowd, event, payload) =>
      broadcasts ? (crowd.broadcast(event, payload) ?? []) : ids.map((id) => crowd.send(id, event, payload)),
    set: (crowd, name, value) => ids.forEach((id) => crowd.set(id, name, value)),
    get: (crowd, id, name) => crowd.get(id, name),
    leaves: (crowd, id) => crowd.leaves(id),
  };
}

const SIGNS = { enter: "+", exit: "-", emit: "!" };

function run({ machine: definition, steps }, way) {
  let traces = way.ids.map(() => []);
  const listener = ({ type, agent = 0, state, name }) => {
    if (type in SIGNS) traces[agent].push(SIGNS[type] + (state ?? name));
  };
  let running = way.create(definition, { seed: 1, listener });

  function act(step) {
    if ("send" in step) return way.send(running, step.send, step.payload);
    if ("tick" in step) for (let time = 0; time < (step.times ?? 1); time++) running.tick(step.tick);
    for (const [name, value] of Object.entries(step.set ?? {})) way.set(running, name, value);
    if (step.update) {
      running.update(step.update);
      definition = step.update;
    }
    if (step.resume) {
      running = way.create(definition, { snapshot: JSON.parse(JSON.stringify(running.snapshot())), listener });
    }
    return [];
  }

  steps.forEach((step, index) => {
    const where = `step ${index}`;
    const acts = ["send", "tick", "set", "update", "resume"].some((key) => key in step);
    if (acts || index > 0) traces = way.ids.map(() => []);
    if (step.throws) {
      expect(() => act(step), where).toThrow(
        expect.objectContaining({ constructor: StateyardError, message: expect.stringContaining(step.throws) }),
      );
    } else {
      for (const fired of act(step)) if ("fired" in step) expect(fired, where).toBe(step.fired);
    }
    for (const id of way.ids) {
      if (step.trace) expect(traces[id], where).toEqual(step.trace);
      if (step.leaves) expect(way.leaves(running, id), where).toEqual(step.leaves);
      for (const [name, value] of Object.entries(step.vars ?? {})) {
        expect(way.get(running, id, name), `${where}, ${name}`).toBe(value);
      }
    }
  });
}

describe.each([
  ["a lone machine", lone],
  ["each agent of a crowd", crowdOf(21, false)],
  ["a crowd, by broadcast", crowdOf(21, true)],
])("%s", (_, way) => {
  test.each(cases)("$title", (testCase) => run(testCase, way));
});
