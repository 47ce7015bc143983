import { create_world, init } from "stateyard/world";
import guard from "../../../www/examples/guard.json" with { type: "json" };
import swarm from "../../../www/examples/swarm.json" with { type: "json" };
import { median } from "../harness.mjs";
import { yukaSwarm } from "../workloads/swarm.mjs";

export const portable = true;

/** Steps until the first rush of timers is over and the states are mixed. */
const SETTLING = 120;
/** In a round: enough that the first, after a peer has emptied the caches, does not decide it. */
const STEPS = 20;

const populations = (world) => swarm.groups.map(({ name }) => world.agents(name).length);

function settled(population, scene = swarm) {
  const world = create_world(scene, { population });
  world.step(SETTLING);
  return world;
}

const againstYuka = (population) => async (bench) => {
  await init();
  const world = create_world(swarm, { population });
  const [prey, predators] = populations(world);
  // Yuka gets whichever size of cell suits it best.
  const [herd, unturned] = [true, false].map((turning) => {
    const trials = [0.125, 0.25, 0.5, 1].map((share) => {
      const herd = yukaSwarm(swarm, world.size, { prey, predators }, share * Math.sqrt(population), turning);
      // As many steps for us, so that both have been optimised when the race begins.
      settled(population).dispose();
      herd.step(SETTLING - 20);
      return { herd, time: median(Array.from({ length: 20 }, () => timed(() => herd.step(1)))) };
    });
    return trials.reduce((best, other) => (other.time < best.time ? other : best)).herd;
  });
  world.step(SETTLING);

  const contenders = {
    Stateyard: () => world.step(STEPS),
    Yuka: () => herd.step(STEPS),
    "Yuka, no headings": () => unturned.step(STEPS),
  };
  const title = `swarm step, ${population.toLocaleString("en")} agents`;
  await bench.compare(title, contenders, { per: STEPS * population, unit: "agent", targets: { Yuka: 10 } });
  // The random streams differ, so the two can only agree roughly.
  const agree = populations(world).map((ours, kind) => Math.abs(herd.populations()[kind] / ours - 1) < 0.1);
  bench.assertSame("populations, to within a tenth", { Stateyard: [true, true], Yuka: agree });
};

function timed(call) {
  const start = performance.now();
  call();
  return performance.now() - start;
}

async function scaling(bench) {
  await init();
  const [large, small] = [settled(100_000), settled(10_000)];
  const contenders = { "100,000": () => large.step(1), "10,000": () => small.step(10) };
  const times = await bench.compare("swarm step by size", contenders, { per: 100_000, unit: "agent", calls: 2 });
  const ratio = times["100,000"] / large.population / (times["10,000"] / (10 * small.population));
  bench.report("swarm: cost per agent at 100,000 over that at 10,000", ratio, "x", { atMost: 2 });
}

/** The swarm has no separation, and these crowd round their waypoints. */
async function jostling(bench) {
  await init();
  const world = create_world(guard, { counts: { guards: 5_000 } });
  world.step(1_800);
  await bench.compare("5,000 guards", { Stateyard: () => world.step(STEPS) }, { per: STEPS * 5_000, unit: "agent" });
}

async function memory(bench) {
  let instance;
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = async (...given) => {
    const made = await instantiate(...given);
    instance = made.instance ?? made;
    return made;
  };
  await init();
  WebAssembly.instantiate = instantiate;
  settled(100).dispose();
  const before = instance.exports.memory.buffer.byteLength;
  const world = settled(100_000);
  world.step(480);
  const grown = instance.exports.memory.buffer.byteLength - before;
  bench.report("swarm: wasm memory per agent at 100,000, after 10 s", grown / world.population, "bytes", {
    atMost: 300,
  });
}

/** What else a page or a debugger asks of a large world. */
async function calls(bench) {
  await init();
  const world = settled(10_000);
  const [saved, [agent]] = [world.save(), world.agents()];
  const work = {
    step: () => world.step(1),
    create: () => create_world(swarm).dispose(),
    save: () => world.save(),
    restore: () => world.restore(saved),
    hash: () => world.hash(),
    update: () => world.update(swarm),
    counts: () => world.counts(),
    explain: () => world.explain(agent),
    point: () => world.point([5, 5]),
    agent_at: () => world.agent_at([400, 250], 5),
  };
  for (const [name, call] of Object.entries(work)) {
    world.restore(saved);
    const time = median(Array.from({ length: 15 }, () => timed(call)));
    bench.report(`world of 10,000: ${name}`, time, "ms");
  }
}

async function drawing(bench) {
  if (!globalThis.document) return;
  await init();
  const canvas = Object.assign(document.createElement("canvas"), { style: "width: 1000px; height: 625px" });
  document.body.append(canvas);
  const frameTime = (world) => {
    const frame = () => {
      world.step(1);
      world.draw(canvas);
      // Reading a pixel makes the browser finish drawing.
      canvas.getContext("2d").getImageData(0, 0, 1, 1);
    };
    return median(Array.from({ length: 40 }, () => timed(frame)));
  };
  let held = 0;
  for (const population of [1_000, 10_000, 50_000, 100_000, 150_000, 200_000]) {
    const world = settled(population);
    const time = frameTime(world);
    world.dispose();
    bench.report(`swarm: a step and a drawing, ${population.toLocaleString("en")} agents`, time, "ms");
    if (time <= 1000 / 60) held = population;
    else if (population > 1_000) break;
  }
  bench.report("swarm: most agents tried that hold 60 steps a second with drawing", held, "agents", {
    atLeast: 100_000,
  });
}

export default {
  "2,000": againstYuka(2_000),
  "10,000": againstYuka(10_000),
  scaling,
  jostling,
  memory,
  calls,
  drawing,
};
