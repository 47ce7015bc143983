// Seeded machines that use the whole table, and seeded walks through them.
import { create_machine } from "stateyard";
import { seeded } from "../../bench/harness.mjs";
import awkwardNames from "./awkward-names.json" with { type: "json" };

export function dice(seed) {
  const random = seeded(seed);
  const below = (count) => Math.floor(random() * count);
  return { below, chance: (odds) => random() < odds, pick: (list) => list[below(list.length)] };
}

/** Names that some format or other gives a meaning of its own. */
export const AWKWARD = awkwardNames;

const GUARDS = ["n < 2", "n % 2 == 0", "up", "not up", "n > limit or up", "event.size > 0", "min(n, 3) == 1"];
const ACTIONS = [
  "n += 1",
  "n = 0",
  "up = not up",
  "if up { n += 2 } else if n > 3 { n -= 1 } else { emit('low') }",
  "emit('n', n: n, up: up)",
  "emit('hit', size: 2)",
];
const CHANCY = {
  guards: ["random() < 0.5", "time_in_state > 0.4"],
  polled: ["chance(2)", "held(up, 0.3)", "held(random() < 0.8, 0.2) and n < 9"],
  actions: ["n = round(random(-3, 3))", "n = clamp(lerp(n, 5, 0.5), 0, 4) + floor(time)", "n += dt"],
};

/**
 * `awkward` takes names from AWKWARD. `plain` leaves out what XState's guards can't compute in the tests: chance,
 * clocks and delayed sends. `ties` lets timers fall due at the same moment.
 */
export function randomMachine(seed, { awkward = false, plain = false, ties = true, rows = 10 } = {}) {
  const { below, chance, pick } = dice(seed);
  const pool = [...AWKWARD];
  const fresh = (usual) => (awkward && pool.length > 0 ? pool.splice(below(pool.length), 1)[0] : usual);
  const events = [fresh("go"), fresh("stop"), "hit", "hit.hard"];
  const literal = (name) => `'${name.replace(/[\\']/g, "\\$&").replace(/\n/g, "\\n")}'`;
  let lengths = 0;
  const length = () =>
    ties ? pick([0.25, 0.5, 0, "limit / 4"]) : [0.211, 0.347, 0.523, 0.661, 0.797][lengths++ % 5] + lengths / 1e5;
  const action = () => {
    const mail = [
      `raise(${literal(pick(events))}, size: 1)`,
      `send(${literal(pick(events))})`,
      `emit(${literal(pick(events))})`,
    ];
    const later = [`send(${literal(events[0])}, ${ties ? 0.5 : 0.43011})`, `cancel(${literal(events[0])})`];
    return pick(
      chance(0.15)
        ? plain
          ? mail.toSpliced(1, 1)
          : [...mail, ...later]
        : plain || chance(0.8)
          ? ACTIONS
          : CHANCY.actions,
    );
  };

  const all = [];
  function state(depth, siblings, parent) {
    const it = { name: fresh(`S${all.length}`) };
    all.push({ it, parent });
    const isRegion = parent?.type === "parallel";
    if (depth < 3 && chance(isRegion ? 0.8 : 0.4 - depth / 10)) {
      if (!isRegion && chance(0.35)) it.type = "parallel";
      it.states = children(depth + 1, it);
    } else if (siblings > 0 && !isRegion && chance(0.15)) it.type = "final";
    for (const key of ["enter", "exit", "tick"]) if (chance(key === "tick" ? 0.08 : 0.2)) it[key] = action();
    return it;
  }
  function children(depth, parent) {
    const states = Array.from({ length: 2 + below(2) }, (_, index) => state(depth, index, parent));
    if (parent && !parent.type && chance(0.3)) parent.initial = pick(states).name;
    if (parent && chance(0.25)) {
      states.push({ name: fresh(`H${all.length}`), type: pick(["history", "deep-history"]) });
      all.push({ it: states.at(-1), parent });
    }
    return states;
  }
  const states = children(0, undefined);
  const sources = all.filter(({ it, parent }) => !it.type?.endsWith("history") && (parent || it.type !== "final"));
  const source = () => pick(sources).it;

  function row() {
    const from = source();
    const kind = pick(["on", "on", "on", "on", "on", "on", "polled", "always", "after", "every"]);
    const it = { from: chance(0.12) ? "*" : chance(0.08) ? [...new Set([from.name, source().name])] : from.name };
    if (kind === "on")
      it.on = chance(0.1) ? pick(["hit.*", "*", `done.state.${from.name}`, events.slice(0, 2)]) : pick(events);
    else if (kind === "always") it.always = true;
    else if (kind !== "polled") it[kind] = length();
    if (chance(kind === "polled" || kind === "always" ? 1 : 0.3)) {
      const chancy = [...CHANCY.guards, ...(kind === "polled" ? CHANCY.polled : [])];
      // A statechart looks at its eventless transitions less often, so it would draw other numbers.
      it.when = pick(
        !plain && (ties || !it.always) && chance(0.2) ? chancy : [...GUARDS, `in(${literal(source().name)})`],
      );
    }
    if (kind === "always" || (kind !== "every" && chance(0.8))) {
      const target = pick(all).it;
      const regions = target.type === "parallel" && chance(0.5) && target.states.filter((region) => region.states);
      it.to = regions?.length ? regions.map((region) => pick(region.states).name) : target.name;
      if (chance(0.12)) it.reenter = true;
    } else if (kind === "on" && chance(0.3)) it.continue = true;
    if (!it.to || chance(0.4)) it.do = action();
    return it;
  }
  const definition = {
    name: fresh("random"),
    vars: { n: 0, up: false },
    params: { limit: 2 },
    states,
    transitions: Array.from({ length: rows }, row),
    ...(chance(0.2) && { order: "decide-first" }),
    ...(chance(0.15) && { enter: action(), tick: "n += 1" }),
  };
  // SCXML's `hit` would match an event `hit.hard` that the table does not know of.
  return {
    definition,
    events: definition.transitions.some(({ on }) => on === "hit.hard") ? events : events.slice(0, -1),
  };
}

/** Steps as the semantics cases have them. */
export function randomWalk(seed, events, length = 40) {
  const { below, chance, pick } = dice(seed ^ 0x5eed);
  const step = () => {
    if (chance(0.3)) return { tick: pick([0.125, 0.25, 1, 0]) };
    return chance(0.1) ? { set: { up: chance(0.5) } } : { send: pick(events), payload: { size: below(2) } };
  };
  return Array.from({ length }, step);
}

/** What can be seen after start-up and after each step. It ends early, with "throws", if the machine loops. */
export function observe(definition, steps, { seed = 1, fired = false } = {}) {
  const seen = [];
  let heard = [];
  const sign = { enter: "+", exit: "-", emit: "!" };
  function listener({ type, state, name, data }) {
    if (sign[type])
      heard.push(
        sign[type] +
          (state ?? name) +
          Object.values(data ?? {})
            .map((value) => ` ${+value}`)
            .join(""),
      );
  }
  let machine;
  function look(result) {
    const vars = Object.keys(definition.vars ?? {})
      .filter((name) => name !== "limit")
      .map((name) => +machine.get(name));
    seen.push({ heard, leaves: machine.leaves, vars, ...(fired && { fired: result === true }) });
    heard = [];
  }
  try {
    machine = create_machine(definition, { seed, listener });
    look();
    for (const { send, payload, tick, times = 1, set = {} } of steps) {
      for (const [name, value] of Object.entries(set)) machine.set(name, value);
      for (let made = 0; tick !== undefined && made < times; made++) machine.tick(tick);
      look(send !== undefined && machine.send(send, payload));
    }
  } catch (error) {
    if (!["endless-loop", "limit", "budget"].includes(error.diagnostics?.[0].code)) throw error;
    seen.push("throws");
  }
  machine?.dispose();
  return seen;
}

/** The diagnostics that a call throws. */
export function refusalOf(call) {
  try {
    call();
  } catch (error) {
    if (error.name === "StateyardError") return error.diagnostics;
    throw error;
  }
  throw new Error("It was not refused.");
}

/** How many seeds a property test tries. Set STATEYARD_SEEDS to a factor to try more. */
export const seeds = (count) =>
  Array.from({ length: count * Number(process.env.STATEYARD_SEEDS ?? 1) }, (_, index) => index + 1);

/** What the call gives, or undefined if it says that it can't convert the machine. */
export function unlessRefused(call) {
  try {
    return call();
  } catch (error) {
    if (!error.diagnostics?.every(({ code }) => code === "unsupported")) throw error;
  }
}
