import { init as initCore } from "stateyard";
import { export_machine, import_machine, init } from "stateyard/tools";
import { beforeAll, expect, test } from "vitest";
import { observe, seeds, unlessRefused } from "./machines.js";
import { exportable, randomConfig } from "./xstate-configs.js";
import { walkExported, walkImported } from "./xstate-walks.js";

beforeAll(() => Promise.all([init(), initCore()]));

function withoutTimers(config) {
  const text = JSON.stringify(config, (key, value) => (key === "after" ? undefined : value));
  return [JSON.parse(text), import_machine(text).definition];
}

function stepsCompared(count, walk) {
  return seeds(count).reduce((steps, seed) => {
    try {
      return steps + (walk(seed) ?? 0);
    } catch (cause) {
      throw new Error(`Seed ${seed}: ${cause.message}`, { cause });
    }
  }, 0);
}

test.each([5, 4])("a version %i machine takes the same walk after it is imported", (version) => {
  const steps = stepsCompared(200, (seed) => {
    const config = randomConfig(seed, version);
    const imported = unlessRefused(() => import_machine(JSON.stringify(config)));
    // Timers that version 4 restarts by rules of its own are noted, not copied.
    const isLoose = imported?.notes.some(({ message }) => message.startsWith("Version 4"));
    if (isLoose) return walkImported(...withoutTimers(config), version, seed);
    return imported && walkImported(config, imported.definition, version, seed);
  });
  expect(steps).toBeGreaterThan(4000);
});

test.each([false, true])("an exported machine takes the same walk in XState (awkward names: %s)", (awkward) => {
  const steps = stepsCompared(400, (seed) => {
    const { definition, walk } = exportable(seed, awkward);
    const wanted = observe(definition, walk);
    const notes = [];
    const text = unlessRefused(() => export_machine(definition, "xstate", { notes }));
    if (notes.some(({ message }) => message.includes("deep history"))) return 0;
    return text && !wanted.includes("throws") ? walkExported(JSON.parse(text), walk, wanted) : 0;
  });
  expect(steps).toBeGreaterThan(3000);
});
