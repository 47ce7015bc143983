import { create_world } from "stateyard/world";
import { describe, expect, test } from "vitest";
import { refusal, toggle } from "../machines/support.js";
import { doing, EXAMPLES, scene, start } from "./support.js";

const idle = { states: ["A"] };
const places = (world, group) => world.agents(group).map((agent) => world.agent(agent).position);

describe("the budget of a call", { timeout: 120_000 }, () => {
  const timer = { vars: { x: 0 }, transitions: [{ from: "A", every: 1e-7, do: "x += 1" }] };
  const rally = doing("n = 0; send_to(self, 'ball')", {
    vars: { n: 0 },
    transitions: [{ from: "Busy", on: "ball", when: "n < 5000", do: "n += 1; send_to(self, 'ball')" }],
  });

  test.each([
    ["a very short timer", timer, (world) => world.tick(3600)],
    ["a long rally of replies", rally, (world) => world.step(216_000)],
  ])("%s ends it early, and the next call starts afresh", (_, machine, run) => {
    const world = create_world(machine);
    expect(refusal(() => run(world)).message).toMatch(/limit of about a second's work in one call/);
    expect(world.steps).toBeLessThan(2000);
    expect(create_world(machine, { snapshot: world.snapshot() }).hash()).toBe(world.hash());
    expect(world.step(2)).toBe(2);
  });

  test.each(EXAMPLES)("two minutes of %s fit in it", (id) => expect(start(id).tick(120)).toBe(7200));
});

describe("nobody starts behind a wall", () => {
  const pen = (size, thickness) => [
    [40 - thickness, 40 - thickness, size + 2 * thickness, thickness],
    [40 - thickness, 40 + size, size + 2 * thickness, thickness],
    [40 - thickness, 40, thickness, size],
    [40 + size, 40, thickness, size],
  ];

  test("in a group that gathers round a point", () => {
    const gathered = (start, walls) =>
      places(create_world(scene({ g: [idle, { count: 10, start }] }, { arena: { walls } })));
    expect(Math.max(...gathered([45, 50], [[50, 0, 1, 100]]).map(([x]) => x))).toBe(48);
    const penned = gathered([47, 47], pen(14, 1)).flat();
    expect([Math.min(...penned), Math.max(...penned)]).toEqual([42, 52]);
  });

  test("when a large body is spawned or starts in a corner", () => {
    const parent = [
      { ...idle, enter: "spawn('big')" },
      { start: [41, 41], body: { radius: 1 } },
    ];
    const big = [idle, { start: [41, 41], body: { radius: 10 } }];
    const world = create_world(scene({ parent, big }, { arena: { walls: pen(40, 0.25) } }));
    expect(places(world, "big").flat()).toEqual([50, 50, 50, 50]);
  });
});

test.each([
  ["on_step", (world) => world.step()],
  ["on_input", (world) => world.point([1, 1])],
])("%s callbacks that set themselves off meet a limit", (hook, call) => {
  const world = create_world(toggle);
  const stops = [1, 2].map(() => world[hook](() => call(world)));
  expect(refusal(() => call(world)).message).toMatch(/limit of 100 deep/);
  stops.forEach((stop) => stop());
  expect(world.step()).toBe(1);
});

test("a misspelt key gets the nearest code", () => {
  const open = (key) => create_world(scene({ g: [idle] }, { controls: [{ label: "Go", send: "go", key }] }));
  const fixes = ["Spcae", "space", "ArowUp", "Keyd", "Banana"].map(
    (key) => refusal(() => open(key)).diagnostics[0].fix,
  );
  expect(fixes).toEqual(["Space", "Space", "ArrowUp", "KeyD", null]);
  for (const key of ["KeyZ", "Digit9", "Numpad0", "F12", "Lang1"]) expect(open(key).control_for_key(key)).toBe(0);
});

test("any safe integer is a seed", () => {
  const plain = scene({ g: [idle] });
  const seeds = [1, 2 ** 32 + 1, 1.8e12, 1.8e12 + 1, -1, 2 ** 32 - 1, Number.MAX_SAFE_INTEGER];
  const starts = seeds.map((seed) => String(places(create_world(plain, { seed }))));
  expect(new Set(starts).size).toBe(seeds.length);
  expect(seeds.map((seed) => String(places(create_world({ ...plain, seed }))))).toEqual(starts);
  for (const seed of [0.5, 2 ** 53]) expect(refusal(() => create_world(plain, { seed })).message).toMatch(/^seed/);
});

test("a reachable place at the edge is come within 1.5 radii of", () => {
  const tick = "can = reachable(point(x, 0)); move_to(point(x, 0), 100); left = distance(point(x, 0))";
  const walker = (x) => [doing(tick, { vars: { can: false, left: 0, x } }), { start: [80, 50] }];
  const world = create_world(scene({ edge: walker(80), corner: walker(0) }));
  world.tick(2);
  expect([world.get(0, "can"), world.get(0, "left"), world.get(1, "can")]).toEqual([true, 2, true]);
  expect(world.get(1, "left")).toBeCloseTo(Math.hypot(2, 2));
});

test.each([
  [[NaN, 1], "the point's x is NaN"],
  [[1, "2"], `the point's y is "2"`],
  [[1, 2, 3], "the point is a list of 3"],
])("the point %j is refused by what is wrong with it", (at, message) => {
  expect(refusal(() => create_world(toggle).point(at)).message).toContain(message);
});

test.each([undefined, "my door", "a.b", "门"])("paths into a bare machine named %s are the file's own", (name) => {
  const rows = [
    { from: "A", on: "go", to: "B" },
    { from: "B", always: true, to: "C" },
    { from: "C", always: true, to: "B" },
  ];
  const world = create_world({ name, transitions: rows });
  const broken = { name, transitions: [{ from: "A", when: "nope", to: "B" }] };
  for (const call of [() => world.send(0, "go"), () => world.update(broken), () => create_world(broken)]) {
    const { message, diagnostics } = refusal(call);
    expect([message, diagnostics[0].path]).toEqual(Array(2).fill(expect.stringMatching(/^transitions\[\d\]/)));
  }
});
