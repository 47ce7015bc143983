import { afterEach, expect, test } from "vitest";
import { describePlace } from "../../../www/src/editor/model/place.ts";
import { setLanguage } from "../../../www/src/text/index.ts";

const guard = { states: ["Idle", { name: "Combat", states: [{ name: "Chase" }] }], transitions: [{ name: "odd" }] };
const SCENE = { machines: { "big guard": guard }, groups: [{ name: "guards" }], controls: [{ send: "alarm" }] };

afterEach(() => setLanguage("en"));

test.each([
  [guard, "transitions[6].when", "Row 7, when"],
  [guard, "transitions[0].from[1]", "Row 1, from"],
  [guard, "states[1].states[0].tick", "Chase, tick"],
  [guard, "states[0]", "Idle"],
  [guard, "params.speed.max", "Param speed, max"],
  [guard, "vars.states", "Variable states"],
  [guard, "constructor", "constructor"],
  [guard, "", ""],
  [undefined, "states[2].enter", "State 3, enter"],
  [SCENE, 'machines["big guard"]', "Machine big guard"],
  [SCENE, 'machines["big guard"].transitions[4].do', "big guard › Row 5, do"],
  [SCENE, ["machines", "big guard", "states", 1, "exit"], "big guard › Combat, exit"],
  [SCENE, "groups[0].body.radius", "Group guards, body, radius"],
  [SCENE, "controls[0].key", "Control alarm, key"],
  [SCENE, "arena.walls[2][0]", "Arena, Wall 3"],
])("a place is named as the page names it (%#)", (document, path, words) => {
  expect(describePlace(document, path)).toBe(words);
});

test("places are named in the page's language", async () => {
  await setLanguage("zh");
  expect(describePlace(guard, "transitions[6].when")).toBe("第 7 行，条件");
});
