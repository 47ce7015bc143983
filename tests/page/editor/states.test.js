import { create_world, init } from "stateyard/world";
import { beforeAll, expect, test } from "vitest";
import { statesOf } from "../../../www/src/editor/model/definition.ts";
import { setIn } from "../../../www/src/editor/model/path.ts";
import { withColorsKept, withColorsKeptInText } from "../../../www/src/playground/scene/colors.ts";
import { addState, nestState, removeState, shiftState, sideBySide } from "../../../www/src/editor/model/state-edits.ts";
import { seeded } from "../../bench/harness.mjs";

beforeAll(() => init());

const SCENE = {
  format: 1,
  machines: { dog: { states: ["A", "B", "C"] }, cat: { states: ["A", "Nap"] } },
  groups: [],
};

function colorsOf(scene) {
  const world = create_world(scene);
  const colors = { dog: world.colors("dog"), cat: world.colors("cat") };
  world.dispose();
  return colors;
}

test("no edit changes a state's colour, and a new state gets one of its own", () => {
  const random = seeded(1);
  const pick = (list) => list[Math.floor(random() * list.length)];
  let scene = SCENE;
  for (let edit = 0; edit < 150; edit++) {
    const { dog } = scene.machines;
    const names = statesOf(dog).map(({ name }) => name);
    const name = pick(names);
    const changed = pick([
      () => (names.length < 12 ? addState(dog, `S${edit}`, pick([null, name])) : dog),
      () => shiftState(dog, name, pick([-1, 1])),
      () => nestState(dog, name, null),
      () => (dog.states.length > 1 && random() < 0.4 ? removeState(dog, name).definition : dog),
    ])();
    const before = colorsOf(scene);
    scene = withColorsKept(scene, setIn(scene, ["machines", "dog"], changed));
    const after = colorsOf(scene);
    expect(after.cat).toEqual(before.cat);
    for (const [state, color] of Object.entries(after.dog)) expect(color).toBe(before.dog[state] ?? color);
    expect(new Set(Object.values(after.dog)).size).toBe(Object.keys(after.dog).length);
  }
});

test("an edit that shifts no colour writes none down", () => {
  const grown = setIn(SCENE, ["machines", "cat", "states", 2], "Eat");
  expect(withColorsKept(SCENE, grown)).toBe(grown);
});

test("a colour taken out of the text stays out, and another scene's text is left as it is", () => {
  const painted = setIn(SCENE, ["colors", "dog", "A"], "#123456");
  const cleared = structuredClone(SCENE);
  expect(withColorsKeptInText(painted, painted, cleared)).toBe(cleared);
  const other = { ...SCENE, machines: { owl: { states: ["X", "Y"] } }, colors: { owl: { Y: colorsOf(SCENE).dog.A } } };
  expect(withColorsKeptInText(SCENE, SCENE, other)).toBe(other);
});

test("two states are side by side exactly when the engine can start in both", () => {
  const region = (name) => ({ name, states: [`${name}1`, { name: `${name}2`, states: [`${name}3`, `${name}4`] }] });
  const inner = { name: "Q", type: "parallel", states: [region("C"), "D"] };
  const states = ["Off", { name: "P", type: "parallel", states: [region("A"), inner] }, region("E")];
  const entries = statesOf({ states });
  const fits = sideBySide(entries);
  function starts(initial) {
    try {
      create_world({ states, initial }).dispose();
      return true;
    } catch {
      return false;
    }
  }
  for (const { name: a } of entries) {
    for (const { name: b } of entries.filter(({ name }) => name !== a))
      expect(fits(a, b), `${a} ${b}`).toBe(starts([a, b]));
  }
});
