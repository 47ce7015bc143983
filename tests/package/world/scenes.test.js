import Ajv from "ajv";
import machineSchema from "stateyard/schema/machine.schema.json";
import sceneSchema from "stateyard/schema/scene.schema.json";
import { create_world } from "stateyard/world";
import { expect, test } from "vitest";
import { refusal } from "../machines/support.js";
import { doing, example, EXAMPLES, scene } from "./support.js";

const validate = new Ajv().addSchema(machineSchema).compile(sceneSchema);

const mistakes = (document) => refusal(() => create_world(document)).diagnostics;

test("a scene's mistakes and its machines' are reported together, each with its path and a suggestion", () => {
  const broken = example("guard");
  broken.arena.wall = [];
  broken.pointer.route = "strol";
  broken.groups[0].machine = "gaurd";
  broken.groups[1].params = { sped: 1 };
  broken.controls[0].to = "yuo";
  broken.machines.guard.transitions[0].when = "distance(playr) < 3";
  expect(mistakes(broken).map(({ path, help }) => `${path}: ${help}`)).toEqual([
    'arena.wall: Did you mean "walls"?',
    'pointer.route: Did you mean "stroll"?',
    'groups[0].machine: Did you mean "guard"?',
    'groups[1].params.sped: Did you mean "speed"?',
    'controls[0].to: Choose from "guards", "you", "post", "red", "blue", "neutral".',
    'machines.guard.transitions[0].when: Did you mean "player"?',
  ]);
});

test.each([
  ["target = nearest('enemey')", "'enemey'", /no group or team named/, "'enemy'"],
  ["goal = random_waypoint('loop')", "'loop'", /no route named/, null],
  ["move_to(player)", "move_to", /also needs a number/, null],
  ["move_to('a', 5)", "'a'", /expected a place or an agent/, null],
  ["face(player, 2)", "2", /one too many/, null],
  ["target = goal", "goal", /expected an agent, but found a place/, null],
  ["color('red')", "'red'", /a colour like/, null],
  ["hp = target.hpp", "hpp", /hpp/, "hp"],
  ["send_to(target, 'hit', by: player)", "player", /is not declared as "agent"/, null],
])("%s", (tick, marked, message, fix) => {
  const [{ span, ...found }, ...others] = mistakes(scene({ a: [doing(tick, { vars: { hp: 1 } })] }));
  expect([tick.slice(...span), found.fix, others]).toEqual([marked, fix, []]);
  expect(found.message).toMatch(message);
});

test("a newer format is refused by name, with no other complaint", () => {
  expect(mistakes({ format: 2, machines: {}, holograms: [] })).toMatchObject([
    { code: "newer-format", message: "this scene is in format 2, and this Stateyard reads format 1" },
  ]);
});

test("broken JSON is reported with its line", () => {
  expect(mistakes('{\n  "format": 1,\n  "groups": [,]\n}')[0].message).toMatch(/line 3/);
});

test("walls are taken up to their limit", () => {
  const walled = (count) =>
    scene(
      { a: [doing("move_to(point(159, 99), 30)"), { start: [1, 1], body: { radius: 1 } }] },
      {
        arena: { walls: Array.from({ length: count }, (_, at) => [5 + (at % 16) * 9.5, 4 + (at >> 4) * 5.8, 4, 2]) },
      },
    );
  const world = create_world(walled(256));
  world.tick(9);
  expect(world.agent(0).position).toEqual([159, 99]);
  expect(mistakes(walled(257))).toMatchObject([{ code: "limit", path: "arena.walls" }]);
});

test.each(EXAMPLES)("%s fits the schema, and has a summary and a lesson with things to try", (id) => {
  const { note, lesson } = example(id);
  expect([validate(example(id)), validate.errors]).toEqual([true, null]);
  expect([note.length < 80, lesson.match(/^- /gm).length]).toEqual([true, 3]);
});

const everyKey = {
  $schema: "scene.schema.json",
  format: 1,
  title: "t",
  note: "n",
  seed: 3,
  arena: { size: [50, 50], walls: [[1, 1, 2, 2]], waypoints: { A: [[5, 5]] } },
  pointer: { route: "A", speed: 3 },
  machines: { A: { vars: { A: 1 }, params: { p: 1 }, states: ["S"] } },
  groups: [
    {
      name: "A",
      machine: "A",
      count: 1,
      limit: 2,
      team: "t",
      player: true,
      start: [1, 2],
      heading: 9,
      rings: ["A", 2],
      bars: { A: 5 },
    },
    { name: "b", machine: "A", start: [[1, 2]], vars: { A: 2 }, params: { p: 2 } },
    {
      name: "c",
      machine: "A",
      start: { area: [0, 0, 9, 9] },
      body: { radius: 1, turn_rate: 9, field_of_view: 9, separation: 1, shape: "arrow", color: "#f80" },
    },
  ],
  controls: [{ label: "l", key: "Space", send: "e", to: "A", with: { n: 1 }, auto: 1 }],
  population: { min: 0, max: 500000 },
  lesson: "l",
  layout: { A: { S: [1, 2] } },
  colors: { A: { S: "#123456" } },
};

/** Every document that differs from `value` in one place. The machines have a test of their own. */
function* variations(value) {
  if (typeof value !== "object") return;
  const put = (key, member) => Object.assign(structuredClone(value), { [key]: member });
  for (const [key, member] of Object.entries(value).filter(([key]) => key !== "machines")) {
    const plain = [0, -1, 2, 0.5, 1e7, true, "A", "enemy", "a b", [], [1, 2], [[1, 2]], {}];
    for (const other of [...plain, ...(Array.isArray(value) ? [] : [undefined]), ...variations(member)])
      yield put(key, other);
  }
  if (!Array.isArray(value)) yield* [put("nope", 1), put("note", "n")];
}

test("the schema and the reader agree on every variation of a scene that uses every key", () => {
  /** The schema can't know what names refer to. */
  const isAboutNames = ({ code, path, message }) =>
    code === "duplicate" ||
    (code === "unknown-name" && !path.endsWith("key")) ||
    /in the machine, but|is not declared as|above max/.test(message);
  const readerAccepts = (document) => {
    try {
      create_world(document).dispose();
      return true;
    } catch (error) {
      return error.diagnostics.every(isAboutNames);
    }
  };
  const documents = [everyKey, ...variations(everyKey)].map((document) => JSON.parse(JSON.stringify(document)));
  expect(validate(everyKey)).toBe(true);
  expect(documents.filter((document) => validate(document) !== readerAccepts(document))).toEqual([]);
  expect(documents.filter((document) => !validate(document)).length).toBeGreaterThan(500);
});
