import { seeded } from "../harness.mjs";
import { charts } from "../workloads/charts.mjs";
import * as flat from "../workloads/flat.mjs";
import { ourCrowd, race } from "../workloads/peers.mjs";
import { ring } from "../workloads/ring.mjs";
import * as wide from "../workloads/wide.mjs";

export const portable = true;

function table(title, workload, count, targets, scattered) {
  return async (bench) => {
    const start = workload.startValues(count, scattered);
    const crowds = {
      Stateyard: await workload.ours(count, start),
      switch: workload.handWritten(count, start),
      Yuka: workload.yuka(count, start),
    };
    await race(bench, title, count, crowds, targets);
  };
}

const chart = (title, count) => async (bench) => race(bench, title, count, await charts[title](count), { Yuka: 2 });

async function broadcast(bench) {
  const [count, { names, definition, ...peers }, random] = [2000, ring(5), seeded(1)];
  const heads = Array.from({ length: count }, () => Math.floor(5 * random()));
  const { crowd, states } = await ourCrowd(definition, count, {});
  heads.forEach((head, id) => Array.from({ length: head }, () => crowd.send(id, "next")));
  const many = (create, send, state) => {
    const all = heads.map(create);
    heads.forEach((head, id) => Array.from({ length: head }, () => send(all[id])));
    return { tick: () => all.forEach(send), states: () => all.map((it) => names.indexOf(state(it))) };
  };
  const next = { type: "next" };
  const crowds = {
    Stateyard: { crowd, states, tick: () => crowd.broadcast("next") },
    Yuka: many(
      peers.yuka,
      (it) => it.handleMessage("next"),
      (it) => names[it.currentState.index],
    ),
    jssm: many(
      peers.jssm,
      (it) => it.action("next"),
      (it) => it.state(),
    ),
    robot3: many(
      peers.robot,
      (it) => it.send(next),
      (it) => it.machine.current,
    ),
    XState: many(
      peers.xstate,
      (it) => it.send(next),
      (it) => it.getSnapshot().value,
    ),
  };
  await race(bench, "broadcast", count, crowds, { Yuka: 2, jssm: 2 }, { settle: 23, work: 4e4 });
}

async function million(bench) {
  const [small, large] = await Promise.all([1e5, 1e6].map((count) => flat.ours(count, flat.startValues(count))));
  for (let made = 0; made < 400; made++) [small, large].forEach((crowd) => crowd.tick());
  const tenTicks = () => Array.from({ length: 10 }, small.tick);
  const contenders = { "1,000,000 agents": large.tick, "100,000 agents": tenTicks };
  await bench.compare("flat", contenders, { per: 1e6, unit: "agent", calls: 5, targets: { "100,000 agents": 0.5 } });
}

export default {
  "flat 200": table("flat", flat, 200, { Yuka: 2 }),
  "flat 10,000": table("flat", flat, 1e4, { switch: 3, Yuka: 6 }),
  "flat 100,000": table("flat", flat, 1e5, { switch: 3, Yuka: 6 }),
  "in step 100,000": table("flat, all in step", flat, 1e5, {}, false),
  "16 variables 10,000": table("16 variables", wide, 1e4, { switch: 1.2, Yuka: 2 }),
  "16 variables 100,000": table("16 variables", wide, 1e5, { switch: 1.2, Yuka: 2 }),
  ...Object.fromEntries(
    Object.keys(charts).flatMap((title) =>
      [200, 1e4].map((n) => [`${title} ${n.toLocaleString("en")}`, chart(title, n)]),
    ),
  ),
  broadcast,
  million,
};
