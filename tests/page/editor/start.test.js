import { create_machine, init } from "stateyard";
import { beforeAll, expect, test } from "vitest";
import { statesOf } from "../../../www/src/editor/model/definition.ts";
import { familyOf, nestState, shiftState, withStartsKept } from "../../../www/src/editor/model/state-edits.ts";
import { seeded } from "../../bench/harness.mjs";

beforeAll(() => init());

function leavesAtStart(definition) {
  const machine = create_machine(definition);
  const { leaves } = machine;
  machine.dispose();
  return leaves;
}

const BEAST = { states: ["Idle", { name: "Combat", states: ["Chase", "Attack"] }, "Flee"] };

test("the start is written down only where it would change", () => {
  expect(shiftState(BEAST, "Flee", -1)).toEqual({ states: ["Idle", "Flee", BEAST.states[1]] });
  expect(shiftState(BEAST, "Idle", 1)).toEqual({ initial: "Idle", states: [BEAST.states[1], "Idle", "Flee"] });
  expect(nestState(BEAST, "Idle", "Combat")).toEqual({
    initial: "Idle",
    states: [{ name: "Combat", states: ["Chase", "Attack", "Idle"] }, "Flee"],
  });
  expect(shiftState(BEAST, "Attack", -1)).toEqual({
    states: ["Idle", { name: "Combat", initial: "Chase", states: ["Attack", "Chase"] }, "Flee"],
  });
});

test("a machine that lists no states keeps its start when its rows are reordered", () => {
  const transitions = [
    { from: "Shut", on: "push", to: "Open" },
    { from: "Open", on: "pull", to: "Shut" },
  ];
  const swapped = withStartsKept({ transitions }, { transitions: transitions.toReversed() });
  expect(leavesAtStart(swapped)).toEqual(["Shut"]);
});

test("no nesting or reordering changes where the engine starts", () => {
  const random = seeded(3);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const regions = [
    { name: "Legs", states: ["Stand", "Walk"] },
    { name: "Arms", initial: "Wave", states: ["Rest", "Wave"] },
  ];
  const robot = { states: [{ name: "On", type: "parallel", states: regions }, ...BEAST.states] };
  for (let round = 0; round < 120; round++) {
    let definition = pick([BEAST, robot]);
    for (let edits = 0; edits < 6; edits++) {
      const names = statesOf(definition).map(({ name }) => name);
      const name = pick(names);
      const family = familyOf(definition, name);
      const before = leavesAtStart(definition);
      const isShift = random() < 0.4;
      definition = isShift
        ? shiftState(definition, name, pick([-1, 1]))
        : nestState(definition, name, pick([null, ...names.filter((other) => !family.has(other))]));
      const after = leavesAtStart(definition);
      const kept = before.filter((old) => after.some((leaf) => familyOf(definition, old).has(leaf)));
      // Nesting can put two regions' starts where only one of them can be active.
      if (isShift || before.length === 1) expect(kept, JSON.stringify(definition)).toEqual(before);
      else expect(kept, JSON.stringify(definition)).not.toEqual([]);
    }
  }
});
