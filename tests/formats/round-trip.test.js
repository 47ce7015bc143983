import { readdirSync, readFileSync } from "node:fs";
import { init as initCore } from "stateyard";
import { export_machine, import_machine, init } from "stateyard/tools";
import { beforeAll, describe, expect, test } from "vitest";
import cases from "../cases/semantics.json" with { type: "json" };
import { observe, randomMachine, randomWalk, seeds, unlessRefused } from "./machines.js";

beforeAll(() => Promise.all([init(), initCore()]));

const STATECHARTS = ["scxml", "xstate"];

/** The machine after a trip through the format, or undefined if that says it can't hold the machine. */
function travelled(definition, format) {
  const write = () => export_machine(definition, format);
  const text = STATECHARTS.includes(format) ? unlessRefused(write) : write();
  if (text === undefined) return undefined;
  const imported = import_machine(text);
  expect(imported.format).toBe(format);
  return imported.definition;
}

function expectSame(before, after, steps, title) {
  // Params come back from a statechart as variables.
  const vars = Object.fromEntries(Object.keys(before.vars ?? {}).map((name) => [name, after.vars[name]]));
  const params = Object.fromEntries(
    Object.entries({ ...after.vars, ...after.params }).filter(([name]) => !(name in vars)),
  );
  expect(observe({ ...after, vars, params }, steps), title).toEqual(observe(before, steps));
}

describe.each(["json", "csv", "tsv", "mermaid", ...STATECHARTS])("through %s and back", (format) => {
  const holdsAll = !STATECHARTS.includes(format);

  test.each([false, true])("random machines behave the same (awkward names: %s)", (awkward) => {
    const tried = seeds(holdsAll ? 80 : 300);
    const held = tried.filter((seed) => {
      const { definition, events } = randomMachine(seed, { awkward, ties: holdsAll, rows: holdsAll ? 10 : 7 });
      const walk = randomWalk(seed, events);
      // XState leaves a loop that changes nothing, so an import of one does too.
      const back =
        !(format === "xstate" && observe(definition, walk).includes("throws")) && travelled(definition, format);
      if (back) expectSame(definition, back, walk, `seed ${seed}`);
      return back;
    });
    expect(held.length / tried.length).toBeGreaterThan(holdsAll ? 0.99 : 0.25);
  });

  test("the semantics cases behave the same", () => {
    const usable = cases.filter(({ steps }) => !steps.some((step) => step.update || step.resume || step.throws));
    const held = usable.filter(({ title, machine, steps }) => {
      const back = travelled(machine, format);
      if (back) expectSame(machine, back, steps, title);
      return back;
    });
    expect(held.length / usable.length).toBeGreaterThan(holdsAll ? 0.99 : 0.7);
  });
});

const folder = new URL("../../www/examples/", import.meta.url);
const examples = readdirSync(folder).flatMap((file) => {
  const scene = JSON.parse(readFileSync(new URL(file, folder), "utf8"));
  return Object.keys(scene.machines).map((machine) => [file, machine, scene]);
});

test.each(examples)("%s: %s can be written for SCXML and XState", (_, machine, scene) => {
  expect(export_machine(scene, "scxml", { machine })).toContain(`name="${machine}"`);
  expect(import_machine(export_machine(scene, "xstate", { machine })).definition.name).toBe(machine);
});

test.each(examples)("%s: %s comes back from a spreadsheet as it was", (_, machine, scene) => {
  const { definition, notes } = import_machine(export_machine(scene, "csv", { machine }));
  const tidy = (it) => export_machine({ ...it, name: machine }, "mermaid");
  expect(tidy(definition)).toBe(tidy(scene.machines[machine]));
  expect(notes).toEqual([]);
  expect(tidy(import_machine(tidy(definition)).definition)).toBe(tidy(definition));
});
