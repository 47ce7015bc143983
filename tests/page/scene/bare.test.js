import { create_world, init, to_scene } from "stateyard/world";
import { beforeAll, describe, expect, test } from "vitest";
import { withWrapperRenewed } from "../../../www/src/player/model/bare.ts";
import { blankScene } from "../../../www/src/player/model/blank.ts";
import { setIn } from "../../../www/src/editor/model/path.ts";

beforeAll(() => init());

const DOOR = { transitions: [{ from: "Shut", on: "push", to: "Open" }] };
const hasPlayer = (machine) => to_scene(machine).groups.some(({ player }) => player);

describe("a bare machine's player", () => {
  test.each(["distance(player) < 20", "distance(nearest('enemy')) < 20"])("comes and goes, for `%s`", (when) => {
    const transitions = [
      { from: "Rest", when, to: "Alert" },
      { from: "Alert", when: when.replace("< 20", "> 50"), to: "Rest" },
    ];
    const states = [];
    const listener = (notice) => notice.type === "transition" && notice.group === "agents" && states.push(notice.to);
    create_world({ transitions }, { listener }).step(30 * 60);
    expect(states.slice(0, 3)).toEqual(["Alert", "Rest", "Alert"]);
  });

  test("is there for an action of a nested state, and for a machine that is itself called player", () => {
    const machine = { name: "player", states: [{ name: "A", states: [{ name: "B", tick: "face(player)" }] }] };
    expect(create_world(machine).counts()).toEqual({ agents: { A: 1, B: 1 }, player: { Walk: 1 } });
  });

  test.each([
    ["no mention", DOOR],
    ["a variable of that name", { vars: { player: 1 }, transitions: [{ from: "A", when: "player > 0" }] }],
    ["a longer name or a field", { tick: "player_hp = event.player + 我player" }],
    ["a state, an event or a note", { note: "player", transitions: [{ from: "player", on: "player" }] }],
    ["a document of the wrong shape", { vars: 3, states: [null, { states: 5 }], transitions: [null, { when: {} }] }],
  ])("is left out for %s", (_, machine) => expect(hasPlayer(machine)).toBe(false));
});

describe("editing a bare machine", () => {
  const edit = (scene, path, value) => withWrapperRenewed(scene, setIn(scene, path, value));
  const editRow = (scene, row, value) => edit(scene, ["machines", scene.groups[0].machine, "transitions", row], value);
  const buttons = ({ controls }) => controls?.map(({ label, send, key }) => `${label} ${send} ${key}`);
  const PULL = { from: "Open", on: "pull", to: "Shut" };

  test("its buttons follow its events, down to none and back", () => {
    let scene = editRow(to_scene(DOOR), 1, PULL);
    expect(buttons(scene)).toEqual(["push push Digit1", "pull pull Digit2"]);
    scene = editRow(scene, 0, undefined);
    expect(buttons(scene)).toEqual(["pull pull Digit1"]);
    scene = editRow(scene, 0, { from: "Open", after: 1, to: "Shut" });
    expect(buttons(scene)).toEqual([]);
    expect(buttons(editRow(scene, 0, PULL))).toEqual(["pull pull Digit1"]);
  });

  test("buttons that the user has changed or deleted stay as they are", () => {
    const labelled = edit(to_scene(DOOR), ["controls", 0, "label"], "Shove");
    expect(buttons(editRow(labelled, 1, PULL))).toEqual(["Shove push Digit1"]);
    const deleted = edit(to_scene(DOOR), ["controls"], undefined);
    expect(buttons(editRow(deleted, 1, PULL))).toBeUndefined();
  });

  test("another scene gets no buttons", () => {
    expect(buttons(editRow(blankScene(), 0, { from: "Idle", on: "hit" }))).toBeUndefined();
  });

  test("the first row that looks for a player brings one into the running world", () => {
    const world = create_world(DOOR);
    const scene = editRow(to_scene(DOOR), 1, { from: "Shut", when: "distance(player) < 20", to: "Open" });
    world.update(scene);
    world.step(20 * 60);
    expect(world.counts()).toEqual({ agents: { Shut: 0, Open: 1 }, player: { Walk: 1 } });
    expect(buttons(editRow(scene, 2, PULL))).toEqual(["push push Digit1", "pull pull Digit2"]);
  });
});
