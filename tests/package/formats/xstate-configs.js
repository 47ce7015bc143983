import { dice, randomMachine, randomWalk } from "./machines.js";

export const EVENTS = ["A", "b.one", "b.two", "GO ON"];
export const GUARDS = ["isReady", "has key"];

/** A configuration with repeated keys, ids with spaces and every kind of target. */
export function randomConfig(seed, version) {
  const { below, chance, pick } = dice(seed);
  const nodes = [];
  let delays = 0;
  function node(path, parent) {
    const config = {};
    const it = { config, path, parent, children: [] };
    nodes.push(it);
    const isRegion = parent?.config.type === "parallel";
    if (!parent || (path.length < 3 && chance(isRegion ? 0.9 : 0.35))) {
      if (!isRegion && chance(0.25)) config.type = "parallel";
      const keys = ["idle", "run fast", `s${nodes.length}`].slice(chance(0.5) ? 0 : 1);
      it.children = keys.map((key) => node([...path, key], it));
      config.states = Object.fromEntries(it.children.map((child) => [child.path.at(-1), child.config]));
      if (!config.type) config.initial = pick(keys.slice(0, -1));
      if (parent && chance(0.3)) {
        config.states.back = { type: "history", history: pick(["shallow", "deep"]) };
        const below = nodes.slice(nodes.indexOf(it) + 1).filter((inner) => inner.config.type !== "history");
        if (chance(0.3)) config.states.back.target = pick(below).path.slice(path.length).join(".");
        nodes.push({ config: config.states.back, path: [...path, "back"], parent: it, children: [] });
      }
    } else if (!isRegion && path.at(-1).startsWith("s") && chance(0.4)) config.type = "final";
    if (parent && chance(0.3)) config.id = `the ${nodes.indexOf(it)}`;
    if (parent && chance(0.7)) [config.entry, config.exit] = [`in ${path}`, [{ type: `out ${path}` }]];
    return it;
  }
  const root = node([], undefined);
  Object.assign(root.config, { id: "machine one" }, version === 4 && { predictableActionArguments: true });
  const inside = (outer, inner) => inner !== undefined && (inner === outer || inside(outer, inner.parent));
  // Version 4 does not settle conflicts between regions, and ends up in states that can't be active together.
  const regionOf = (it) => (!it.parent || it.parent.config.type === "parallel" ? it : regionOf(it.parent));
  const reach = (from) => nodes.slice(1).filter((to) => version === 5 || inside(regionOf(from), to));
  function transition(from, { guarded = chance(0.3), stays = chance(0.15), to = pick(reach(from)) } = {}) {
    const ways = [to.config.id ? `#${to.config.id}` : `#machine one.${to.path.join(".")}`];
    if (to !== from && inside(from, to)) ways.push(`.${to.path.slice(from.path.length).join(".")}`);
    if (from.parent && to !== from.parent && inside(from.parent, to))
      ways.push(to.path.slice(from.parent.path.length).join("."));
    const it = { ...(!stays && { target: ways.at(-1) }), ...(chance(0.4) && { actions: `do ${below(9)}` }) };
    if (guarded) it[version === 4 ? "cond" : "guard"] = pick(GUARDS);
    if (version === 5 && from.parent && chance(0.15)) it.reenter = true;
    return Object.keys(it).join() === "target" ? it.target : it;
  }
  for (const from of nodes.filter(({ config }) => !["history", "final"].includes(config.type))) {
    const { config, children, parent } = from;
    const some = () => (chance(0.3) ? [transition(from, { guarded: true }), transition(from)] : transition(from));
    const keys = [...EVENTS, ...(version === 5 ? ["b.*"] : [])].filter(() => chance(0.25));
    config.on = Object.fromEntries(keys.map((key) => [key, some()]));
    if (chance(0.2)) {
      // XState misreads a bare target in a list of delayed transitions.
      const list = [some()].flat().map((it) => (typeof it === "string" ? { target: it } : it));
      config.after = { [[211, 347, 523, 661, 797][delays++ % 5] + delays]: list };
    }
    const last = parent?.children.at(-1);
    if (parent && !parent.config.type && last !== from && chance(0.15))
      config.always = transition(from, { guarded: true, stays: false, to: last });
    if (parent && !parent.config.type && children.length > 0 && last !== from && chance(0.9))
      config.onDone = transition(from, { to: last });
  }
  return root.config;
}

/** A machine and a walk that need no more of XState's host than events and a clock in milliseconds. */
export function exportable(seed, awkward) {
  const { definition, events } = randomMachine(seed, { awkward, plain: true, ties: false, rows: 7 });
  // A timer that a tick action starts counts from the end of the tick, which XState's clock has not reached by then.
  const hasTicks = JSON.stringify(definition).includes('"tick"');
  const fits = ({ every, after, always, when = "" }) =>
    !every && !(after && (when || hasTicks)) && !(always && when.includes("event."));
  const transitions = definition.transitions
    .filter(fits)
    .map((row) => (row.after ? { ...row, after: +row.after.toFixed(3) } : row));
  return { definition: { ...definition, transitions }, walk: randomWalk(seed, events).filter((step) => !step.set) };
}
