import { create_world } from "stateyard/world";
import { describe, expect, test } from "vitest";
import { apart, doing, gap, record, scene, until } from "./support.js";

const still = (vars) => ({ vars, states: ["Still"] });
const mortal = {
  vars: { hp: 7, shy: true },
  states: ["Up", { name: "Down", type: "final" }],
  transitions: [{ from: "Up", on: "die", to: "Down" }],
};

describe("senses", () => {
  /** Agent 0 stands at (50, 50) and faces east. A wall hides agent 3, and agent 4 has ended. */
  function sense(expression) {
    const world = create_world(
      scene(
        {
          me: [
            doing(`out = ${expression}`, { vars: { out: -1 } }),
            { start: [50, 50], team: "a", body: { field_of_view: 90 } },
          ],
          foes: [
            mortal,
            {
              count: 4,
              start: [
                [60, 50],
                [40, 50],
                [90, 50],
                [51, 50],
              ],
              team: "b",
            },
          ],
          friend: [still(), { start: [50, 80], team: "a", player: true }],
          rock: [still(), { start: [50, 47], team: "neutral" }],
        },
        {
          arena: {
            walls: [
              [70, 40, 2, 20],
              [120, 0, 2, 100],
            ],
            waypoints: { walled: [[71, 42]] },
          },
        },
      ),
    );
    world.send(4, "die");
    world.step();
    return world.get(0, "out");
  }

  test.each([
    ["nearest('enemy').x", 60],
    ["nearest('b', 10).x", 60],
    ["distance(nearest('foes', 9.99))", Infinity],
    ["nearest('ally').y", 80],
    ["distance(nearest('me'))", Infinity],
    ["count('enemy')", 3],
    ["count('foes', 10)", 2],
    ["count('a')", 1],
    ["count('ally', 1000)", 1],
    ["distance(player) + distance(self) + distance(goal) + distance(pointer)", 60],
    ["nearest('foes').hp + (nearest('foes').shy ? 10 : 0)", 17],
    ["player.hp + target.hp + target.x", 0],
    ["distance(target) + distance(sender)", Infinity],
    ["next_waypoint('walled').x + next_waypoint('walled').y", 68 + 42],
  ])("%s is %d", (expression, value) => expect(sense(expression)).toBe(value));

  test.each([
    ["sees(nearest('foes'))", true],
    ["sees(point(60, 60))", true],
    ["sees(point(60, 61))", false],
    ["sees(point(90, 50))", false],
    ["reachable(point(90, 50))", true],
    ["reachable(point(69.5, 50))", true],
    ["reachable(point(71, 50))", false],
    ["reachable(point(140, 50))", false],
    ["alive(player)", true],
    ["alive(target) or sees(target) or reachable(target)", false],
  ])("%s is %s", (expression, value) => expect(sense(`${expression} ? 1 : 0`)).toBe(Number(value)));

  test("everyone senses the start of the step, whatever the order", () => {
    const copier = doing("seen = nearest('enemy').n; n += 1; x = nearest('enemy').x; move_forward(60)", {
      vars: { n: 0, seen: -1, x: 0 },
    });
    const world = create_world(scene({ a: [copier, { start: [10, 10] }], b: [copier, { start: [10, 20] }] }));
    world.step(3);
    expect([0, 1].map((id) => world.agent(id).vars)).toEqual(Array(2).fill({ n: 3, seen: 2, x: 12 }));
  });

  test("next_waypoint starts at the nearest point, and follows a route that crosses itself", () => {
    const route = [
      [10, 10],
      [50, 50],
      [90, 10],
      [50, 50],
      [50, 90],
    ];
    const walker = doing(
      "if distance(goal) == 0 { goal = next_waypoint('r'); emit('to', x: goal.x, y: goal.y) }; move_to(goal, 600)",
    );
    const world = create_world(scene({ a: [walker, { start: [12, 12] }] }, { arena: { waypoints: { r: route } } }));
    const goals = record(world, (notice) => notice.type === "emit");
    until(world, () => goals.length === 10);
    expect(goals.map(({ data }) => [data.x, data.y])).toEqual([...route, ...route]);
  });

  test("a target is forgotten when it goes, though its id is used again", () => {
    const world = create_world(scene({ a: [{ enter: "target = nearest('b')", states: ["S"] }], b: [still()] }));
    expect(world.agent(0).target).toBe(1);
    world.remove(1);
    expect([world.add("b"), world.agent(0).target]).toEqual([1, null]);
  });
});

describe("moving", () => {
  const after = (tick, steps, body) => {
    const world = create_world(scene({ a: [doing(tick), { start: [50, 50], body }] }));
    world.step(steps);
    const { position, heading } = world.agent(0);
    return [...position, heading].map((number) => Math.round(number * 1000) / 1000 + 0);
  };

  test.each([
    ["move_to(point(50, 60), 60)", 4, {}, [50, 54, 90]],
    ["move_to(point(50, 60), 1 / 0)", 4, {}, [50, 60, 90]],
    ["move_to(point(50, 60), 0 / 0); move_to(point(0 / 0, 1), 5); move_from(target, 9)", 4, {}, [50, 50, 90]],
    ["move_to(point(1e300, 50), 6000)", 4, {}, [158, 50, 0]],
    ["move_from(point(50, 60), 60)", 4, {}, [50, 46, -90]],
    ["move_forward(600); move_forward(-60)", 4, {}, [46, 50, 0]],
    ["face(point(50, 0))", 4, { turn_rate: 600 }, [50, 50, -40]],
    ["move_to(point(50, 60), 60)", 4, { turn_rate: 0 }, [50, 54, 0]],
    ["move_to(point(49, 50), 500)", 200, { turn_rate: 60 }, [49, 50, 90]],
  ])("%s for %i steps with %o", (tick, steps, body, pose) => {
    const found = after(tick, steps, body);
    expect(steps > 100 ? found.slice(0, 2) : found).toEqual(steps > 100 ? pose.slice(0, 2) : pose);
  });

  test("one who flees into a corner comes out again", () => {
    const world = create_world(
      scene({ a: [doing("move_from(point(30, 30), 30)"), { start: [10, 10], heading: 225 }] }),
    );
    until(world, () => gap(world.agent(0).position, [2, 2]) > 25, 5);
  });

  test("bodies that stand on one point come apart, and a crowd at a goal does not pile up", () => {
    for (const tick of ["", "move_to(point(80, 50), 20)"]) {
      const world = create_world(
        scene({ a: [doing(tick), { count: 6, start: Array(6).fill([40, 50]), body: { separation: 1 } }] }),
      );
      world.tick(5);
      const gaps = world.agents().flatMap((one) =>
        world
          .agents()
          .slice(one + 1)
          .map((other) => apart(world, one, other)),
      );
      expect(Math.min(...gaps)).toBeGreaterThan(3);
    }
  });
});

describe("acting on others", () => {
  const listener = {
    vars: { log: 0, from: 0 },
    transitions: [{ from: "S", on: ["ping", "hit"], do: "log = log * 10 + event.damage; from = sender.x" }],
  };

  test("events arrive in order of the sender's id, within their radius, and never at the sender", () => {
    const shouter = {
      vars: { n: 0 },
      transitions: [
        { from: "A", on: "swap", to: "B" },
        { from: ["B", "A"], every: 1, do: "send_to('ally', 'ping', damage: self.x / 10, within: 35)" },
        ...listener.transitions.map((row) => ({ ...row, from: "*" })),
      ],
    };
    const starts = [
      [10, 50],
      [20, 50],
      [30, 50],
      [60, 50],
    ];
    const world = create_world(
      scene({
        a: [
          { ...shouter, vars: listener.vars },
          { count: 4, start: starts },
        ],
      }),
    );
    world.send(0, "swap");
    world.tick(1);
    expect(world.agents().map((id) => Object.values(world.agent(id).vars))).toEqual([
      [23, 30],
      [13, 30],
      [126, 60],
      [3, 30],
    ]);
  });

  test.each([
    ["the first enemy in the way", [], [0, 5, 0]],
    ["nobody behind a wall", [[30, 0, 0.01, 100]], [0, 0, 0]],
  ])("a bullet, however fast, hits %s", (_, walls, logs) => {
    const groups = {
      gun: [
        { enter: "shoot(point(100, 50), 0, 5)", states: ["S"] },
        { start: [10, 50], team: "t" },
      ],
      friend: [listener, { start: [20, 50], team: "t" }],
      foes: [
        listener,
        {
          count: 2,
          start: [
            [50, 51.9],
            [70, 50],
          ],
        },
      ],
    };
    const world = create_world(scene(groups, { arena: { walls } }));
    world.step(3);
    expect([1, 2, 3].map((id) => world.get(id, "log"))).toEqual(logs);
  });

  test("spawn stops at the group's limit, and despawn outlives a final state", () => {
    const mayfly = { states: [{ name: "Gone", type: "final", enter: "despawn(1)" }] };
    const world = create_world(
      scene({ nest: [doing("spawn('young')"), { start: [9, 9] }], young: [mayfly, { count: 0, limit: 3 }] }),
    );
    world.step(60);
    expect([world.agents("young"), world.agent(1).position]).toEqual([
      [1, 2, 3],
      [9, 9],
    ]);
    world.step();
    expect(world.agents("young")).toEqual([2, 3]);
  });

  test("speech lasts a second and a half", () => {
    const world = create_world(scene({ a: [{ enter: "say('Xin chào'); light(true)", states: ["S"] }] }));
    expect(world.agent(0)).toMatchObject({ speech: "Xin chào", light: true });
    expect(until(world, () => world.agent(0).speech === null)).toBe(90);
  });
});

describe("`goal` and `target` as arguments", () => {
  const run = (tick, vars = {}) => {
    const machine = doing(tick, { vars: { out: 0, ...vars }, enter: "goal = point(10, 50); target = nearest('it')" });
    const it = [{ vars: { hit: 0 }, transitions: [{ from: "Up", on: "poke", do: "hit = 1" }] }, { start: [80, 50] }];
    const world = create_world(scene({ me: [machine, { start: [50, 50] }], it }));
    world.step();
    return world;
  };

  test("mean the same when they come out of a choice", () => {
    for (const use of ["out = distance(#)", "out = #.x", "move_to(#, 60)", "move_from(#, 60)", "face(#)"]) {
      for (const name of ["goal", "target"]) {
        const [plain, chosen] = [name, `(out == 0 ? ${name} : ${name})`].map((it) => run(use.replace("#", it)));
        expect(plain.agent(0)).toEqual(chosen.agent(0));
      }
    }
    expect(["goal", "target"].map((name) => run(`out = distance(${name})`).get(0, "out"))).toEqual([40, 30]);
  });

  test("are read when an effect is called, not when it runs", () => {
    expect(run("send_to(target, 'poke'); target = self").get(1, "hit")).toBe(1);
  });
});
