// Seeded walks, side by side with the real XState. Each returns how many steps it compared.
import assert from "node:assert/strict";
import { compileFunction } from "node:vm";
import { create_machine } from "stateyard";
import * as v5 from "xstate";
import * as v4 from "xstate4";
import { SimulatedClock as Clock4 } from "xstate4/lib/SimulatedClock.js";
import { dice } from "./machines.js";
import { EVENTS, GUARDS } from "./xstate-configs.js";

function leavesOf(value) {
  if (typeof value === "string") return [[value]];
  const entries = Object.entries(value);
  return entries.length === 0 ? [[]] : entries.flatMap(([key, inner]) => leavesOf(inner).map((path) => [key, ...path]));
}

/** Every name in the configuration's text, as an implementation that `make` gives. */
const implement = (config, make) =>
  Object.fromEntries(
    (JSON.stringify(config).match(/"(?:[^"\\]|\\.)*"/g) ?? []).map((text) => [
      JSON.parse(text),
      make(JSON.parse(text)),
    ]),
  );

/** Timers that are started while the clock moves must start at their cause's deadline, so it moves in small steps. */
const wait = (clock, milliseconds) => Array.from({ length: milliseconds }, () => clock.increment(1));

function startReal(config, version, flags, heard) {
  const guards = Object.fromEntries(GUARDS.map((name) => [name, () => flags[name] === true]));
  const actions = implement(config, (name) => () => heard.push(name));
  const clock = version === 5 ? new v5.SimulatedClock() : new Clock4();
  const actor =
    version === 5
      ? v5.createActor(v5.createMachine(config).provide({ guards, actions }), { clock })
      : v4.interpret(v4.createMachine(config, { guards, actions }), { clock });
  actor.start();
  return { actor, clock };
}

export function walkImported(config, definition, version, seed) {
  let compared = 0;
  const { chance, pick } = dice(seed);
  const [flags, theirs, ours] = [{}, [], []];
  const machine = create_machine(definition, { listener: ({ type, name }) => type === "emit" && ours.push(name) });
  const { actor, clock } = startReal(config, version, flags, theirs);
  for (let step = 0; step < 40; step++) {
    const snapshot = actor.getSnapshot();
    const names = leavesOf(snapshot.value).map((path) =>
      machine.state_names.includes(path.join(".")) ? path.join(".") : path.at(-1),
    );
    assert.deepEqual(machine.leaves.toSorted(), names.toSorted());
    // When a parallel machine ends, XState also leaves its states.
    if (snapshot.status === "done" || snapshot.done) break;
    // Version 4 runs entry and exit actions, and orders its regions' actions, by rules of its own.
    const kept = (heard) =>
      version === 5
        ? heard.splice(0)
        : heard
            .splice(0)
            .filter((name) => name.startsWith("do"))
            .sort();
    assert.deepEqual(kept(ours), kept(theirs));
    compared++;
    if (chance(0.25)) {
      machine.tick(0.3);
      wait(clock, 300);
      continue;
    }
    const guard = pick(GUARDS);
    const variable = guard.replace(" ", "_");
    // Only with an event, since a table would look at its "always" rows on a tick too.
    if (chance(0.4) && variable in (definition.vars ?? {})) machine.set(variable, (flags[guard] = !flags[guard]));
    const type = pick(EVENTS);
    machine.send(type);
    actor.send({ type });
  }
  actor.stop();
  machine.dispose();
  return compared;
}

/** The few guards and actions of the random machines, which an export names by their code, as JavaScript. */
function toJavaScript(code) {
  const strings = [];
  return code
    .replace(/'(?:[^'\\]|\\.)*'/g, (text) => `$${strings.push(text) - 1}`)
    .replace(/\bnot (\w+\([^()]*\)|\w+|(?=\())/g, "!$1")
    .replace(/ and /g, " && ")
    .replace(/ or /g, " || ")
    .replace(/\bin\(/g, "isIn(")
    .replace(/\bif (.*?) \{/g, "if ($1) {")
    .replace(/(emit|raise)\((\$\d+), ([^()]*)\)/g, "$1($2, { $3 })")
    .replace(/\$(\d+)/g, (_, index) => strings[index]);
}

function evaluate(body, scope) {
  return compileFunction(body, [], { contextExtensions: [scope] })();
}

/** `wanted` is what the engine showed for these steps. */
export function walkExported(config, steps, wanted) {
  let compared = 0;
  let heard = [];
  const active = new Set();
  const watch = (node) =>
    Object.entries(node.states ?? {}).forEach(([name, state]) => {
      state.entry = [
        () => heard.push(`+${name}`),
        v5.enqueueActions(() => void active.add(name)),
        ...[state.entry ?? []].flat(),
      ];
      state.exit = [
        () => heard.push(`-${name}`),
        ...[state.exit ?? []].flat(),
        v5.enqueueActions(() => void active.delete(name)),
      ];
      watch(state);
    });
  const scopeOf = ({ context, event }) => ({
    ...context,
    event: { size: 0, ...event },
    min: Math.min,
    isIn: (name) => active.has(name),
  });
  const guards = implement(config, (code) => (args) => evaluate(`return ${toJavaScript(code)}`, scopeOf(args)));
  const actions = implement(config, (code) =>
    v5.enqueueActions((args, params) => {
      const emit = (name, data = {}) =>
        args.enqueue(() => heard.push(["!" + name, ...Object.values(data).map(Number)].join(" ")));
      const scope = { ...scopeOf(args), emit, raise: (type, data) => args.enqueue.raise({ type, ...data }) };
      if (!/^(if |n .?= |up = |emit\(|raise\()/.test(code)) return emit(code, params);
      evaluate(toJavaScript(code), scope);
      args.enqueue.assign({ n: scope.n, up: scope.up });
    }),
  );
  watch(config);
  const clock = new v5.SimulatedClock();
  const actor = v5.createActor(v5.createMachine(config).provide({ guards, actions }), { clock }).start();
  const frame = (dt) => {
    const send = (type) =>
      JSON.stringify(config).includes(`"${type}"`) &&
      actor.getSnapshot().status === "active" &&
      actor.send({ type, dt });
    send("stateyard.before_tick");
    wait(clock, dt * 1000);
    ["stateyard.tick", "stateyard.after_tick"].forEach(send);
  };
  for (const [index, step] of [{}, ...steps].entries()) {
    if (step.send) actor.send({ type: step.send, ...step.payload });
    if (step.tick !== undefined) frame(step.tick);
    const { value, context, status } = actor.getSnapshot();
    const seen = {
      heard,
      leaves: leavesOf(value)
        .map((path) => path.at(-1))
        .toSorted(),
      vars: [context.n, +context.up],
    };
    // XState leaves its last state when it ends.
    if (status === "done") heard.pop();
    assert.deepEqual(seen, { ...wanted[index], leaves: wanted[index].leaves.toSorted() });
    heard = [];
    compared++;
    if (status === "done") break;
  }
  actor.stop();
  return compared;
}
