import { create_machine, init } from "stateyard/world";
import { beforeAll, describe, expect, test } from "vitest";
import { statesOf } from "../../../www/src/editor/model/definition.ts";
import { EditedDocument } from "../../../www/src/editor/model/document.ts";
import { MachineModel } from "../../../www/src/editor/model/machine.ts";
import { setIn } from "../../../www/src/editor/model/path.ts";
import { nestState, removeState, shiftState } from "../../../www/src/editor/model/state-edits.ts";
import { COLUMNS, textOf, withText } from "../../../www/src/editor/table/cells.ts";
import { setTarget, spliceRows } from "../../../www/src/editor/table/rows.ts";
import { seeded } from "../../bench/harness.mjs";

beforeAll(() => init());

function running(definition) {
  const machine = create_machine(definition);
  const document = new EditedDocument(definition, (next, renames) =>
    machine.update(next, { renames: renames?.within[""] }),
  );
  return { machine, document, model: new MachineModel(document) };
}

describe("the document", () => {
  const door = { states: ["Shut", "Open"], transitions: [{ from: "Shut", on: "push", to: "Open" }] };

  test("keeps a mistake, while the last good version runs", () => {
    const { machine, document } = running(door);
    document.edit((value) => setIn(value, ["transitions", 0, "to"], "Opne"));
    expect(document.errors.value).toMatchObject([{ path: "transitions[0].to", fix: "Open" }]);
    expect(document.good.value).toBe(door);
    expect(machine.send("push")).toBe(true);
    document.undo();
    expect(document.errors.value).toEqual([]);
  });

  test("carries renames across a broken spell, and back across undo", () => {
    const { machine, document } = running(door);
    const rename = (from, to) =>
      document.edit((value) => JSON.parse(JSON.stringify(value).replaceAll(from, to)), {
        renames: { within: { "": { states: { [from]: to } } } },
      });
    machine.send("push");
    document.edit((value) => setIn(value, ["tick"], "oops("));
    rename("Open", "Ajar");
    rename("Ajar", "Wide");
    document.edit((value) => setIn(value, ["tick"], undefined));
    expect(machine.state).toBe("Wide");
    for (let times = 0; times < 4; times++) document.undo();
    expect(machine.state).toBe("Open");
  });

  test("undoes merged edits as one, and forgets redo after a new edit", () => {
    const { document } = running(door);
    for (const note of ["a", "ab", "abc"]) document.edit((value) => ({ ...value, note }), { merge: "note" });
    document.undo();
    expect([document.value.value, document.canUndo.value]).toEqual([door, false]);
    document.edit((value) => ({ ...value, note: "x" }));
    expect(document.canRedo.value).toBe(false);
  });

  test("a key named __proto__ stays a key", () => {
    expect(JSON.stringify(setIn({}, ["vars", "__proto__"], 1))).toBe('{"vars":{"__proto__":1}}');
  });

  test("a new name becomes a state, however like another it is", () => {
    const { document, model } = running(door);
    spliceRows(model, 0, 1, [{ from: "Shut", on: "kick", to: "Opem" }]);
    expect([document.value.value.states, document.errors.value]).toEqual([["Shut", "Open", "Opem"], []]);
    document.undo();
    expect(document.value.value).toBe(door);
  });

  test("a matrix cell changes no other cell", () => {
    const { document, model } = running({
      states: ["A", "B", "C"],
      transitions: [{ from: ["A", "B"], on: ["x", "y"], to: "C" }],
    });
    setTarget(model, { state: "A", trigger: { on: "x" }, row: 0 }, "B");
    expect(document.value.value.transitions).toEqual([
      { from: "A", on: "x", to: "B" },
      { from: "A", on: "y", to: "C" },
      { from: "B", on: ["x", "y"], to: "C" },
    ]);
  });
});

describe("cells", () => {
  test.each([
    ["hit", { on: "hit" }],
    ["hit， 受伤、 miss", { on: ["hit", "受伤", "miss"] }],
    ["after 2.5", { after: 2.5 }],
    ["after random(1, 3)", { after: "random(1, 3)" }],
    ["After 2", { after: 2 }],
    ["each tick", {}],
    ["every .5", { every: 0.5 }],
    ["always", { always: true }],
    ['"after lunch"', { on: "after lunch" }],
    ["afterwards", { on: "afterwards" }],
    ["", {}],
  ])("the trigger %j", (text, keys) => {
    const row = withText({ from: "A", every: 9 }, "on", text);
    expect(row).toEqual({ from: "A", ...keys });
    for (const column of COLUMNS) expect(withText(row, column, textOf(row, column))).toBe(row);
  });

  test("a condition under On goes to When, beside the one that is there", () => {
    const row = withText({ from: "A", on: "hit" }, "on", "distance(player, base) < 40");
    expect(row).toEqual({ from: "A", when: "distance(player, base) < 40" });
    expect(withText({ from: "A", when: "a or b" }, "on", "hp < 3").when).toBe("(hp < 3) and (a or b)");
  });
});

describe("states", () => {
  const beast = {
    initial: "Attack",
    states: ["Idle", { name: "Combat", initial: "Attack", states: ["Chase", "Attack"] }, "Flee"],
    transitions: [
      { from: ["Idle", "Chase"], on: "scare", to: "Flee" },
      { from: "Idle", on: "see", to: "Combat" },
      { from: "Chase", on: "reach", to: "Attack" },
      { from: "Flee", after: 2, to: "Idle" },
    ],
  };

  test("deleting one says what goes with it", () => {
    expect(removeState(beast, "Combat")).toEqual({
      inner: ["Chase", "Attack"],
      removedRows: [1, 2],
      trimmedRows: [0],
      definition: {
        states: ["Idle", "Flee"],
        transitions: [{ from: "Idle", on: "scare", to: "Flee" }, beast.transitions[3]],
      },
    });
  });

  test("no nesting, reordering or deleting breaks a machine", () => {
    const random = seeded(2);
    const pick = (items) => items[Math.floor(random() * items.length)];
    for (let round = 0; round < 200; round++) {
      let definition = beast;
      for (let edits = 0; edits < 6; edits++) {
        const names = statesOf(definition).map(({ name }) => name);
        const name = pick(names);
        const removal = removeState(definition, name);
        const outside = names.filter((other) => other !== name && !removal.inner.includes(other));
        definition = pick([
          nestState(definition, name, pick([null, ...outside])),
          shiftState(definition, name, pick([-1, 1])),
          outside.length > 0 ? removal.definition : definition,
        ]);
        const machine = create_machine(definition);
        expect(machine.state_names).toEqual(statesOf(definition).map(({ name }) => name));
        machine.dispose();
      }
    }
  });
});
