import { create_machine, create_world, tick, to_scene } from "stateyard/world";
import { describe, expect, test, vi } from "vitest";
import { guard, refusal, toggle } from "../machines/support.js";
import { doing, example, record, scene, start, until } from "./support.js";

test("a bare machine, as an object or as saved text, opens with one agent and a button for each event", () => {
  expect(to_scene(guard).controls).toEqual([{ label: "hit", send: "hit", key: "Digit1" }]);
  const world = create_world(`\ufeff${JSON.stringify(toggle, null, 2).replaceAll("\n", "\r\n")}`);
  world.press(world.control_for_key("Digit1"));
  tick(world, 0.5);
  expect([world.counts(), world.steps]).toEqual([{ agents: { Off: 0, On: 1 } }, 30]);
  expect(create_machine(toggle).state).toBe("Off");
  expect(create_world({ format: 1, machines: {}, groups: [] }).step()).toBe(1);
});

test("counts and population scale the arena to keep the density, and last through a reset", () => {
  const world = start("guard", { counts: { guards: 18 } });
  expect([world.population, world.size, world.agent(18).position]).toEqual([20, [320, 200], [160, 100]]);
  world.reset();
  expect(world.population).toBe(20);
  world.reset({ population: 76 });
  expect([world.agents("guards").length, world.agents("you").length, world.scale]).toEqual([57, 1, Math.sqrt(77 / 5)]);
});

describe("update", () => {
  test("keeps agents through renames of a group, a machine, a state and a variable", () => {
    const world = start("guard");
    until(world, () => world.state(0) === "Attack");
    world.set(0, "reload", 0.25);
    const before = world.agent(0);
    const text = JSON.stringify(example("guard"))
      .replace(/Attack/g, "Bắn")
      .replace(/reload/g, "wait")
      .replace(/(["'])guard/g, "$1watch");
    const within = { watch: { states: { Attack: "Bắn" }, vars: { reload: "wait" } } };
    world.update(text, { renames: { groups: { guards: "watchs" }, machines: { guard: "watch" }, within } });
    expect(world.agent(0)).toMatchObject({
      group: "watchs",
      state: "Bắn",
      position: before.position,
      vars: { wait: 0.25 },
    });
  });

  test("applies counts, group order, params and walls at once", () => {
    const world = start("guard");
    world.set_param({ machine: "guard" }, "speed", 1);
    const edited = example("guard");
    edited.groups.reverse();
    edited.groups[2].count = 2;
    edited.groups.push({ name: "fast", machine: "guard", params: { speed: 40 } });
    edited.arena.walls = [[10, 10, 11, 30]];
    world.update(edited);
    expect(["guards", "you", "fast"].map((group) => world.agents(group))).toEqual([[0, 1], [3], [5]]);
    expect([world.get(0, "speed"), world.get(5, "speed"), world.agent(0).position]).toEqual([20, 40, [23.6, 20]]);
    world.set_param({ machine: "guard" }, "speed", 5);
    expect([world.get(0, "speed"), world.get(5, "speed")]).toEqual([5, 40]);
    world.update({ ...edited, groups: edited.groups.filter(({ player }) => !player), controls: [] });
    expect([world.has(3), world.agent(0).target, world.step(200)]).toEqual([false, null, 200]);
  });

  test("what it enters, and the timers that it starts, see a group's own params", () => {
    const idle = { vars: { seen: 0 }, params: { wait: 9 }, states: ["Old"] };
    const world = create_world(scene({ quick: [idle, { params: { wait: 0.5 } }] }));
    const transitions = [{ from: "New", after: "wait", to: "Done" }];
    const states = [{ name: "New", enter: "seen = wait" }, "Done"];
    world.update(scene({ quick: [{ ...idle, states, transitions }, { params: { wait: 0.5 } }] }));
    expect([world.get(0, "seen"), until(world, () => world.state(0) === "Done")]).toEqual([0.5, 30]);
  });

  test("a bad scene changes nothing", () => {
    const world = start("guard");
    const [hash, running, heard] = [world.hash(), world.scene, vi.fn()];
    world.on_input(heard);
    refusal(() => world.update({ ...running, groups: [{ name: "g", machine: "nope" }] }));
    expect([world.hash(), world.scene === running, heard.mock.calls]).toEqual([hash, true, []]);
  });

  test("resuming under an edited scene follows its rules, and under an unrelated one is refused", () => {
    const world = start("cat");
    until(world, () => world.state(0) === "Play");
    const edited = example("cat");
    edited.machines.cat.params.speed.value = 7;
    const resumed = create_world(edited, { snapshot: world.snapshot() });
    expect([resumed.state(0), resumed.steps, resumed.get(0, "speed")]).toEqual(["Play", 120, 7]);
    expect(refusal(() => start("guard", { snapshot: world.save() })).message).toMatch(/another scene/);
  });
});

describe("listening", () => {
  test("notices come in the order things happened, before the callbacks", () => {
    const world = start("guard");
    world.place(1, [80, 55]);
    const log = [];
    world.subscribe(({ agent, group, event }) => log.push(`${group} ${agent} ${event}`));
    world.on_input(({ type }) => log.push(type));
    world.press(0);
    expect(log).toEqual(["you 3 strike", "guards 1 hit", "press"]);
  });

  test("the followed agent can be heard alone, with dropped events and the values of its guards", () => {
    const world = start("guard");
    world.follow(2);
    const [own, all] = [record(world, undefined, { agents: "followed", dropped: true, detail: true }), record(world)];
    world.send("guards", "strike");
    until(world, () => world.state(2) === "Chase");
    expect(own.every(({ agent }) => agent === 2) && all.some(({ agent }) => agent !== 2)).toBe(true);
    expect([own[0].type, all[0].type]).toEqual(["dropped", "exit"]);
    expect(own.find(({ to }) => to === "Chase").guard.parts[0].left.value).toBeLessThanOrEqual(30);
    expect(world.explain(2).find(({ row }) => row === 2).guard.parts[0].left.text).toBe("distance(target)");
  });

  test("a listener may give inputs or throw, and one that answers itself for ever is stopped", () => {
    const world = create_world(toggle);
    const stop = world.subscribe(({ type }) => type === "enter" && world.send(0, "flip"));
    expect(refusal(() => world.send(0, "flip")).message).toMatch(/limit of 100,000/);
    stop();
    world.subscribe(() => {
      throw new Error("mine");
    });
    const heard = record(world);
    expect(() => world.send(0, "flip")).toThrow("mine");
    expect(heard).toHaveLength(3);
  });

  test("a breakpoint ends the tick after its step, and fire counts add up over groups", () => {
    const world = start("guard");
    const breakpoint = { machine: "guard", state: "Attack" };
    world.break_on([{ machine: "guard", row: 6 }, breakpoint]);
    expect(world.tick(60)).toBe(world.steps);
    expect(world.stopped).toEqual({ breakpoint, agent: world.agents("guards", "Attack")[0] });
    world.step();
    expect(world.stopped).toBeNull();
    const beacons = start("beacon");
    beacons.send(null, "toggle");
    expect(beacons.fire_counts("beacon")).toEqual([3, 0, 0, 0]);
  });
});

test("the pointer follows its route and controls press themselves, until someone takes over", () => {
  const counter = { vars: { n: 0 }, transitions: [{ from: "S", on: "go", do: "n += event.by" }] };
  const world = create_world(
    scene(
      { a: [counter, { start: [9, 9], player: true }] },
      {
        arena: {
          waypoints: {
            r: [
              [0, 0],
              [60, 0],
              [60, 0],
              [60, 60],
            ],
          },
        },
        pointer: { route: "r", speed: 60 },
        controls: [{ label: "Go", key: "g", send: "go", with: { by: 2 }, auto: 1 }],
      },
    ),
  );
  // The first step finds it at the first point.
  world.step(1 + 150);
  expect([world.pointer, world.get(0, "n"), world.control_for_key("KeyG")]).toEqual([[60, 30], 4, 0]);
  world.steer([0, 5]);
  world.tick(1);
  expect([world.pointer, world.get(0, "n"), world.taken_over]).toEqual([[9, 69], 4, true]);
  world.point(null);
  world.tick(1);
  expect([world.get(0, "n"), world.taken_over]).toEqual([6, false]);
});

test("frame drops the time that it can't make up, and says so until it keeps up again", () => {
  const world = start("cat");
  expect(world.frame(3600, { budget: Infinity })).toBe(15);
  for (let frame = 0; frame < 30; frame++) expect(world.frame(0.1, { budget: 0 })).toBe(1);
  expect(world.slowed).toBe(true);
  for (let frame = 0; frame < 200; frame++) expect(world.frame(1 / 60, { speed: 2, budget: Infinity })).toBe(2);
  expect(world.slowed).toBe(false);
});

test("a body that is put against a wall stays on that side of it, even where the other is nearer", () => {
  // The two walls leave no room just left of the thin one, but there is some above.
  const walls = [
    [50, 0, 0.2, 100],
    [40, 50, 9.2, 10],
  ];
  const groups = { ball: [doing(""), { start: [49.9, 49], body: { radius: 2 } }] };
  const [placed, walledIn] = [create_world(scene(groups, { arena: { walls } })), create_world(scene(groups))];
  placed.place(0, [49.9, 49.9]);
  walledIn.place(0, [49.9, 49.9]);
  walledIn.update(scene(groups, { arena: { walls } }));
  for (const world of [placed, walledIn]) expect(world.agent(0).position).toEqual([48, 48]);
});

test("agent_at picks the nearest body", () => {
  const world = start("guard");
  expect([world.agent_at([82, 50]), world.agent_at([84, 50]), world.agent_at([84, 50], 2)]).toEqual([3, null, 3]);
});

describe("what runs away meets a limit, and the world works on", { timeout: 120_000 }, () => {
  const echo = (to) => ({ transitions: [{ from: "S", on: "ping", do: `send_to(${to}, 'ping')` }] });
  test.each([
    [/limit of 10,000 times/, echo("nearest('a')"), 2],
    [/limit of 1,000,000 messages/, echo("'a'"), 50],
    [/limit of 500,000/, doing("spawn('a')"), 130_000],
    [/limit of 100,000/, doing("shoot(point(0, 0), 100, 1)"), 60_000],
    [/limit of 300,000,000/, doing("n = count('a', 1000)", { vars: { n: 0 } }), 20_000],
  ])("%s", (message, machine, count) => {
    const world = create_world(scene({ a: [machine, { count }] }));
    expect(refusal(() => (world.send(0, "ping"), world.step(3))).message).toMatch(message);
    world.update(scene({ a: [doing("move_forward(1)"), { count }] }));
    expect(world.step()).toBe(1);
    world.dispose();
  });
});

test.each([
  [(world) => world.tick(-1), /dt is -1/],
  [(world) => world.tick(1e9), /limit of 3,600/],
  [(world) => world.frame(NaN), /dt is NaN/],
  [(world) => world.send("gaurds", "hit"), /Did you mean "guards"/],
  [(world) => world.send(undefined, "hit"), /id is undefined/],
  [(world) => world.send(0, "hit", { damage: NaN }), /payload.damage/],
  [(world) => world.set(0, "hp", true), /Give it a number/],
  [(world) => world.set_param({ machine: "guard" }, "sped", 1), /Did you mean "speed"/],
  [(world) => world.point([1]), /two finite numbers/],
  [(world) => world.press(5), /no control 5/],
  [(world) => world.agent(9), /no agent 9/],
  [(world) => world.input({ type: "jump" }), /"jump"/],
  [(world) => world.reset({ counts: { guards: 1.5 } }), /counts.guards: expected a whole number/],
  [(world) => world.reset({ counts: { guards: 500_000 } }), /limit of 500,000/],
  [(world) => world.restore(world.save().fill(7, 40, 44)), /damaged/],
  [(world) => world.restore({ ...world.snapshot(), format: 2 }), /format 2/],
  [(world) => world.restore(create_machine(toggle).snapshot()), /of a machine, not a world/],
  [(world) => world.draw({}), /a canvas/],
])("%s is refused, and changes nothing", (call, message) => {
  const world = start("guard");
  const hash = world.hash();
  expect(refusal(() => call(world)).message).toMatch(message);
  expect(world.hash()).toBe(hash);
});

test("dispose is safe to repeat, even from a listener, and later use throws", () => {
  const world = start("guard");
  world.subscribe(() => world.dispose());
  world.tick(60);
  world.dispose();
  expect(refusal(() => world.step()).message).toMatch(/disposed/);
});

test("zooming keeps the point under the finger, and makes the rest larger", () => {
  const [world, finger] = [start("guard"), [200, 40]];
  const [under, width] = [world.to_arena(finger), () => world.to_screen([1, 0])[0] - world.to_screen([0, 0])[0]];
  const before = width();
  world.zoom(3, finger);
  expect(width()).toBeCloseTo(3 * before, 9);
  expect(world.to_screen(under)).toEqual(finger.map((at) => expect.closeTo(at, 9)));
});

test("a scene's own population applies at the start and at a reset, unless the options give one", () => {
  const sized = (value) => scene({ ants: [doing(""), { count: 10 }] }, { population: { value, min: 1, max: 100 } });
  const world = create_world(sized(40));
  expect([world.population, world.scale]).toEqual([40, 2]);
  world.update(sized(90));
  expect(world.population).toBe(40);
  world.reset();
  expect([world.population, world.scale]).toEqual([90, 3]);
  expect(create_world(sized(40), { population: 5 }).population).toBe(5);
});
