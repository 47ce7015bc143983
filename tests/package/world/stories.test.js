import { create_world } from "stateyard/world";
import { describe, expect, test } from "vitest";
import { apart, example, gap, record, start, until } from "./support.js";

const entered = (world, agent) => record(world, (it) => it.type === "enter" && it.agent === agent);
const names = (notices) => notices.map((notice) => notice.state);
const intervals = (notices) => notices.slice(1).map((notice, at) => notice.step - notices[at].step);

/** An example with only the first agent of one group, and the player, who stands wherever `stand` says. */
function duel(id, group, from, edit = () => {}) {
  const scene = example(id);
  scene.groups = [
    { ...scene.groups.find(({ name }) => name === group), count: 1, start: from, heading: 0 },
    scene.groups.find(({ player }) => player),
    ...scene.groups.filter(({ name }) => name === "post"),
  ];
  delete scene.machines.den;
  edit(scene);
  const world = create_world(scene);
  const stand = (at) => (world.place(1, at), world.point(at));
  const standOff = (dx) => stand([world.agent(0).position[0] + dx, world.agent(0).position[1]]);
  return { world, stand, standOff };
}

test.each([
  ["guard", "Patrol Chase Attack Dead"],
  ["soldiers", "Find Move Attack Death Victory Muster"],
  ["animals", "Idle Wander Alerted Chase Attack Escape Dead"],
  ["rusher", "Idle Wander Pursue WindUp Dash Attack Avoid"],
  ["cat", "Idle Play Eat Sleep"],
  ["turret", "Scan Lock Ready Fire Reload Stunned Closed Opening Open Closing"],
  ["swarm", "Graze Flee Breed Starve Eaten Roam Hunt Eat"],
])("%s shows its main states unattended, on any seed", (id, states) => {
  for (let seed = 0; seed < 25; seed++) {
    const missing = new Set(states.split(" "));
    const world = start(id, { seed, listener: ({ type, state }) => type === "enter" && missing.delete(state) });
    while (missing.size > 0 && world.time < 120) world.tick(1);
    expect({ seed, missing: [...missing] }).toEqual({ seed, missing: [] });
    world.dispose();
  }
});

test.each([
  ["guard", ["guards"], 3],
  ["animals", ["passive", "aggressive", "timid"], 6],
])("in %s the dead are replaced, and nobody strikes for a user who has taken over", (id, groups, full) => {
  const world = start(id);
  const strikes = record(world, (it) => it.event === "strike");
  const deaths = record(world, (it) => it.type === "enter" && it.state === "Dead");
  until(world, () => deaths.length > full, 600);
  const before = strikes.length;
  world.point([80, 50]);
  world.tick(30);
  expect(groups.flatMap((group) => world.agents(group)).filter((id) => !world.agent(id).done)).toHaveLength(full);
  expect(strikes).toHaveLength(before);
});

describe("beacon", () => {
  const look = (world) => world.agents().map((id) => `${world.state(id)} ${world.agent(id).light ? "on" : "off"}`);

  test("starts lit with no exit, blinks, and comes back lit from anywhere", () => {
    const heard = [];
    const world = start("beacon", { listener: (it) => it.agent === 0 && heard.push(`${it.type} ${it.state}`) });
    expect(heard).toEqual(["enter Steady"]);
    world.press(world.control_for_key("Space"));
    expect(look(world)[0]).toBe("Blink on");
    world.step(30);
    expect(look(world)[0]).toBe("Blink off");
    world.send(null, "toggle");
    expect(look(world)[0]).toBe("Steady on");
    world.send(null, "off");
    world.send(null, "toggle");
    expect(look(world)[0]).toBe("Steady on");
  });

  test("Blink to Dark ends dark, and each beacon has its own state", () => {
    const world = start("beacon");
    for (const [to, event] of [
      ["left", "toggle"],
      ["right", "toggle"],
      ["left", "off"],
    ])
      world.send(to, event);
    expect(look(world)).toEqual(["Dark off", "Steady on", "Blink on"]);
  });
});

describe("guard", () => {
  test("patrols at 20, chases within 30, and then goes to where the player was", () => {
    const { world, stand, standOff } = duel("guard", "guards", [20, 20]);
    stand([158, 50]);
    world.step(2);
    const before = world.agent(0).position;
    world.step(30);
    expect(gap(before, world.agent(0).position)).toBeCloseTo(10, 9);
    world.place(0, [60, 50]);
    world.set_param({ machine: "guard" }, "speed", 0);
    standOff(30.01);
    world.step(5);
    expect(world.state(0)).toBe("Patrol");
    standOff(30);
    world.step(2);
    expect(world.state(0)).toBe("Chase");
    world.remove(1);
    world.step();
    expect(world.agent(0)).toMatchObject({ state: "Patrol", goal: [90, 50] });
  });

  test("shoots each second, closes in without leaving Attack, and keeps its timer", () => {
    const { world, standOff } = duel("guard", "guards", [60, 50]);
    const shots = record(world, (it) => it.agent === 0 && it.row === 4);
    const hits = record(world, (it) => it.agent === 1 && it.event === "hit");
    standOff(19);
    until(world, () => shots.length === 4);
    expect(
      intervals(shots)
        .slice(1)
        .every((steps) => Math.abs(steps - 60) <= 1),
    ).toBe(true);
    // Half a second would take it to the player's centre; it touches the rim a little sooner.
    expect(hits[0].step - shots[0].step).toBe(Math.ceil(30 * (1 - 2.6 / apart(world, 0, 1))));

    const states = entered(world, 0);
    standOff(29);
    until(world, () => apart(world, 0, 1) < 20);
    expect(states).toEqual([]);
    standOff(60);
    world.step(2);
    const reload = world.get(0, "reload");
    world.step(30);
    expect([names(states), world.get(0, "reload")]).toEqual([["Chase", "Patrol"], reload]);
    expect(reload).toBeGreaterThan(0.3);
  });

  test("looks for a missing player every 2 s, and dies at 0", () => {
    const { world } = duel("guard", "guards", [60, 50]);
    world.remove(1);
    world.step(130);
    const player = world.add("you");
    expect(until(world, () => world.agent(0).target === player)).toBe(110);
    world.place(player, world.agent(0).position);
    for (let strikes = 0; strikes < 4; strikes++) world.press(0);
    expect(world.agent(0)).toMatchObject({ state: "Dead", done: true });
  });

  test.each([
    [30, 20],
    [35, 1],
  ])("with lose at %i, dithering on the ring changes state %i times", (lose, changes) => {
    const { world, standOff } = duel("guard", "guards", [80, 50]);
    world.set_param({ group: "guards" }, "lose", lose);
    const states = entered(world, 0);
    for (let turn = 0; turn < 20; turn++) {
      standOff(turn % 2 ? 31 : 29);
      world.step();
    }
    expect(states).toHaveLength(changes);
  });
});

describe("soldiers", () => {
  function skirmish(blues, edit = () => {}) {
    const scene = example("soldiers");
    Object.assign(scene, { groups: scene.groups.slice(0, 2), controls: [] });
    Object.assign(scene.groups[0], { count: 1, start: [10, 30], vars: { hp: 1000 } });
    Object.assign(scene.groups[1], { count: blues.length, start: blues, params: { speed: 0 } });
    edit(scene);
    return create_world(scene);
  }

  test("takes the nearest first, hits every 2 s across a change of target, wins, and fights again", () => {
    const world = skirmish([
      [60, 30],
      [50, 30],
    ]);
    const [states, blows] = [entered(world, 0), record(world, (it) => it.agent === 0 && it.row === 6)];
    until(world, () => world.state(0) === "Attack");
    expect([world.agent(0).target, world.steps]).toEqual([2, 1 + Math.ceil((37 / 50) * 60) + 1]);
    expect(blows).toHaveLength(1);
    until(world, () => world.state(2) === "Death");
    expect(until(world, () => !world.has(2))).toBe(61);
    until(world, () => world.state(0) === "Victory");
    expect(intervals(blows)).toEqual(Array(7).fill(120));
    world.add("blue");
    world.step(2);
    expect(names(states).join(" ")).toBe("Move Attack Find Move Attack Find Victory Find Move");
  });

  test("a trigger with no row changes nothing, and rows and states come and go while it runs", () => {
    const world = skirmish([[30, 30]], (scene) => scene.machines.soldier.transitions.splice(2, 1));
    world.tick(3);
    expect(world.state(0)).toBe("Move");
    const scene = structuredClone(world.scene);
    scene.machines.soldier.states.push("Salute");
    scene.machines.soldier.transitions.push({ from: "Move", on: "in_range", to: "Salute" });
    world.update(scene);
    world.step();
    expect(world.state(0)).toBe("Salute");
    world.update(skirmish([[30, 30]]).scene);
    expect(world.state(0)).toBe("Find");
  });
});

describe("animals", () => {
  test("a passive one notices only what it sees, fights once hit, escapes below 10% and calms down", () => {
    const { world, standOff } = duel("animals", "passive", [60, 80]);
    const states = entered(world, 0);
    standOff(-10);
    world.step(30);
    expect(world.state(0)).toBe("Idle");
    standOff(12);
    world.tick(5);
    expect(world.state(0)).toBe("Alerted");
    world.press(0);
    until(world, () => world.state(0) === "Attack");
    for (let strikes = 0; strikes < 3; strikes++) world.press(0);
    until(world, () => world.state(0) === "Idle");
    expect(names(states).join(" ")).toBe("Alerted Fight Chase Attack Escape Calm Idle");
    expect(apart(world, 0, 1)).toBeGreaterThan(42);
  });

  test("it idles, then wanders until within 0.5 of its goal", () => {
    const { world } = duel("animals", "passive", [60, 80]);
    world.remove(1);
    expect(until(world, () => world.state(0) === "Wander")).toBeGreaterThanOrEqual(60);
    until(world, () => world.state(0) === "Idle");
    expect(gap(world.agent(0).position, world.agent(0).goal)).toBeLessThanOrEqual(0.5);
  });

  test("an aggressive one chases on sight, gives up at the pen, and starts no chase into it", () => {
    const { world, stand, standOff } = duel("animals", "aggressive", [80, 34]);
    const states = entered(world, 0);
    standOff(20);
    until(world, () => world.state(0) === "Chase");
    stand([80, 12]);
    world.step();
    expect(world.state(0)).toBe("Wander");
    world.place(0, [80, 30]);
    world.send(0, "hit", { damage: 1 });
    world.tick(5);
    expect(names(states).join(" ")).toBe("Alerted Fight Chase Calm Wander Alerted");
  });

  test("a timid one runs, and never attacks even when hit", () => {
    const { world, standOff } = duel("animals", "timid", [60, 80]);
    const states = entered(world, 0);
    standOff(6);
    world.press(0);
    until(world, () => states.length === 4);
    expect(names(states).join(" ")).toBe("Alerted Escape Calm Idle");
  });
});

describe("rusher", () => {
  test("pursues round a wall, attacks and backs off, telling the host each time it sets off", () => {
    const { world, stand } = duel("rusher", "rushers", [44, 36]);
    world.set_param({ machine: "rusher" }, "rush_rate", 0);
    const [states, moves] = [entered(world, 0), record(world, (it) => it.type === "emit")];
    stand([28, 36]);
    until(world, () => world.agent(0).position[1] <= 21);
    until(world, () => states.length === 4);
    expect(names(states)).toEqual(["Pursue", "Attack", "Avoid", "Pursue"]);
    expect(moves.map(({ name, data }) => [name, data])).toEqual(Array(3).fill(["move", { speed: 16 }]));
  });

  test("winds up for half a second, then dashes straight past a player who steps aside", () => {
    const { world, stand } = duel("rusher", "rushers", [50, 50]);
    world.set_param({ machine: "rusher" }, "rush_rate", 1000);
    stand([76, 50]);
    until(world, () => world.state(0) === "WindUp");
    expect(until(world, () => world.state(0) === "Dash")).toBe(30);
    const [from] = world.agent(0).position;
    stand([76, 62]);
    world.set_param({ machine: "rusher" }, "rush_rate", 0);
    until(world, () => world.state(0) === "Pursue");
    expect(gap(world.agent(0).position, [from + 36, 50])).toBeLessThan(1e-4);
  });
});

test("the cat eats at its bowl, sleeps on its bed, and wakes at a clap", () => {
  const world = start("cat");
  const { bowl, bed } = world.scene.arena.waypoints;
  until(world, () => world.state(0) === "Eat");
  expect(world.get(0, "hunger")).toBeCloseTo(70, 0);
  expect(world.send(0, "clap")).toBe(false);
  until(world, () => world.state(0) === "Idle");
  expect(world.agent(0).position).toEqual(bowl[0]);
  until(world, () => world.agent(0).speech === "Zzz");
  expect(gap(world.agent(0).position, bed[0])).toBeLessThan(1);
  world.press(0);
  expect(world.state(0)).toBe("Idle");
});

describe("turret", () => {
  test("aims and fires at once, and takes up both after a stun", () => {
    const world = start("turret");
    world.point([70, 40]);
    world.place(2, [70, 40]);
    const shots = record(world, (it) => it.agent === 2 && it.event === "hit");
    until(world, () => world.agent(0).leaves.includes("Reload"));
    world.press(0);
    expect(until(world, () => world.state(0) !== "Stunned")).toBe(120);
    expect(world.agent(0).leaves).toEqual(["Lock", "Reload"]);
    expect(intervals(shots)).toEqual([15, 15, 15, 15]);
  });

  test("the door opens, waits for as long as someone is near, and closes", () => {
    const world = start("turret");
    const states = entered(world, 1);
    world.point([25, 40]);
    world.tick(10);
    expect(world.state(1)).toBe("Open");
    expect(gap(world.agent(1).position, [35, 30])).toBeLessThan(0.2);
    world.point([5, 44]);
    until(world, () => world.state(1) === "Closed");
    expect(names(states)).toEqual(["Opening", "Open", "Closing", "Closed"]);
    expect([intervals(states)[0], intervals(states)[2]]).toEqual([60, 60]);
  });

  test("nobody walks through the door, and the turret can't see through it at any range", () => {
    const world = start("turret");
    world.set_param({ machine: "turret" }, "range", 1000);
    world.set_param({ machine: "hero" }, "speed", 60);
    let nearest = Infinity;
    world.on_step(() => (nearest = Math.min(nearest, apart(world, 1, 2))));
    const locks = record(world, (it) => it.state === "Lock");
    for (const x of [49, 5, 49, 5]) {
      world.point([x, 40]);
      world.tick(8);
      expect([world.agent(2).position, locks]).toEqual([[x, 40], []]);
    }
    expect(nearest).toBeGreaterThan(5 + 2.2);
  });
});

test.for([
  ["as it opens", {}, 10_000],
  ["at the slider's smallest", { population: example("swarm").population.min }, 1_000],
])("in the swarm %s, neither kind dies out in ten minutes", { timeout: 120_000 }, ([, options, population]) => {
  const world = create_world(example("swarm"), options);
  expect(world.population).toBe(population);
  const least = { prey: Infinity, predators: Infinity };
  while (world.time < 600) {
    world.tick(5);
    for (const group in least) least[group] = Math.min(least[group], world.agents(group).length);
  }
  expect(least.prey).toBeGreaterThan(0.6 * population);
  expect(least.predators).toBeGreaterThan(0.04 * population);
});
