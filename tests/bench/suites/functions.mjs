import { create_machine, init } from "stateyard";
import * as guard from "../workloads/guard.mjs";
import { DT } from "../workloads/peers.mjs";

export const portable = true;

const TICKS = 1000;
const CALLS = 10;

/** A machine that has this statement ten times in each tick. */
function repeating(statement, functions) {
  return create_machine(
    {
      functions: { act: { args: { a: "number" } }, sense: { args: { a: "number", b: "number" }, returns: "number" } },
      vars: { n: 0.5 },
      states: [{ name: "A", tick: Array(CALLS).fill(statement).join("; ") }],
    },
    { self: { total: 0.5 }, functions },
  );
}

async function call(bench) {
  await init();
  const functions = { act: (self, a) => void (self.total += a), sense: (self, a, b) => a + b };
  const machines = {
    "no call": repeating("", functions),
    action: repeating("act(n)", functions),
    sense: repeating("n = sense(n, 0.25)", functions),
  };
  const ticking = (machine) => () => {
    for (let made = 0; made < TICKS; made++) machine.tick(DT);
  };
  const contenders = Object.fromEntries(Object.entries(machines).map(([name, machine]) => [name, ticking(machine)]));
  const times = await bench.compare("a tick with ten calls", contenders, { per: TICKS, unit: "tick", calls: 50 });
  bench.assertSame("their sum", { ours: machines.sense.get("n"), wanted: 0.5 + 0.25 * CALLS * TICKS * 50 * 20 });
  for (const kind of ["action", "sense"]) {
    bench.report(`one ${kind}, with its body`, (times[kind] - times["no call"]) / CALLS, "ns", { atMost: 25 });
  }

  if (!globalThis.gc) return;
  // V8 boxes a fraction that is passed to a function that it has not inlined.
  const senses = { "whole numbers": ticking(repeating("n = sense(2, 1)", functions)), fractions: contenders.sense };
  for (const [kind, run] of Object.entries(senses)) {
    for (let round = 0; round < 100; round++) run();
    globalThis.gc();
    const before = process.memoryUsage().heapUsed;
    run();
    const bytes = (process.memoryUsage().heapUsed - before) / (TICKS * CALLS);
    bench.report(`allocated by a sense of two ${kind}`, bytes, "bytes", { atMost: 1 });
  }
}

async function guarding(bench) {
  await init();
  const [ours, xstate, yuka, event] = [guard.ours(), guard.xstate(), guard.yuka(), { type: "tick" }];
  const contenders = {
    Stateyard() {
      for (let made = 0; made < TICKS; made++) {
        ours.advance();
        ours.brain.tick(DT);
      }
    },
    XState() {
      for (let made = 0; made < TICKS; made++) {
        xstate.advance();
        xstate.actor.send(event);
      }
    },
    Yuka() {
      for (let made = 0; made < TICKS; made++) {
        yuka.advance();
        yuka.brain.currentState.decide();
        yuka.brain.update();
      }
    },
  };
  const options = { per: TICKS, unit: "tick", calls: 20, targets: { XState: 10 } };
  await bench.compare("the guard through functions", contenders, options);
  bench.assertSame("what the guard did", { ours: ours.self, xstate: xstate.self, yuka: yuka.self });
  bench.report("shots", ours.self.shots, "in all", { atLeast: 100 });
}

export default { call, guard: guarding };
