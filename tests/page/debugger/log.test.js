// Log is held against a plain record of everything that happened to everyone.
import { expect, test } from "vitest";
import { debugging } from "./support.js";
import { seeded } from "../../bench/harness.mjs";

// A row's note says which row it is, wherever it is moved. Each agent's life begins with `hatched`.
const NEST = {
  format: 1,
  machines: {
    bug: {
      vars: { hp: 3, age: 0 },
      enter: "emit('hatched')",
      states: ["Rest", "Work", { name: "Dead", type: "final", enter: "despawn(0.1)" }],
      transitions: [
        { note: "age", from: "*", every: 0.1, do: "age += 1", continue: true },
        { note: "hum", from: "Work", every: 0.25, do: "emit('hum', age: age)", continue: true },
        { note: "die", from: "*", when: "hp <= 0", to: "Dead" },
        { note: "wake", from: "Rest", after: "random(0.5, 3)", to: "Work" },
        { note: "tire", from: "Work", after: "random(0.5, 3)", do: "hp -= random(0, 1)", to: "Rest" },
        { note: "hurt", from: "Work", on: "hit", do: "hp -= event.damage" },
      ],
    },
    queen: {
      enter: "emit('hatched')",
      states: ["Lay"],
      transitions: [{ note: "lay", from: "Lay", every: 0.5, do: "spawn('bugs')" }],
    },
  },
  groups: [
    { name: "bugs", machine: "bug", count: 3, limit: 4 },
    { name: "queen", machine: "queen" },
    { name: "guests", machine: "bug" },
  ],
};
const ROWS = ["machines", "bug", "transitions"];

/** By step, what each step and input did to everyone. Running a step again writes over it. */
function recordEverything(world, record) {
  const notices = [];
  function endCall() {
    return notices.splice(0).map(({ agent, machine, type, row, to, event, name }) => ({
      agent,
      step: world.steps,
      what: type === "transition" ? world.scene.machines[machine].transitions[row].note : `${type} ${event ?? name}`,
      written: type === "transition" ? world.scene.machines[machine].transitions[row] : {},
      folds: type !== "transition" || (to === null && event === null),
      vars: world.has(agent) ? world.agent(agent).vars : {},
    }));
  }
  world.subscribe((notice) => ["enter", "exit"].includes(notice.type) || notices.push(notice), { dropped: true });
  world.on_step(() => (record[world.steps] = [endCall()]));
  world.on_input(({ type }) =>
    type === "reset" ? record.splice(0, Infinity, [endCall()]) : record[world.steps].push(endCall()),
  );
  const restore = world.restore.bind(world);
  world.restore = (bytes) => {
    restore(bytes);
    record[world.steps].length = 1;
  };
}

function folded(lines) {
  const entries = [];
  for (const line of lines) {
    const since = entries.findLastIndex(({ folds }) => !folds);
    const isAlike = (other, at) => at > since && other.what === line.what && other.written.from === line.written.from;
    const at = line.folds ? entries.findIndex(isAlike) : -1;
    entries.push({ ...line, count: at < 0 ? 1 : entries.splice(at, 1)[0].count + 1 });
  }
  return entries;
}

test.each([1, 2, 3, 4, 5, 6])("Log tells the followed agent's whole life and nobody else's (seed %i)", async (seed) => {
  const record = [];
  const { simulation, document, world, debug, set, seek, read } = debugging(NEST, (world) =>
    recordEverything(world, record),
  );
  const random = seeded(seed);
  const below = (count) => Math.floor(random() * count);
  const pick = (list) => list[below(list.length)];
  const rows = () => document.value.value.machines.bug.transitions;
  const isBroken = () => document.errors.value.length > 0;
  let made = 0;

  /** What was recorded after this step no longer happens. */
  function changing(change) {
    const before = record[world.steps].length;
    const [step, wasPast] = [world.steps, debug.recording.recorder.isInPast];
    change();
    if (wasPast && record[step]?.length > before) record.length = step + 1;
  }
  function moveRow() {
    const [from, to] = [below(rows().length), below(rows().length)];
    set(ROWS, rows().toSpliced(from, 1).toSpliced(to, 0, rows()[from]));
  }
  function renameState() {
    const { bug } = document.value.value.machines;
    const [old, name] = [bug.states[0], `Rest${++made}`];
    const renamed = JSON.parse(JSON.stringify(bug).replaceAll(`"${old}"`, `"${name}"`));
    set(["machines", "bug"], renamed, { within: { bug: { states: { [old]: name } } } });
  }
  const edits = [
    moveRow,
    renameState,
    () => set(ROWS, [{ note: `new ${++made}`, from: "Work", after: 0.3, do: "age += 10", continue: true }, ...rows()]),
    () => rows()[0].note.startsWith("new") && set(ROWS, rows().slice(1)),
    () => set([...ROWS, rows().findIndex(({ note }) => note === "wake"), "after"], 0.5 + random()),
    () => set(["machines", "bug", "vars", "hp"], 1 + below(4)),
    // Another group takes the place of this one, and its ids.
    () => set(["groups", 2, "name"], `guests ${++made}`),
    () => set(["mistake"], true),
    () => document.undo(),
  ];
  const editsOfBroken = [moveRow, () => set(["mistake"], undefined)];
  const inputs = [
    () => simulation.input({ type: "send", to: null, event: "hit", payload: { damage: below(3) } }),
    () => simulation.input({ type: "remove", agent: pick(world.agents("bugs")) ?? 99 }),
    () => simulation.input({ type: "add", group: "bugs" }),
    () => debug.applyPresentTable(),
  ];
  const moves = [
    [5, () => simulation.step(1 + below(200))],
    [4, () => simulation.follow(pick(world.agents()))],
    [3, () => seek(below(debug.recording.recorder.end + 1))],
    [1, () => seek(Infinity)],
    [3, () => changing(pick(isBroken() ? editsOfBroken : edits))],
    [2, () => changing(pick(inputs))],
    [1, () => random() < 0.3 && (debug.takeOver(), (record.length = world.steps + 1))],
    [1, () => random() < 0.1 && simulation.reset()],
  ].flatMap(([weight, move]) => Array(weight).fill(move));

  const seen = { reusedIds: 0, ahead: 0, counts: 0 };
  simulation.reset();
  for (let move = 0; move < 250; move++) {
    pick(moves)();
    if (world.followed === null || random() < 0.3) continue;
    const limit = pick([2, 10, 1000]);
    // It starts a replay that the next move may overtake.
    if (random() < 0.2 && debug.journal.read(limit, limit)) continue;

    const page = await read(limit, limit);
    const { id, machine } = world.agent(world.followed);
    const table = document.value.value.machines[machine].transitions;
    const told = (entry) => ({
      step: Math.round(entry.time * 60),
      what:
        entry.notice.type === "transition"
          ? page.rowOf(entry)
          : `${entry.notice.type} ${entry.notice.event ?? entry.notice.name}`,
      count: entry.count,
      vars: entry.vars,
      guard: entry.notice.guard?.text,
    });
    const placeOf = (note) =>
      table.some((row) => row.note === note) ? table.findIndex((row) => row.note === note) : undefined;
    const expected = ({ step, what, written, count, vars }) => ({
      step,
      what: written.note ? placeOf(what) : what,
      count,
      vars,
      guard: written.when,
    });
    const lines = record.flat(2).filter(({ agent }) => agent === id);
    const birth = lines.findLastIndex(({ what, step }) => what === "emit hatched" && step <= world.steps);
    const nextBirth = lines.findIndex(({ what }, at) => what === "emit hatched" && at > birth);
    const life = lines.slice(birth, nextBirth < 0 ? undefined : nextBirth);
    const past = folded(life.filter(({ step }) => step <= world.steps)).map(expected);
    const ahead = folded(life.filter(({ step }) => step > world.steps)).map(expected);
    expect({ ...page, past: page.past.map(told), ahead: page.ahead.map(told) }, `move ${move}`).toEqual({
      past: past.slice(-limit),
      ahead: ahead.slice(0, limit),
      hasEarlier: past.length > limit,
      hasLater: ahead.length > limit,
      rowOf: page.rowOf,
    });
    seen.reusedIds += Number(birth > 0);
    seen.ahead += ahead.length;
    seen.counts += past.filter(({ count }) => count > 1).length;
  }
  // The walk met what it is for.
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(10);
});

const COUNTER = {
  format: 1,
  machines: { clock: { vars: { ticks: 0 }, transitions: [{ from: "Run", when: "true", do: "ticks += 1" }] } },
  groups: [{ name: "clocks", machine: "clock", count: 2 }],
};

test("a row that fires on every step has the right count and values at any time of a long run", async () => {
  const { simulation, seek, read } = debugging(COUNTER);
  const counts = async () => {
    const { past, ahead } = await read();
    return [...past, ...ahead].map(({ count, vars }) => [count, vars.ticks]);
  };
  simulation.step(20_000);
  for (const agent of [0, 1]) {
    simulation.follow(agent);
    for (const step of [777, 19_999, 12_345]) {
      seek(step);
      expect(await counts()).toEqual([
        [step, step],
        [20_000 - step, 20_000],
      ]);
    }
  }
});

test("at a breakpoint, Log has the life of an agent that was not followed", async () => {
  const { simulation, world, debug, read } = debugging(NEST);
  debug.breakpoints.toggle({ state: "Dead" });
  simulation.step(10);
  world.set(2, "hp", 0);
  simulation.step(10);
  const { past } = await read();
  expect([world.followed, past.map(({ notice }) => notice.name ?? notice.to)]).toEqual([2, ["hatched", null, "Dead"]]);
});
