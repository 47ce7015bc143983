import { readFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import * as tools from "stateyard/tools";
import { create_world, init } from "stateyard/world";
import { runnerImport } from "vite";

const inRoot = (path) => new URL(`../../../${path}`, import.meta.url);
const example = (id) => JSON.parse(readFileSync(inRoot(`www/examples/${id}.json`), "utf8"));
const rowsOf = (count, row) => Array.from({ length: count }, (_, at) => row(at, count));

/** Shapes that would each make a careless check quadratic. */
const TABLES = {
  "a ring of states": (at, count) => ({
    from: `S${at >> 1}`,
    when: at % 2 ? "x < 10" : "x > 20 and y < 5",
    to: `S${((at >> 1) + (at % 2 ? count / 2 - 1 : 2)) % (count / 2)}`,
  }),
  "all from one state": (at) => ({ from: "Hub", when: `x == ${at} and y > 0`, to: `S${at % 50}` }),
  "one chain of always rows": (at, count) => ({ from: `S${at}`, always: true, when: "x > y", to: `S${(at + 1) % count}` }),
};

async function checking(bench) {
  await tools.init();
  for (const [shape, row] of Object.entries(TABLES)) {
    const [small, large] = [1000, 10_000].map((count) => ({ vars: { x: 0, y: 0 }, transitions: rowsOf(count, row) }));
    if (tools.check(large).some(({ severity }) => severity === "error")) throw new Error(`${shape} does not compile`);
    const contenders = { "1,000 rows": () => tools.check(small), "10,000 rows": () => tools.check(large) };
    const times = await bench.compare(`check, ${shape}`, contenders, { rounds: 9 });
    bench.report(`check, ${shape}: 10,000 rows over 1,000`, times["10,000 rows"] / times["1,000 rows"], "x", { atMost: 15 });
  }
}

async function editing(bench) {
  await tools.init();
  const large = { vars: { x: 0, y: 0 }, transitions: rowsOf(10_000, TABLES["a ring of states"]) };
  const sources = { "the guard": [{ document: example("guard"), machine: "guard" }, "reload"], "10,000 rows": [{ document: large }, "x"] };
  for (const [name, [source, variable]] of Object.entries(sources)) {
    const calls = {
      check: () => tools.check(source.document),
      completions: () => tools.completions(source, ["when"], "1 < r", 5),
      rename: () => tools.rename(source.document, { kind: "var", machine: source.machine, from: variable, to: "other" }),
    };
    for (const [call, run] of Object.entries(calls)) await bench.compare(`${call}, ${name}`, { Stateyard: run }, { rounds: 5, independent: true });
  }
}

/** The page's own recording, with the readings that its open panels take ten times a second. */
async function debugged(world) {
  const { Recording } = (await runnerImport(inRoot("www/src/debugger/model/recording.ts").pathname, { configFile: false })).module;
  const recording = new Recording(world);
  world.on_step(() => {
    if (world.steps % 6 !== 0) return;
    // As the page does when the followed agent has gone.
    for (let id = 0; world.followed === null && id < 100; id++) if (world.has(id)) world.follow(id);
    world.explain(world.followed);
    world.counts();
    world.fire_counts(world.agent(world.followed).machine);
  });
  return recording;
}

function play(world, steps) {
  for (let made = 0; made < steps; made++) {
    world.point([80 + 60 * Math.cos(world.time / 3), 50 + 40 * Math.sin(world.time / 2)]);
    world.step();
  }
}

async function recording(bench) {
  await init();
  const [watched, plain] = [0, 1].map(() => create_world(example("swarm"), { population: 10_000 }));
  const { recorder } = await debugged(watched);
  // Each round holds one keyframe.
  const contenders = { recording: () => play(watched, 120), "not recording": () => play(plain, 120) };
  const times = await bench.compare("a step of 10,000 agents", contenders, { per: 120, unit: "step" });
  bench.assertSame("the world", { recording: watched.hash(), plain: plain.hash() });
  bench.report("recording over not recording", times.recording / times["not recording"], "x", { atMost: 1.15 });
  let back = 0;
  await bench.compare("a seek back, 10,000 agents", { Stateyard: () => recorder.seek(recorder.end - (back += 97)) }, { rounds: 9 });
}

async function anHour(bench) {
  await init();
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  const world = create_world(example("swarm"), { population: 500 });
  const { recorder } = await debugged(world);
  const megabytes = [];
  for (let quarter = 0; quarter < 4; quarter++) {
    // The first half holds the log's first fill, so the peak of each half is what is compared.
    let peak = 0;
    for (let minute = 0; minute < 15; minute++) {
      play(world, 3600);
      collect();
      const { heapUsed, external } = process.memoryUsage();
      peak = Math.max(peak, (heapUsed + external) / 2 ** 20);
    }
    megabytes.push(peak);
  }
  bench.report("peak memory of an hour's last half over its first", Math.max(...megabytes.slice(2)) / Math.max(...megabytes.slice(0, 2)), "x", { atMost: 1.1 });
  bench.report("keyframes and inputs after an hour", recorder.bytes / 2 ** 20, "MB", { atMost: 64 });
}

export default { checking, editing, recording, "an hour": anHour };
