// Four needs with four variables each, in which about 10% of agents change state on a tick.
import { seeded } from "../harness.mjs";
import { DT, ourCrowd, yukaCrowd, yukaMachine, yukaState } from "./peers.mjs";

const NAMES = ["Eat", "Work", "Play", "Sleep"];
const perNeed = (make) => NAMES.flatMap((_, need) => make(need));

export function startValues(count) {
  const random = seeded(count);
  const column = (low, width) => Float64Array.from({ length: count }, () => low + width * random());
  return Object.fromEntries(
    perNeed((need) => [
      [`level${need}`, column(0, 1)],
      [`rate${need}`, column(4, 6)],
      [`total${need}`, column(0, 1)],
      [`limit${need}`, column(0.8, 0.4)],
    ]),
  );
}

export function ours(count, start) {
  const definition = {
    vars: Object.fromEntries(Object.keys(start).map((name) => [name, 0])),
    states: perNeed((n) => ({ name: NAMES[n], tick: `level${n} += rate${n} * dt; total${n} += dt` })),
    transitions: perNeed((n) => ({
      from: NAMES[n],
      when: `level${n} > limit${n}`,
      do: `level${n} -= limit${n}`,
      to: NAMES[(n + 1) % 4],
    })),
  };
  return ourCrowd(definition, count, start);
}

export function handWritten(count, start) {
  const state = new Uint8Array(count);
  const own = structuredClone(start);
  const { level0, rate0, total0, limit0, level1, rate1, total1, limit1 } = own;
  const { level2, rate2, total2, limit2, level3, rate3, total3, limit3 } = own;
  function tick(dt) {
    for (let id = 0; id < count; id++) {
      switch (state[id]) {
        case 0:
          total0[id] += dt;
          if ((level0[id] += rate0[id] * dt) > limit0[id]) {
            level0[id] -= limit0[id];
            state[id] = 1;
          }
          break;
        case 1:
          total1[id] += dt;
          if ((level1[id] += rate1[id] * dt) > limit1[id]) {
            level1[id] -= limit1[id];
            state[id] = 2;
          }
          break;
        case 2:
          total2[id] += dt;
          if ((level2[id] += rate2[id] * dt) > limit2[id]) {
            level2[id] -= limit2[id];
            state[id] = 3;
          }
          break;
        case 3:
          total3[id] += dt;
          if ((level3[id] += rate3[id] * dt) > limit3[id]) {
            level3[id] -= limit3[id];
            state[id] = 0;
          }
      }
    }
  }
  return { tick: () => tick(DT), states: () => Array.from(state) };
}

// Written out for each need, since computed keys would slow Yuka down.
const states = {
  Eat: yukaState(0, {
    execute(agent) {
      agent.total0 += DT;
      if ((agent.level0 += agent.rate0 * DT) <= agent.limit0) return;
      agent.level0 -= agent.limit0;
      agent.brain.changeTo("Work");
    },
  }),
  Work: yukaState(1, {
    execute(agent) {
      agent.total1 += DT;
      if ((agent.level1 += agent.rate1 * DT) <= agent.limit1) return;
      agent.level1 -= agent.limit1;
      agent.brain.changeTo("Play");
    },
  }),
  Play: yukaState(2, {
    execute(agent) {
      agent.total2 += DT;
      if ((agent.level2 += agent.rate2 * DT) <= agent.limit2) return;
      agent.level2 -= agent.limit2;
      agent.brain.changeTo("Sleep");
    },
  }),
  Sleep: yukaState(3, {
    execute(agent) {
      agent.total3 += DT;
      if ((agent.level3 += agent.rate3 * DT) <= agent.limit3) return;
      agent.level3 -= agent.limit3;
      agent.brain.changeTo("Eat");
    },
  }),
};

export function yuka(count, start) {
  return yukaCrowd(count, (id) => {
    const agent = Object.fromEntries([["brain", null], ...Object.entries(start).map(([name, all]) => [name, all[id]])]);
    agent.brain = yukaMachine(agent, states, "Eat");
    return agent;
  });
}
