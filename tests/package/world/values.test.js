import { create_world } from "stateyard/world";
import { describe, expect, test } from "vitest";
import { refusal } from "../machines/support.js";
import { doing, record, scene } from "./support.js";

const post = [
  { states: ["Stand"], vars: { mood: "still" } },
  { player: true, start: [50, 20] },
];
const beside = (machine, group) => scene({ guard: [machine, { start: [20, 20], ...group }], post });
const emits = (world) => record(world, (notice) => notice.type === "emit");
const resumed = (world) => create_world(world.scene, { snapshot: JSON.parse(JSON.stringify(world.snapshot())) });

describe("declared functions", () => {
  const watcher = {
    vars: { range: 10, plays: 0 },
    functions: {
      can_see: { args: { who: "agent" }, returns: "boolean", stand_in: "distance(who) < range and sees(who)" },
      play: { args: { clip: "text" }, stand_in: "plays += 1; say(clip)" },
      is_dark: { returns: "boolean" },
      shake: { args: { force: "number", at: "place" } },
    },
    states: ["Watch", { name: "Chase", enter: "play('run')" }, { name: "Hide", enter: "shake(2, player)" }],
    transitions: [
      { from: "Watch", when: "can_see(player)", to: "Chase" },
      { from: "*", when: "is_dark()", to: "Hide" },
    ],
  };

  test("a stand-in runs in its function's place, and explain shows what it gave", () => {
    const world = create_world(beside(watcher));
    const calls = () => world.explain(0)[0].guard.parts[0].calls;
    world.step();
    expect(calls()).toEqual([{ name: "can_see", text: "can_see(player)", value: false }]);
    world.set(0, "range", 40);
    expect(calls()[0].value).toBe(true);
    world.step();
    expect(world.agent(0)).toMatchObject({ state: "Chase", speech: "run", vars: { plays: 1 } });
    expect(resumed(world).agent(0).speech).toBe("run");
  });

  test("a sense with no stand-in is set by hand, for one agent, and an action with none is logged", () => {
    const world = create_world(beside(watcher, { count: 2 }));
    const [heard, inputs] = [emits(world), []];
    world.on_input((input) => inputs.push(input));
    expect([world.agent(0).senses, world.agent(0).vars]).toEqual([{ is_dark: false }, { range: 10, plays: 0 }]);
    world.set_sense(0, "is_dark", true);
    world.update({ ...world.scene, title: "Edited" });
    const [restored, replayed] = [resumed(world), create_world(beside(watcher, { count: 2 }))];
    inputs.forEach((input) => replayed.input(JSON.parse(JSON.stringify(input))));
    [world, restored, replayed].forEach((each) => each.step());
    expect([world.state(0), world.state(1)]).toEqual(["Hide", "Watch"]);
    expect([restored.hash(), replayed.hash()]).toEqual([world.hash(), world.hash()]);
    expect(heard).toMatchObject([{ name: "shake()", data: { force: 2, at: { x: 50, y: 20 } } }]);
    expect(refusal(() => world.set_sense(0, "can_see", true)).message).toContain("no sense named");
    expect(refusal(() => world.set_sense(0, "is_dark", 1)).message).toContain("true or false");
  });

  test("a stand-in keeps its arguments, can call the built-in that it hides, and is not handed a missing agent", () => {
    const functions = {
      swap: { args: { first: "number", second: "number" }, stand_in: "a = second; b = first" },
      distance: { args: { to: "place" }, returns: "number", stand_in: "distance(to) * 2" },
      count_visit: { args: { who: "agent" }, stand_in: "visits += 1" },
    };
    const tick = "swap(a, b); far = 1 + distance(player) + distance(point(20, 21)); count_visit(target)";
    const world = create_world(beside(doing(tick, { functions, vars: { a: 1, b: 2, far: 0, visits: 0 } })));
    world.step();
    expect(world.agent(0).vars).toEqual({ a: 2, b: 1, far: 63, visits: 0 });
  });

  test("agents of a large group each get their own result", () => {
    const functions = { size: { args: { of: "number" }, returns: "text", stand_in: "of > 80 ? 'big' : 'small'" } };
    const machine = doing("word = size(self.x); home = self", {
      functions,
      vars: { word: "", home: { type: "place" } },
    });
    const world = create_world(scene({ crowd: [machine, { count: 300 }] }));
    world.step();
    for (const { position, vars } of world.agents().map((id) => world.agent(id))) {
      expect(vars).toEqual({ word: position[0] > 80 ? "big" : "small", home: { x: position[0], y: position[1] } });
    }
  });

  test.each([
    ["globalThis.alert(1)", "machines.guard.functions.f.stand_in"],
    ["f()", "machines.guard.functions.f.stand_in"],
  ])("the stand-in %s is refused", (stand_in, path) => {
    const { diagnostics } = refusal(() => create_world(beside(doing("f()", { functions: { f: { stand_in } } }))));
    expect(diagnostics[0].path).toBe(path);
  });

  test("stand-ins can't multiply a document past the limit", () => {
    const functions = { f: { stand_in: "n += 1;".repeat(1000) } };
    const machine = doing("f();".repeat(3000), { functions, vars: { n: 0 } });
    expect(refusal(() => create_world(beside(machine))).diagnostics[0].code).toBe("limit");
  });
});

describe("text, agents and places", () => {
  const vars = { mood: "calm", foe: { type: "agent" }, home: { type: "place" } };
  const events = { tell: { word: "text", who: "agent", at: "place" } };
  const listener = {
    vars,
    events,
    transitions: [{ from: "Wait", on: "tell", do: "mood = event.word; foe = event.who; home = event.at" }],
  };
  const told = { mood: "졸림", foe: { agent: 1 }, home: { x: 3, y: 4 } };

  test("they start as declared, or as the group says", () => {
    expect(create_world(beside(listener)).agent(0).vars).toEqual({ mood: "calm", foe: null, home: null });
    const world = create_world(beside(listener, { vars: { mood: "cross", home: [1, 2] } }));
    expect(world.agent(0).vars).toEqual({ mood: "cross", foe: null, home: { x: 1, y: 2 } });
  });

  test("they come in a payload, and last through a snapshot and a rename", () => {
    const [world, shop] = [create_world(beside(listener)), {}];
    shop.owner = shop;
    world.send(0, "tell", { word: "졸림", who: { agent: 1 }, at: { x: 3, y: 4 }, shop });
    expect([world.agent(0).vars, resumed(world).agent(0).vars]).toEqual([told, told]);
    const renamed = { states: ["Wait"], vars: { mood: "", foe: 7, den: { type: "place" } } };
    world.update(beside(renamed), { renames: { within: { guard: { vars: { home: "den" } } } } });
    expect(world.agent(0).vars).toEqual({ mood: "졸림", foe: 7, den: told.home });
  });

  test("a field that did not come is empty, nobody or nowhere", () => {
    const world = create_world(beside(listener, { vars: { home: [1, 2] } }));
    world.send(0, "tell", { word: "hi", who: { agent: 1 }, at: { x: 3, y: 4 } });
    world.set(0, "home", { x: 5, y: 6 });
    world.send(0, "tell");
    expect(world.agent(0).vars).toEqual({ mood: "", foe: null, home: { x: 5, y: 6 } });
  });

  test("they go from machine to machine, in events and after a dot", () => {
    const teller = doing("send_to('guard', 'tell', word: secret, within: 99, at: point(3, 4), who: self)", {
      vars: { secret: "" },
    });
    const spy = doing("seen = nearest('guard').mood; there = nearest('guard').home; say(seen)", {
      vars: { seen: "", there: { type: "place" } },
    });
    const first = create_world(scene({ guard: [listener], teller: [teller, { start: [80, 50] }], spy: [spy] }));
    first.set(1, "secret", "졸림");
    const world = resumed(first);
    world.step(2);
    expect(world.agent(0).vars).toEqual(told);
    expect(world.agent(2)).toMatchObject({ vars: { seen: "졸림", there: told.home }, speech: "졸림" });
  });

  test("an agent that is removed is forgotten before its id is handed out again", () => {
    const later = { from: "Wait", on: "go", do: "send('tell', 1, who: player, word: 'late')" };
    const world = create_world(beside({ ...listener, transitions: [...listener.transitions, later] }));
    world.set(0, "foe", { agent: 1 });
    world.send(0, "go");
    world.remove(1);
    expect([world.add("post"), world.get(0, "foe")]).toEqual([1, null]);
    world.tick(1.1);
    expect(world.agent(0).vars).toMatchObject({ mood: "late", foe: null });
  });

  test("target, goal and sender are read and set like any variable", () => {
    const world = create_world(beside(doing("sender = target; move_to(goal, 60)")));
    world.set(0, "target", { agent: 1 });
    world.set(0, "goal", { x: 20, y: 30 });
    world.step();
    expect([world.get(0, "sender"), world.agent(0).position]).toEqual([{ agent: 1 }, [20, 21]]);
  });

  test("a text that is held outlasts any number that are not, and only it is saved", () => {
    const world = create_world(beside(listener));
    world.set(1, "mood", "kept");
    world.set(0, "mood", "word 0000");
    const size = world.save().length;
    for (let count = 1000; count < 3000; count++) world.set(0, "mood", `word ${count}`);
    expect([world.get(1, "mood"), world.get(0, "mood"), world.save().length]).toEqual(["kept", "word 2999", size]);
  });

  test.each([
    [(world) => world.set(0, "mood", 1), "text"],
    [(world) => world.set(0, "foe", 1), "an agent"],
    [(world) => world.set(0, "foe", { agent: 9 }), "9"],
    [(world) => world.set(0, "home", { x: NaN, y: 0 }), "a place"],
    [(world) => world.set(0, "goal", null), "a place"],
    [(world) => world.send(0, "tell", { who: "me" }), "payload.who: expected an agent"],
  ])("a value of the wrong type is refused, and changes nothing: %s", (give, said) => {
    const world = create_world(beside(listener));
    const hash = world.hash();
    expect(refusal(() => give(world)).message).toContain(said);
    expect(world.hash()).toBe(hash);
  });

  test("a control gives typed fields, and one that no machine declares is refused", () => {
    const pressing = (fields) => ({ ...beside(listener), controls: [{ label: "Tell", send: "tell", with: fields }] });
    const world = create_world(pressing({ word: "hi", at: [3, 4] }));
    world.press(0);
    expect(world.agent(0).vars).toEqual({ mood: "hi", foe: null, home: told.home });
    expect(refusal(() => create_world(pressing({ wrod: "hi" }))).diagnostics[0].path).toBe("controls[0].with.wrod");
  });
});
