import { readFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { create_world, init } from "stateyard/world";
import { runnerImport } from "vite";
import { button, showTab } from "../../page/browser/playground.js";
import { median } from "../harness.mjs";
import { withPlayground } from "./editor.mjs";

const inRoot = (path) => new URL(`../../../${path}`, import.meta.url);
const example = (id) => JSON.parse(readFileSync(inRoot(`www/examples/${id}.json`), "utf8"));

/** The page's own recording, with the readings that its open panels take ten times a second. */
async function debugged(world) {
  const load = async (file) =>
    (await runnerImport(inRoot(`www/src/player/debugger/model/${file}`).pathname, { configFile: false })).module;
  const [{ Recording }, { Logbook }] = [await load("recording.ts"), await load("logbook.ts")];
  const recording = new Recording(world);
  // It hears the followed agent, and replays nothing until it is read.
  new Logbook(world, recording.recorder, recording.editions);
  world.on_step(() => {
    if (world.steps % 6 !== 0) return;
    // As the page does when the followed agent has gone.
    if (world.followed === null) world.follow(world.agents()[0]);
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
  const contenders = { recording: () => play(watched, 240), "not recording": () => play(plain, 240) };
  const times = await bench.compare("a step of 10,000 agents", contenders, { per: 240, unit: "step" });
  bench.assertSame("the world", { recording: watched.hash(), plain: plain.hash() });
  bench.report("recording over not recording", times.recording / times["not recording"], "x", { atMost: 1.15 });
  let back = 0;
  await bench.compare(
    "a seek back, 10,000 agents",
    { Stateyard: () => recorder.seek(recorder.end - (back += 97)) },
    { rounds: 9 },
  );
}

/** The playground always records, so this adds what an open panel costs: steps made while it runs as fast as it can. */
async function panels(bench) {
  await withPlayground(async (show) => {
    const page = await show(example("swarm"));
    await button(page, "Speed: 1×").click();
    await page.getByRole("menuitemcheckbox", { name: "8×" }).click();
    const pace = (slider) =>
      new Promise((resolve) => {
        const readings = [];
        const watcher = new MutationObserver(() => {
          readings.push([performance.now(), Number(slider.max)]);
          const [[start, first], [now, last]] = [readings[0], readings.at(-1)];
          if (now - start < 1000) return;
          watcher.disconnect();
          resolve((now - start) / (last - first));
        });
        watcher.observe(slider, { attributeFilter: ["max"] });
      });
    const paces = { Lesson: [], Why: [], Log: [], Timeline: [] };
    for (let round = 0; round < 7; round++) {
      for (const tab of Object.keys(paces)) {
        await showTab(page, tab);
        paces[tab].push(await page.getByRole("slider", { name: "Rewind" }).evaluate(pace));
      }
    }
    for (const tab of ["Why", "Log", "Timeline"]) {
      const ratio = median(paces[tab].map((time, round) => time / paces.Lesson[round]));
      bench.report(`a step of 10,000 agents with ${tab} open, over with it closed`, ratio, "x", { atMost: 1.15 });
    }
  });
}

/** In the page: clicks a button and waits until Log is whole, or else waits so long. Gives the time and steps that passed. */
async function timeLog(target, milliseconds) {
  const [log, rewind] = [".log", ".rewind input"].map((selector) => document.querySelector(selector));
  const [start, steps] = [performance.now(), Number(rewind.max)];
  await new Promise((resolve) => {
    if (milliseconds) return void setTimeout(resolve, milliseconds);
    new MutationObserver(() => log.ariaBusy === "false" && resolve()).observe(log, { attributes: true });
    target.click();
  });
  return { milliseconds: performance.now() - start, steps: Number(rewind.max) - steps };
}

/** Log for an agent that was never followed: first with the scene paused, then for another with it running. */
async function replays(bench) {
  await withPlayground(async (show) => {
    for (const [id, steps, first, second] of [
      ["guard", 36_000, "post", "hero"],
      ["swarm", 1800, "predator", "Follow the next agent"],
    ]) {
      const page = await show(example(id));
      const devtools = await page.context().newCDPSession(page);
      await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
      async function threadTime() {
        const { metrics } = await devtools.send("Performance.getMetrics");
        return 1000 * metrics.find(({ name }) => name === "TaskDuration").value;
      }
      await showTab(page, "Log");
      await button(page, "Step").evaluate((step, count) => Array.from({ length: count }, () => step.click()), steps);
      await page.locator(".log[aria-busy=false]").waitFor({ timeout: 0 });

      const subject = `replaying ${steps / 60} s of the ${id}`;
      const before = await threadTime();
      bench.report(`${subject}, until Log is whole`, (await button(page, first).evaluate(timeLog)).milliseconds, "ms");
      bench.report(`${subject}, on the page's thread`, (await threadTime()) - before, "ms");

      await button(page, "Play").click();
      const during = await button(page, second).evaluate(timeLog);
      const after = await button(page, second).evaluate(timeLog, during.milliseconds);
      const pace = ({ milliseconds, steps }) => milliseconds / steps;
      bench.report(`${subject}, a running step over one with no replay`, pace(during) / pace(after), "x");
    }
  });
}

async function anHour(bench) {
  await init();
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  const world = create_world(example("guard"));
  const { recorder } = await debugged(world);
  const megabytes = [];
  for (let quarter = 0; quarter < 4; quarter++) {
    let peak = 0;
    for (let minute = 0; minute < 15; minute++) {
      play(world, 3600);
      collect();
      const { heapUsed, external } = process.memoryUsage();
      peak = Math.max(peak, (heapUsed + external) / 2 ** 20);
    }
    megabytes.push(peak);
  }
  bench.report(
    "peak memory of an hour's last half over its first",
    Math.max(...megabytes.slice(2)) / Math.max(...megabytes.slice(0, 2)),
    "x",
    { atMost: 1.1 },
  );
  bench.report("keyframes and inputs after an hour", recorder.bytes / 2 ** 20, "MB", { atMost: 64 });
}

export default { recording, panels, replays, "an hour": anHour };
