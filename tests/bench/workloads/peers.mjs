// What the crowd workloads share: Yuka's boilerplate, and the race itself.
import { create_crowd, init } from "stateyard";
import { State, StateMachine } from "yuka";

export const DT = 1 / 64;

/** Yuka looks states up by id and has no way to ask for the current one's, so each carries its index. */
export function yukaState(index, methods) {
  return Object.assign(new State(), { index }, methods);
}

export function yukaMachine(owner, states, first) {
  const machine = new StateMachine(owner);
  for (const [id, state] of Object.entries(states)) machine.add(id, state);
  machine.changeTo(first);
  return machine;
}

export function yukaCrowd(count, create, indexOf = (agent) => agent.brain.currentState.index) {
  const agents = Array.from({ length: count }, (_, id) => create(id));
  return {
    agents,
    tick() {
      for (let id = 0; id < agents.length; id++) agents[id].brain.update();
    },
    states: () => agents.map(indexOf),
  };
}

/** `columns` holds each agent's start values. */
export async function ourCrowd(definition, count, columns) {
  await init();
  const crowd = create_crowd(definition, count, { seed: 1 });
  for (const [name, values] of Object.entries(columns)) crowd.write(name, values);
  return { crowd, tick: () => crowd.tick(DT), states: () => Array.from(crowd.states()) };
}

/** Each of `crowds` is { tick, states }. All make the same ticks, and must end in the same states. */
export async function race(bench, title, count, crowds, targets, { settle = 400, work = 2e6 } = {}) {
  const each = (pick) => Object.fromEntries(Object.entries(crowds).map(([name, crowd]) => [name, pick(crowd)]));
  for (const { tick } of Object.values(crowds)) for (let made = 0; made < settle; made++) tick();
  const fired = () => crowds.Stateyard.crowd.fire_counts().reduce((sum, times) => sum + times);
  const before = fired();
  const calls = Math.ceil(work / count);
  const times = await bench.compare(
    `${title}, ${count.toLocaleString("en")} agents`,
    each((crowd) => crowd.tick),
    { per: count, unit: "agent", calls, rounds: 15, targets },
  );
  bench.report("rows fired", (100 * (fired() - before)) / (20 * calls * count), "% of agents a tick");
  bench.assertSame(
    "their agents' states",
    each((crowd) => crowd.states()),
  );
  return times;
}
