// How costs grow with the input, and what memory agents take.
import { create_crowd, create_machine, init } from "stateyard";
import * as flat from "../workloads/flat.mjs";
import { DT } from "../workloads/peers.mjs";

export const portable = true;

const megabytes = (running) => running.driver.buffer.byteLength / 2 ** 20;

function table(rows, name = "") {
  const states = rows / 10;
  const row = (index) => ({
    from: `S${index % states}`,
    ...[{ on: `event${index % 50}` }, { after: 1 + (index % 7) }, {}][index % 3],
    when: `x > ${index} and y < x * 2`,
    do: `y += ${index % 9}`,
    to: `S${(index * 7 + 1) % states}`,
  });
  return { name, vars: { x: 0, y: 0 }, transitions: Array.from({ length: rows }, (_, index) => row(index)) };
}

async function start(bench) {
  const before = performance.now();
  await init();
  bench.report("init, with the wasm inline", performance.now() - before, "ms");
  create_machine(flat.definition).tick(DT);
  bench.report("init, a first machine and its first tick", performance.now() - before, "ms");
}

async function rows(bench) {
  await init();
  let serial = 0;
  const creating = (count) => {
    const definition = table(count);
    return () => create_machine({ ...definition, name: `m${serial++}` }).dispose();
  };
  const sizes = { "1,000 rows": creating(1e3), "10,000 rows": creating(1e4), "100,000 rows": creating(1e5) };
  const times = await bench.compare("create_machine", sizes, { independent: true, rounds: 7 });
  bench.report("10,000 rows against 1,000", times["10,000 rows"] / times["1,000 rows"], "times", { atMost: 12 });
  const [small, large] = [1e2, 1e4].map((count) => create_machine(table(count)));
  const explaining = { "100 rows": () => small.explain(), "10,000 rows": () => large.explain() };
  await bench.compare("explain, with 10 rows from the state", explaining, { independent: true });
}

async function bytesPerAgent(bench) {
  await init();
  const [count, before] = [1e6, megabytes(create_machine(flat.definition))];
  const crowd = create_crowd(flat.definition, count);
  const values = flat.startValues(count);
  for (let id = 0; id < count; id++) for (const name in values) crowd.set(id, name, values[name][id]);
  for (let made = 0; made < 300; made++) crowd.tick(DT);
  const grown = () => ((megabytes(crowd) - before) * 2 ** 20) / count;
  bench.report("an agent with three variables", grown(), "bytes", { atMost: 64 });
  crowd.read("gap");
  bench.report("the same, once `read` or `write` has been used", grown(), "bytes", { atMost: 64 });
}

async function flatMemory(bench) {
  await init();
  const crowd = create_crowd(flat.definition, 1000);
  const named = (index) => ({ ...flat.definition, name: `m${index}` });
  const work = {
    "100,000 create and dispose cycles": [1e5, (index) => create_machine(named(index)).dispose()],
    "10,000 updates": [1e4, (index) => [crowd.update(named(index)), crowd.tick(DT)]],
  };
  for (const [title, [count, cycle]] of Object.entries(work)) {
    for (let index = 0; index < 100; index++) cycle(index);
    const before = megabytes(crowd);
    for (let index = 0; index < count; index++) cycle(index);
    bench.report(`growth over ${title}`, megabytes(crowd) - before, "MB", { atMost: 0 });
  }
}

function calls(count) {
  return async (bench) => {
    const make = async () => {
      const { crowd, tick } = await flat.ours(count, flat.startValues(count));
      for (let made = 0; made < 400; made++) tick();
      return crowd;
    };
    const [crowd, heard, bound, edited] = [await make(), await make(), await make(), await make()];
    const tally = new Float64Array(count);
    heard.subscribe(({ agent }) => tally[agent]++);
    bound.bind({ Chase: { tick: (id, dt) => (tally[id] += dt) } });
    const [numbers, indexes, snapshot] = [crowd.read("speed"), crowd.states(), crowd.snapshot()];
    const contenders = {
      tick: () => crowd.tick(DT),
      "with a listener": () => heard.tick(DT),
      "with a bound tick": () => bound.tick(DT),
      read: () => crowd.read("speed", numbers),
      write: () => crowd.write("speed", numbers),
      states: () => crowd.states(indexes),
      agents: () => crowd.agents("Chase"),
      update: () => edited.update(flat.definition),
      create_crowd: () => create_crowd(flat.definition, count).dispose(),
      snapshot: () => crowd.snapshot(),
      resume: () => create_crowd(flat.definition, 0, { snapshot }).dispose(),
    };
    const options = { per: count, unit: "agent", independent: true, rounds: 7 };
    await bench.compare(`calls on ${count.toLocaleString("en")} agents`, contenders, options);
  };
}

export default {
  init: start,
  rows,
  "bytes per agent": bytesPerAgent,
  "flat memory": flatMemory,
  "calls 1,000": calls(1e3),
  "calls 200,000": calls(2e5),
};
