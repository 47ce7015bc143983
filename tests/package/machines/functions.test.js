import { readdirSync, readFileSync } from "node:fs";
import * as core from "stateyard";
import * as world from "stateyard/world";
import { describe, expect, test } from "vitest";
import { refusal } from "./support.js";

await Promise.all([core.init(), world.init()]);
const { create_crowd, create_machine } = core;

const watcher = {
  functions: {
    can_see: { args: { who: "agent" }, returns: "boolean", stand_in: "sees(who)" },
    play: { args: { clip: "text" }, stand_in: "say(clip)" },
  },
  states: ["Patrol", { name: "Chase", enter: "play('run')", tick: "move_to(player, 20)" }],
  transitions: [{ from: "Patrol", when: "can_see(player) and distance(player) < 30", to: "Chase" }],
};

/** On `go` it stores what `sense()` gives, calls `act()` and goes on to B. */
const asking = (returns = "number") => ({
  functions: { sense: { returns }, act: {} },
  vars: { got: { number: 7, boolean: true, text: "old" }[returns] ?? { type: returns }, count: 0 },
  states: ["A", "B"],
  transitions: [
    { from: "*", on: "go", do: "got = sense(); act(); count += 1", to: "B", reenter: true },
    { from: "*", on: "back", to: "A" },
  ],
});
const idle = { sense: () => 1, act() {} };

describe.each([
  ["stateyard", core],
  ["stateyard/world", world],
])("from %s", (_, entry) => {
  test("a table calls the game with `self` first", () => {
    const [sprite, hero, log] = [{ x: 0, y: 0 }, { x: 40, y: 0, hp: 3 }, []];
    const brain = entry.create_machine(watcher, {
      self: sprite,
      functions: {
        player: () => hero,
        can_see: (self, who) => self === sprite && who === hero,
        play: (...given) => log.push(given),
        move_to: (...given) => log.push(given),
        unused: 5,
      },
    });
    brain.tick(0.1);
    expect(brain.state).toBe("Patrol");
    hero.x = 20;
    brain.tick(0.1);
    brain.tick(0.1);
    expect(log).toEqual([
      [sprite, "run"],
      [sprite, { x: 20, y: 0 }, 20],
    ]);
  });

  const folder = new URL("../../../www/examples/", import.meta.url);
  const examples = readdirSync(folder).flatMap((file) =>
    Object.entries(JSON.parse(readFileSync(new URL(file, folder), "utf8")).machines).map(([name, machine]) => [
      `${name} of ${file}`,
      machine,
    ]),
  );

  /** A small game with all of a scene's built-ins, in which the hero walks past and each sprite logs what it does. */
  function game() {
    const hero = { x: 0, y: 0, hp: 10 };
    const somewhere = (self) => ({ x: (self.x + 17) % 60, y: (self.y + 29) % 40 });
    const functions = {
      ...{ player: () => hero, nearest: () => hero, pointer: () => hero, count: () => 1 },
      ...{ random_point: somewhere, random_waypoint: somewhere, next_waypoint: somewhere },
      ...{ sees: (self, { x }) => Math.abs(self.x - x) < 30, reachable: () => true },
    };
    for (const name of "move_to move_from move_forward face send_to shoot spawn despawn light color say".split(" ")) {
      functions[name] = (self, ...given) => {
        self.log.push(JSON.stringify([name, given]));
        if (name === "move_to") for (const axis of "xy") self[axis] += Math.sign(given[0][axis] - self[axis]) / 2;
      };
    }
    return { hero, functions };
  }

  test.each(examples)("%s runs unchanged, and the same in a crowd", (_, definition) => {
    const { hero, functions } = game();
    const [alone, ...sprites] = [0, 0, 1, 2, 3, 4, 5, 6].map((at) => ({ x: 30 + at, y: 10, log: [] }));
    const machine = entry.create_machine(definition, { seed: 1, self: alone, functions });
    const crowd = entry.create_crowd(definition, sprites.length, { seed: 1, self: sprites, functions });
    const events = (definition.transitions ?? []).flatMap((row) => row.on ?? []);
    for (let frame = 0; frame < 600; frame++) {
      hero.x = frame % 100;
      for (const running of [machine, crowd]) running.tick(1 / 20);
      if (frame % 25 === 24 && events.length > 0) {
        const event = events[Math.floor(frame / 25) % events.length];
        machine.send(event, { damage: 10 });
        crowd.broadcast(event, { damage: 10 });
      }
      expect(crowd.leaves(0)).toEqual(machine.leaves);
    }
    expect(sprites[0].log).toEqual(alone.log);
    expect(alone.log.length + Math.max(0, ...machine.fire_counts())).toBeGreaterThan(0);
  });
});

test("one error lists the missing functions with their signatures", () => {
  const { diagnostics, message } = refusal(() => create_machine(watcher, { functions: { play() {} } }));
  expect(diagnostics.map(({ code }) => code)).toEqual(["missing-function"]);
  for (const signature of ["move_to(place, speed)", "can_see(who", "player"]) expect(message).toContain(signature);
  expect(message).not.toContain("play(");
  const inherited = { functions: { toString: {} }, states: [{ name: "A", enter: "toString()" }] };
  expect(refusal(() => create_crowd(inherited, 0, { functions: {} })).message).toContain("toString()");
});

test("labelled arguments come last in one object, and what is left out is undefined", () => {
  const log = [];
  const enter = "send_to('ally', 'help', level: 2, loud: true); send_to(nearest('post'), 'down')";
  const functions = { send_to: (...given) => log.push(given), nearest: (...given) => given.length };
  create_crowd({ states: [{ name: "A", enter }] }, 1, { functions });
  expect(log).toEqual([
    [0, "ally", "help", { level: 2, loud: true }],
    [0, 2, "down", {}],
  ]);
});

test("a class's methods are functions too", () => {
  class Rules {
    answer = 42;
    sense() {
      return this.answer;
    }
    act() {}
  }
  const machine = create_machine(asking(), { functions: new Rules() });
  machine.send("go");
  expect(machine.get("got")).toBe(42);
});

describe("agents", () => {
  const measuring = {
    vars: { gap: 0, x: 0, hp: 0, lives: false },
    states: [
      { name: "A", tick: "gap = distance(target); x = target.x; hp = target.hp; lives = alive(target); face(target)" },
    ],
  };
  function measure(target, self, functions) {
    let faced = null;
    const face = (_, place) => (faced = place);
    const machine = create_machine(measuring, { self, vars: { target }, functions: { face, ...functions } });
    machine.tick(1);
    return [...["gap", "x", "hp", "lives"].map((name) => machine.get(name)), faced];
  }
  const origin = { x: 0, y: 0 };

  test("are their own position, are alive and have their properties, unless the game says otherwise", () => {
    expect(measure({ x: 3, y: 4, hp: 9 }, origin)).toEqual([5, 3, 9, true, { x: 3, y: 4 }]);
    expect(measure({ x: 3, y: 4 }, origin)[2]).toBe(0);
    const functions = { position: (name) => ({ x: name.length, y: 0 }), variable: (name, key) => (name + key).length };
    expect(measure("dragon", "me", functions)).toEqual([4, 6, 8, true, { x: 6, y: 0 }]);
  });

  test("that are missing or dead are far away, and nothing acts on them", () => {
    const missing = [Infinity, 0, 0, false, null];
    expect(measure(null, origin)).toEqual(missing);
    expect(measure({ x: 3, y: 4, hp: 9 }, origin, { alive: () => false })).toEqual(missing);
  });

  test("that have been destroyed give an error that says what to do", () => {
    const target = { x: 3, y: 4 };
    const machine = create_machine(measuring, { self: origin, vars: { target }, functions: { face() {} } });
    target.x = undefined;
    expect(refusal(() => machine.tick(1)).message).toMatch(/position.*`alive` for destroyed/);
    machine.set("target", { x: 0, y: 2 });
    machine.tick(1);
    expect(machine.get("gap")).toBe(2);
  });

  test("need no position just because the table has a goal", () => {
    const log = [];
    const functions = { pointer: () => ({ x: 1, y: 2 }), face: (_, place) => log.push(place) };
    const table = { states: [{ name: "A", enter: "face(goal); goal = pointer; face(goal)" }] };
    create_machine(table, { functions });
    create_machine(table, { functions, self: origin });
    expect(log).toEqual([{ x: 1, y: 2 }, origin, { x: 1, y: 2 }]);
  });

  test("of a crowd are their ids, until the game gives them a `self`", () => {
    const [log, sprite] = [[], {}];
    const table = { states: [{ name: "A", enter: "say('hi')" }] };
    const crowd = create_crowd(table, 2, { functions: { say: (self) => log.push(self) } });
    crowd.remove(crowd.add({ self: sprite }));
    crowd.add();
    expect(log).toEqual([0, 1, sprite, 2]);
    expect(refusal(() => create_crowd(table, 2, { self: [sprite] })).message).toContain("a value for each id");
  });
});

describe("inside a function", () => {
  test("`get`, `set` and `is` work at once", () => {
    const seen = [];
    function act() {
      seen.push(machine.get("got"), machine.is("A"), machine.state, machine.time);
      machine.set("count", 10);
    }
    const machine = create_machine(asking(), { functions: { ...idle, act } });
    machine.send("go");
    expect([...seen, machine.get("count")]).toEqual([1, true, "A", 0, 11]);
  });

  test("`send`, `tick` and `update` wait", () => {
    const seen = [];
    function act(self) {
      seen.push(self.send("back"));
      self.tick(2);
      self.update({ ...asking(), name: "new" });
      seen.push(self.time, self.definition.name);
    }
    const machine = create_machine(asking(), { functions: { ...idle, act } });
    expect(machine.send("go")).toBe(true);
    expect(seen).toEqual([false, 0, undefined]);
    expect([machine.state, machine.time, machine.definition.name]).toEqual(["A", 2, "new"]);
  });

  test("another machine runs at once, and can read the first", () => {
    const inner = create_machine(asking(), { functions: { ...idle, sense: () => outer.get("got") + 1 } });
    const outer = create_machine(asking(), { functions: { sense: () => 5, act: () => inner.send("go") } });
    outer.send("go");
    expect([inner.get("got"), outer.get("count")]).toEqual([6, 1]);
  });

  test("a crowd's agents run one at a time, in order of id", () => {
    const table = {
      functions: { is_free: { returns: "boolean" }, take: {} },
      transitions: [{ from: "Wait", when: "is_free()", do: "take()", to: "Eat" }],
    };
    let free = 3;
    const crowd = create_crowd(table, 50, { functions: { is_free: () => free > 0, take: () => free-- } });
    crowd.tick(1);
    expect(crowd.agents("Eat")).toEqual([0, 1, 2]);
  });

  test("`add` and `remove` take effect when the call ends", () => {
    const table = { vars: { hp: 1 }, states: [{ name: "A", tick: "spawn('young'); say('bye')" }] };
    const said = [];
    function spawn(id) {
      crowd.set(crowd.add(), "hp", 10 + id);
      if (id === 0) crowd.remove(id);
    }
    const crowd = create_crowd(table, 2, { functions: { spawn, say: (id) => said.push(id) } });
    crowd.tick(1);
    expect([said, [...crowd.read("hp")], crowd.has(0)]).toEqual([[1], [0, 1, 10, 11], false]);
  });

  test.each(["dispose", "snapshot", "explain"])("`%s` is refused, and the machine goes on", (method) => {
    const machine = create_machine(asking(), { functions: { ...idle, act: (self) => self[method]() } });
    expect(refusal(() => machine.send("go")).message).toContain(`\`${method}\` was called from inside`);
    expect([machine.get("count"), machine.send("back"), machine.state]).toEqual([1, true, "A"]);
  });

  test("sending without end, or creating machines without end, meets a limit", () => {
    const machine = create_machine(asking(), { functions: { ...idle, act: (self) => self.send("go") } });
    expect(refusal(() => machine.send("go")).diagnostics[0].code).toBe("endless-loop");
    expect(machine.send("back")).toBe(true);
    const nest = () => create_machine(asking(), { functions: { ...idle, act: nest } }).send("go");
    expect(refusal(nest).diagnostics[0].id).toBe("functions_too_deep");
  });
});

describe("a bad function", () => {
  const nothing = { number: 0, boolean: false, text: "", agent: null, place: null };

  test.each(Object.entries(nothing))("that throws gives a %s of %j, and its error comes at the end", (type, value) => {
    const [error, heard] = [new Error("mine"), []];
    function sense() {
      throw error;
    }
    const machine = create_machine(asking(type), { functions: { ...idle, sense } });
    machine.subscribe((notice) => heard.push(notice.type));
    expect(() => machine.send("go")).toThrow(error);
    expect([machine.get("got"), machine.get("count"), machine.state]).toEqual([value, 1, "B"]);
    expect(heard).toContain("enter");
    expect(machine.send("back")).toBe(true);
  });

  test.each([
    ["number", "3", "a number"],
    ["number", NaN, "a number"],
    ["boolean", undefined, "true or false"],
    ["text", 5, "text"],
    ["place", { x: 1 }, "finite x and y"],
    ["agent", Promise.resolve(), "async"],
    ["boolean", Promise.resolve(true), "async"],
  ])("that should give a %s and gives %j is named", (type, result, wanted) => {
    const machine = create_machine(asking(type), { functions: { ...idle, sense: () => result } });
    const { message, diagnostics } = refusal(() => machine.send("go"));
    expect(message).toContain('"sense"');
    expect(message).toContain(wanted);
    expect([diagnostics[0].code, machine.get("got"), machine.state]).toEqual(["bad-result", nothing[type], "B"]);
  });

  test.each([
    [{ ...idle, act: async () => {} }, 'the function "act" is async'],
    [{ ...idle, act: 5 }, 'the function "act" is 5'],
    [() => {}, "`functions` is of type function"],
  ])("is refused at the start, where it can be: %#", (functions, message) => {
    expect(refusal(() => create_machine(asking(), { functions })).message).toContain(message);
  });

  test("is thrown by `explain` too", () => {
    const table = { functions: { ok: { returns: "boolean" } }, transitions: [{ from: "A", when: "ok()", to: "B" }] };
    let answer = 1;
    const machine = create_machine(table, { functions: { ok: () => answer } });
    expect(refusal(() => machine.explain()).diagnostics[0].code).toBe("bad-result");
    answer = true;
    expect(machine.explain()[0].guard.parts[0].calls).toMatchObject([{ text: "ok()", value: true }]);
  });
});

test("an update needs its functions first, and the states that it enters call them", () => {
  const log = [];
  const machine = create_machine({ states: ["A"] }, { self: "me" });
  const next = { states: [{ name: "B", enter: "say('new')" }] };
  expect(refusal(() => machine.update(next)).diagnostics[0].code).toBe("missing-function");
  expect(machine.state).toBe("A");
  const functions = { say: (self, text) => log.push([self, text, machine.state]) };
  machine.update(next, { functions });
  refusal(() => machine.update({ states: ["C"] }, { renames: 5 }));
  machine.update({ states: [{ name: "C", enter: "say('again')" }] });
  expect(log).toEqual([
    ["me", "new", "B"],
    ["me", "again", "C"],
  ]);
});

describe("a hook", () => {
  const swing = {
    vars: { done: true },
    transitions: [
      { from: "Idle", after: 1, to: "Swing" },
      { from: "Swing", when: "done", to: "Idle" },
    ],
  };

  test("runs in place, so the next row sees what it sets", () => {
    const machine = create_machine(swing, { bind: { Swing: { enter: (self) => self.set("done", false) } } });
    machine.tick(1);
    expect(machine.state).toBe("Swing");
    const crowd = create_crowd(swing, 20, { bind: { Swing: { enter: (id, all) => all.set(id, "done", id > 1) } } });
    crowd.tick(1);
    expect(crowd.agents("Swing")).toEqual([0, 1]);
  });

  test("follows its state's own action, and sees that state as active", () => {
    const seen = [];
    const note = (self) => seen.push([self.state, self.get("n")]);
    const states = [
      { name: "A", exit: "n = 1" },
      { name: "B", enter: "n = 2" },
    ];
    const table = { vars: { n: 0 }, states, transitions: [{ from: "A", on: "go", to: "B" }] };
    create_machine(table, { bind: { A: { exit: note }, B: { enter: note } } }).send("go");
    expect(seen).toEqual([
      ["A", 1],
      ["B", 2],
    ]);
  });

  test("may subscribe, bind, remove its agent or dispose of its machine", () => {
    const log = [];
    const machine = create_machine(swing, { vars: { done: false } });
    const unbind = machine.bind({
      Swing: {
        enter(self) {
          unbind();
          self.subscribe(({ type }) => log.push(type));
          self.bind({ Idle: { enter: () => self.dispose() }, Swing: { tick: () => log.push("tick") } });
        },
      },
    });
    machine.tick(1);
    machine.tick(1);
    expect(log).toEqual(["tick"]);
    machine.set("done", true);
    machine.tick(1);
    expect(refusal(() => machine.state).diagnostics[0].code).toBe("disposed");

    const crowd = create_crowd(swing, 9, { bind: { Swing: { enter: (id, all) => id > 0 && all.remove(id) } } });
    crowd.tick(1);
    expect(crowd.count).toBe(1);
  });
});
