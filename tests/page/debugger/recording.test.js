import { readdirSync, readFileSync } from "node:fs";
import { create_world, init } from "stateyard/world";
import { beforeAll, expect, test } from "vitest";
import { History } from "../../../www/src/player/debugger/model/history.ts";
import { Logbook } from "../../../www/src/player/debugger/model/logbook.ts";
import { Recording } from "../../../www/src/player/debugger/model/recording.ts";
import { replay } from "../../../www/src/player/debugger/model/replay.ts";
import { setIn } from "../../../www/src/editor/model/path.ts";
import { seeded } from "../../bench/harness.mjs";

beforeAll(() => init());

const example = (file) => JSON.parse(readFileSync(`www/examples/${file}`, "utf8"));
const EXAMPLES = readdirSync("www/examples").filter((file) => file.endsWith(".json"));

const LAMP = {
  vars: { presses: 0 },
  transitions: [
    { from: "Off", on: "press", do: "presses += 1", to: "On" },
    { from: "On", after: 1, to: "Off" },
  ],
};

function recorded(scene, budget) {
  const world = create_world(scene);
  const recording = new Recording(world, budget);
  // Only what is heard as it happens: these replays never end.
  recording.journal = new Logbook(world, recording.recorder, recording.editions, () => new Promise(() => {}));
  return { world, recording, recorder: recording.recorder };
}

/** A lamp that is pressed at steps 30 and 200, and runs to step 400. */
function lamp() {
  const all = recorded(LAMP);
  for (const steps of [30, 170]) {
    all.world.step(steps);
    all.world.send(0, "press");
  }
  all.world.step(200);
  const withDelay = (seconds) => {
    const [name] = Object.keys(all.world.scene.machines);
    return setIn(all.world.scene, ["machines", name, "transitions", 1, "after"], seconds);
  };
  return { ...all, withDelay };
}

const bandOf = (history) => history.bands.get(0).map(({ step, leaves }) => `${step} ${leaves}`);
function logOf({ journal }) {
  const { past, ahead } = journal.read(500, 500);
  return [...past, ...ahead].map(({ time, notice }) => `${Math.round(time * 60)} ${notice.to ?? notice.type}`);
}

test.each(EXAMPLES)("in %s, going back and replaying gives the same hash at every step", (file) => {
  const scene = example(file);
  const world = create_world(scene, scene.population && { population: 300 });
  const { recorder } = new Recording(world);
  const random = seeded(6);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const spot = () => world.size.map((extent) => random() * extent);
  const inputs = [
    () => world.point(spot()),
    () =>
      world.steer(
        pick([
          [1, 0],
          [0, -1],
          [0, 0],
        ]),
      ),
    () => world.point(null),
    () => scene.controls?.length && world.press(scene.controls.indexOf(pick(scene.controls))),
    () => world.send(null, "hit", { damage: 5 }),
    () => world.place(pick(world.agents()), spot()),
    () => world.add(pick(scene.groups).name),
    () =>
      world.update(
        setIn(scene, ["machines", pick(Object.keys(scene.machines)), "order"], pick(["act-first", "decide-first"])),
      ),
  ];
  const hashes = [];
  while (hashes.length < 500) {
    if (hashes.length > 0) world.step();
    while (random() < 0.1) pick(inputs)();
    hashes.push(world.hash());
  }
  for (const step of [0, 499, 120, 119, 121, 360, 7, 8]) {
    recorder.seek(step);
    expect([world.steps, world.hash()]).toEqual([step, hashes[step]]);
  }
  while (recorder.isInPast) {
    world.step();
    expect(world.hash()).toBe(hashes[world.steps]);
  }
});

test.each(EXAMPLES.filter((file) => file !== "guard.json"))(
  "%s is not seen to flicker",
  (file) => {
    const scene = example(file);
    const world = create_world(scene, scene.population && { population: 40 });
    const seen = new Set();
    new Recording(world).flickered.on(({ machine, states }) => seen.add(`${machine} ${states}`));
    world.step(3600);
    expect([...seen]).toEqual([]);
  },
  30_000,
);

test("a replay adds nothing to the band or the log", () => {
  const { world, recording, recorder } = lamp();
  const seen = () => [bandOf(recording.history), logOf(recording), recording.before];
  const first = [["0 Off", "30 On", "90 Off", "200 On", "260 Off"], ["30 On", "90 Off", "200 On", "260 Off"], null];
  expect(seen()).toEqual(first);
  recorder.seek(10);
  world.step(390);
  expect(seen()).toEqual(first);
});

test("an edit in the past replays the same inputs, and keeps the old band", () => {
  const { world, recording, recorder, withDelay } = lamp();
  recorder.seek(20);
  world.update(withDelay(2));
  recorder.seek(400);
  expect(bandOf(recording.history)).toEqual(["0 Off", "30 On", "150 Off", "200 On", "320 Off"]);
  expect(logOf(recording)).toEqual(["30 On", "150 Off", "200 On", "320 Off"]);
  expect(bandOf(recording.before.history)).toEqual(["0 Off", "30 On", "90 Off", "200 On", "260 Off"]);
  const hash = world.hash();
  recorder.seek(0);
  world.step(400);
  expect(world.hash()).toBe(hash);
});

test("an edit in the past is not undone by one that came later", () => {
  const { world, recording, recorder, withDelay } = lamp();
  world.update(withDelay(3));
  recorder.seek(20);
  expect(recording.isOld).toBe(true);
  const edited = withDelay(2);
  world.update(edited);
  recorder.seek(400);
  expect([recording.isOld, world.scene]).toEqual([false, edited]);
});

test("an event sent in the past joins the recording, and taking over forgets what is ahead", () => {
  const { world, recording, recorder } = lamp();
  recorder.seek(180);
  world.send(0, "press");
  world.step(100);
  expect(logOf(recording)).toEqual(["30 On", "90 Off", "180 On", "200 dropped", "240 Off"]);
  recorder.seek(100);
  recorder.cut();
  world.step(300);
  expect([world.get(0, "presses"), recorder.end, recording.before]).toEqual([1, 400, null]);
});

test("a reset starts the recording over", () => {
  const { world, recording, recorder } = lamp();
  world.reset();
  world.step(40);
  expect([recorder.end, bandOf(recording.history), logOf(recording)]).toEqual([40, ["0 Off"], []]);
});

test("it stays within its budget by giving up the oldest time, and what is left replays", () => {
  const budget = 200_000;
  const { world, recorder } = recorded(example("guard.json"), budget);
  const hashes = [];
  for (let step = 0; step < 3000; step++) {
    world.point([step % 160, 50]);
    hashes.push(world.hash());
    world.step();
    expect(recorder.bytes).toBeLessThanOrEqual(budget);
  }
  expect(recorder.start).toBeGreaterThan(2000);
  recorder.seek(0);
  expect([world.steps, world.hash()]).toEqual([recorder.start, hashes[recorder.start]]);
});

test("Log says when the recording has lost an agent's past, and when a replay fails", async () => {
  const { world, recording, recorder } = recorded(LAMP, 20_000);
  const spare = create_world(LAMP);
  const logWith = (replayer) => new Logbook(world, recorder, recording.editions, replayer);
  async function read(log) {
    while (log.read(500, 0).gap === "working") await new Promise(setImmediate);
    return log.read(500, 0);
  }
  for (let press = 0; press < 100; press++) {
    world.send(0, "press");
    world.step(100);
  }
  const { gap, past } = await read(logWith(async (passage, agent) => replay(spare, passage, agent)));
  const presses = past.filter(({ notice }) => notice.to === "On").map(({ time }) => Math.round(time * 60));
  const recordedPresses = Array.from({ length: 100 }, (_, at) => 100 * at).filter((step) => step >= recorder.start);
  expect([gap, presses, recorder.start > 0]).toEqual(["unrecorded", recordedPresses, true]);
  expect((await read(logWith(() => Promise.reject(new Error("no worker"))))).gap).toBe("failed");
});

test("a world too large to save still runs, and can't be rewound", () => {
  const { world, recorder } = recorded(LAMP, 10);
  world.step(300);
  world.send(0, "press");
  recorder.seek(0);
  expect([world.steps, world.state(0), recorder.start]).toEqual([300, "On", 300]);
});

test("an agent that changes on every step is flagged as flickering", () => {
  const { world, recording } = recorded({
    transitions: [
      { from: "A", to: "B" },
      { from: "B", to: "A" },
    ],
  });
  let flicker;
  recording.flickered.on((seen) => (flicker ??= seen));
  world.step(1000);
  expect(flicker).toMatchObject({ rows: [0, 1], states: ["A", "B"], agent: 0, time: 4 / 60 });
});

test("a long history is bounded, and still spans the run", () => {
  const history = new History();
  for (let steps = 0; steps < 200_000; steps += 2) {
    history.noteStay(0, steps, [steps % 4 ? "A" : "B"]);
    history.noteStep({ steps, counts: () => ({}) });
  }
  const gaps = history.censuses.slice(1).map(({ step }, at) => step - history.censuses[at].step);
  expect(history.bands.get(0).length).toBeLessThanOrEqual(40_000);
  expect(history.censuses.length).toBeLessThanOrEqual(1200);
  expect(history.censuses[0].step).toBe(0);
  expect(Math.max(...gaps)).toBeLessThan(200_000 / 50);
});
