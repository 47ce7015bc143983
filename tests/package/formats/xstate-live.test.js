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
  const steps = stepsCompared(260, (seed) => {
    const config = randomConfig(seed, version);
    const imported = unlessRefused(() => import_machine(JSON.stringify(config)));
    if (imported?.notes.some(({ message }) => /history|where XState/.test(message))) return 0;
    // Timers that version 4 restarts by rules of its own are noted, not copied.
    const isLoose = imported?.notes.some(({ message }) => message.startsWith("Version 4"));
    if (isLoose) return walkImported(...withoutTimers(config), version, seed);
    return imported && walkImported(config, imported.definition, version, seed);
  });
  expect(steps).toBeGreaterThan(4000);
});

const logged = (name, rest) => ({ entry: `in ${name}`, exit: `out ${name}`, ...rest });
const holding = (states, rest = { initial: "a" }) => ({
  id: "m",
  initial: "p",
  states: { p: logged("p", { ...rest, states: { back: { type: "history" }, ...states } }) },
});
const goingBack = (rest) => logged("a", { on: { A: { target: "#m.p.back", ...rest } } });
const nested = { a: logged("outer", { initial: "x", states: { x: goingBack() } }) };

test.each([
  ["beside its own state", holding({ a: goingBack() }), 5, "without its exit"],
  // It has to be left once, to have something to remember.
  [
    "that is deep",
    { ...holding({ ...nested, back: { type: "history", history: "deep" } }), on: { "b.two": ".p" } },
    5,
    "leaves all",
  ],
  ["whose default lies deep", holding({ ...nested, back: { type: "history", target: "a.x" } }), 5, "leaves all"],
  ["of a parallel state", holding({ ...nested, b: {} }, { type: "parallel" }), 5, "may end in another state"],
  [
    "in version 4",
    { predictableActionArguments: true, ...holding({ a: { on: { "b.one": "b" } }, b: goingBack() }) },
    4,
    "may end in another state",
  ],
])("a transition to a history %s differs from XState's, and a note says so", (_, config, version, words) => {
  const { definition, notes } = import_machine(JSON.stringify(config));
  expect(() => walkImported(config, definition, version, 1)).toThrow("deep-equal");
  expect(notes.map(({ message }) => message).join()).toContain(words);
});

test.each([
  ["with reenter", holding({ a: goingBack({ reenter: true }) })],
  ["from below a sibling", holding(nested)],
])("a transition to a shallow history %s is the same as XState's, and needs no note", (_, config) => {
  const { definition, notes } = import_machine(JSON.stringify(config));
  expect(walkImported(config, definition, 5, 1)).toBe(40);
  expect(notes.filter(({ message }) => message.includes("history"))).toEqual([]);
});

test.each([false, true])("an exported machine takes the same walk in XState (awkward names: %s)", (awkward) => {
  const steps = stepsCompared(400, (seed) => {
    const { definition, walk } = exportable(seed, awkward);
    const wanted = observe(definition, walk);
    const notes = [];
    const text = unlessRefused(() => export_machine(definition, "xstate", { notes }));
    if (notes.some(({ message }) => message.includes("history"))) return 0;
    return text && !wanted.includes("throws") ? walkExported(JSON.parse(text), walk, wanted) : 0;
  });
  expect(steps).toBeGreaterThan(3000);
});
