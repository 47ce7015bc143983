// Crowds that use timers, nesting, parallel regions and history. Of the peers only Yuka has a tick; it expresses
// these with countdowns and with machines inside states, and is far faster at it than an event on each frame would be.
import { seeded } from "../harness.mjs";
import { DT, ourCrowd, yukaCrowd, yukaMachine, yukaState } from "./peers.mjs";

/** Whole numbers of ticks, so that a countdown and a deadline agree. */
function startValues(count) {
  const random = seeded(count);
  const column = () => Float64Array.from({ length: count }, () => (32 + Math.floor(128 * random())) * DT);
  return { short: column(), long: column().map((seconds) => 3 * seconds + DT) };
}

const VARS = { short: 1, long: 1, heat: 0, mood: 0 };
const owner = (start, id) => ({
  short: start.short[id],
  long: start.long[id],
  heat: 0,
  mood: 0,
  brain: null,
  inner: null,
});

/** A state that moves its machine on once `heat` has built up. */
const heating = (index, next) =>
  yukaState(index, {
    execute(agent) {
      if ((agent.heat += DT) < agent.short) return;
      agent.heat = 0;
      agent.inner.changeTo(next);
    },
  });
const heatRow = (from, to) => ({ from, when: "heat >= short", do: "heat = 0", to });
const moodRow = (from, to) => ({ from, when: "mood >= long", do: "mood = 0", to });

async function timers(count) {
  const start = startValues(count);
  const transitions = [
    { from: "Ready", to: "Aim" },
    { from: "Aim", after: "short", to: "Fire" },
    { from: "Fire", after: 0.5, to: "Reload" },
    { from: "Reload", after: "long", to: "Aim" },
  ];
  const countdown = (index, seconds, next) =>
    yukaState(index, {
      enter: (agent) => void (agent.heat = seconds(agent)),
      execute(agent) {
        if ((agent.heat -= DT) <= 0) agent.brain.changeTo(next);
      },
    });
  const states = {
    Ready: yukaState(0, { execute: (agent) => agent.brain.changeTo("Aim") }),
    Aim: countdown(1, (agent) => agent.short, "Fire"),
    Fire: countdown(2, () => 0.5, "Reload"),
    Reload: countdown(3, (agent) => agent.long, "Aim"),
  };
  return {
    Stateyard: await ourCrowd({ vars: VARS, transitions }, count, start),
    Yuka: yukaCrowd(count, (id) => {
      const agent = owner(start, id);
      agent.brain = yukaMachine(agent, states, "Ready");
      return agent;
    }),
  };
}

async function nested(count, remembers) {
  const start = startValues(count);
  const children = [
    { name: "Dig", tick: "heat += dt" },
    { name: "Haul", tick: "heat += dt" },
  ];
  const work = { name: "Work", states: remembers ? [...children, { name: "Last", type: "history" }] : children };
  const definition = {
    vars: VARS,
    tick: "mood += dt",
    states: ["Rest", work],
    initial: "Work",
    transitions: [
      moodRow("Work", "Rest"),
      heatRow("Dig", "Haul"),
      heatRow("Haul", "Dig"),
      { from: "Rest", when: "mood >= short", do: "mood = 0; heat = 0", to: remembers ? "Last" : "Work" },
    ],
  };
  const inner = { Dig: heating(2, "Haul"), Haul: heating(3, "Dig") };
  const outer = {
    Rest: yukaState(0, {
      execute(agent) {
        if ((agent.mood += DT) < agent.short) return;
        agent.mood = agent.heat = 0;
        agent.brain.changeTo("Work");
        if (!remembers) agent.inner.changeTo("Dig");
      },
    }),
    Work: yukaState(1, {
      execute(agent) {
        if ((agent.mood += DT) < agent.long) return void agent.inner.update();
        agent.mood = 0;
        agent.brain.changeTo("Rest");
      },
    }),
  };
  const create = (id) => {
    const agent = owner(start, id);
    agent.inner = yukaMachine(agent, inner, "Dig");
    agent.brain = yukaMachine(agent, outer, "Work");
    return agent;
  };
  return {
    Stateyard: await ourCrowd(definition, count, start),
    Yuka: yukaCrowd(count, create, (agent) => agent.brain.currentState.index && agent.inner.currentState.index),
  };
}

async function parallel(count) {
  const start = startValues(count);
  const regions = [
    { name: "Gun", tick: "heat += dt", states: ["Load", "Aim", "Fire"] },
    { name: "Legs", tick: "mood += dt", states: ["Stand", "Walk"] },
  ];
  const definition = {
    vars: VARS,
    states: [{ name: "Alive", type: "parallel", states: regions }],
    transitions: [
      heatRow("Load", "Aim"),
      heatRow("Aim", "Fire"),
      heatRow("Fire", "Load"),
      moodRow("Stand", "Walk"),
      moodRow("Walk", "Stand"),
    ],
  };
  const gun = { Load: heating(2, "Aim"), Aim: heating(3, "Fire"), Fire: heating(4, "Load") };
  const moving = (index, next) =>
    yukaState(index, {
      execute(agent) {
        agent.inner.update();
        if ((agent.mood += DT) < agent.long) return;
        agent.mood = 0;
        agent.brain.changeTo(next);
      },
    });
  const legs = { Stand: moving(6, "Walk"), Walk: moving(7, "Stand") };
  const create = (id) => {
    const agent = owner(start, id);
    agent.inner = yukaMachine(agent, gun, "Load");
    agent.brain = yukaMachine(agent, legs, "Stand");
    return agent;
  };
  const ours = await ourCrowd(definition, count, start);
  const leaves = (_, id) => ours.crowd.leaves(id).map((leaf) => ours.crowd.state_names.indexOf(leaf));
  return {
    Stateyard: { ...ours, states: () => Array.from({ length: count }, leaves) },
    Yuka: yukaCrowd(count, create, (agent) => [agent.inner.currentState.index, agent.brain.currentState.index]),
  };
}

export const charts = {
  timers,
  nesting: (count) => nested(count, false),
  history: (count) => nested(count, true),
  "parallel regions": parallel,
};
