// A flat table of four states and three variables, in which about 1% of agents change state on a tick.
import { seeded } from "../harness.mjs";
import { DT, ourCrowd, yukaCrowd, yukaMachine, yukaState } from "./peers.mjs";

export const definition = {
  vars: { gap: 50, speed: 10, stamina: 2 },
  states: [
    { name: "Patrol", tick: "gap -= speed * dt" },
    { name: "Chase", tick: "gap -= speed * dt; stamina -= dt" },
    { name: "Attack", tick: "stamina -= dt" },
    { name: "Flee", tick: "gap += speed * dt" },
  ],
  transitions: [
    { from: "Patrol", when: "gap <= 30", to: "Chase", do: "stamina = 3" },
    { from: "Chase", when: "stamina <= 0", to: "Flee" },
    { from: "Chase", when: "gap < 10", to: "Attack" },
    { from: "Attack", when: "stamina <= 0", to: "Flee" },
    { from: "Flee", when: "gap > 50", to: "Patrol" },
  ],
};

/** With `scattered` false all agents move in step, which a branch predictor learns. */
export function startValues(count, scattered = true) {
  const random = scattered ? seeded(count) : () => 0.5;
  return {
    gap: Float64Array.from({ length: count }, () => 30 + 80 * random()),
    speed: Float64Array.from({ length: count }, () => 8 + 16 * random()),
  };
}

export const ours = (count, start) => ourCrowd(definition, count, start);

export function handWritten(count, start) {
  const state = new Uint8Array(count);
  const [gap, speed, stamina] = [start.gap.slice(), start.speed.slice(), new Float64Array(count).fill(2)];
  function tick(dt) {
    for (let id = 0; id < count; id++) {
      switch (state[id]) {
        case 0:
          if ((gap[id] -= speed[id] * dt) <= 30) {
            stamina[id] = 3;
            state[id] = 1;
          }
          break;
        case 1:
          gap[id] -= speed[id] * dt;
          if ((stamina[id] -= dt) <= 0) state[id] = 3;
          else if (gap[id] < 10) state[id] = 2;
          break;
        case 2:
          if ((stamina[id] -= dt) <= 0) state[id] = 3;
          break;
        case 3:
          if ((gap[id] += speed[id] * dt) > 50) state[id] = 0;
      }
    }
  }
  return { tick: () => tick(DT), states: () => Array.from(state) };
}

const states = {
  Patrol: yukaState(0, {
    execute(agent) {
      if ((agent.gap -= agent.speed * DT) <= 30) {
        agent.stamina = 3;
        agent.brain.changeTo("Chase");
      }
    },
  }),
  Chase: yukaState(1, {
    execute(agent) {
      agent.gap -= agent.speed * DT;
      if ((agent.stamina -= DT) <= 0) agent.brain.changeTo("Flee");
      else if (agent.gap < 10) agent.brain.changeTo("Attack");
    },
  }),
  Attack: yukaState(2, {
    execute(agent) {
      if ((agent.stamina -= DT) <= 0) agent.brain.changeTo("Flee");
    },
  }),
  Flee: yukaState(3, {
    execute(agent) {
      if ((agent.gap += agent.speed * DT) > 50) agent.brain.changeTo("Patrol");
    },
  }),
};

export function yuka(count, start) {
  return yukaCrowd(count, (id) => {
    const agent = { gap: start.gap[id], speed: start.speed[id], stamina: 2.5, brain: null };
    agent.brain = yukaMachine(agent, states, "Patrol");
    return agent;
  });
}
