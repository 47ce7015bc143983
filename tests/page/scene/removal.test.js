import * as tools from "stateyard/tools";
import { beforeAll, expect, test } from "vitest";
import { formatPath } from "../../../www/src/editor/model/path.ts";
import { planRemoval } from "../../../www/src/playground/scene/names.ts";

beforeAll(() => tools.init());

const SCENE = {
  format: 1,
  machines: {
    wolf: { states: ["Hunt"] },
    sheep: { transitions: [{ from: "Graze", when: "distance(nearest('pack')) < 9", to: "Flee" }] },
  },
  groups: [
    { name: "wolves", machine: "wolf", team: "pack" },
    { name: "cubs", machine: "wolf", team: "pack" },
    { name: "flock", machine: "sheep" },
  ],
  controls: [{ label: "Howl", send: "howl", to: "pack" }],
};

const group = (scene, index) => ({ kind: "group", name: scene.groups[index].name, path: ["groups", index] });
const cost = ({ along, mentions }) => [along.map(formatPath), mentions.map(({ keys }) => formatPath(keys))];
const ROW = "machines.sheep.transitions[0].when";

test("a team's rows and controls are at stake only with its last group", () => {
  const first = planRemoval(tools, SCENE, group(SCENE, 0));
  expect(cost(first)).toEqual([[], []]);
  expect(tools.check(first.scene).filter(({ severity }) => severity === "error")).toEqual([]);

  const last = planRemoval(tools, first.scene, group(first.scene, 0));
  expect(cost(last)).toEqual([["controls[0]"], [ROW]]);
  expect(tools.check(last.scene).map(({ path }) => path)).toEqual([ROW]);
});

test("so they are when a machine takes the whole team with it", () => {
  const [along, mentions] = cost(
    planRemoval(tools, SCENE, { kind: "machine", name: "wolf", path: ["machines", "wolf"] }),
  );
  expect([along, [...new Set(mentions)]]).toEqual([["groups[0]", "groups[1]", "controls[0]"], [ROW]]);
});
