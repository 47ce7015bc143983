import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { setImmediate as nextTurn } from "node:timers/promises";
import { create_world, init, type World, type WorldNotice } from "../world/slim.ts";
import { numberOf, oneFile, parse, printable, UsageError, type Command } from "./command.ts";
import { inPackage, withInput } from "./input.ts";
import { Progress } from "./progress.ts";

const STEPS_PER_SECOND = 60;
/** How long the world is stepped before output is flushed and progress shown. */
const BATCH_MS = 50;
const SEEDS = { least: Number.MIN_SAFE_INTEGER, most: Number.MAX_SAFE_INTEGER };

interface Send {
  step: number;
  event: string;
}

export const run: Command = {
  summary: "Run a scene or machine with no page",
  help: `Usage: stateyard run <file> [options]

Runs in steps of 1/60 s, then prints how many agents are in each state, and the world's hash.

  --seconds <n>        Simulated time. Default: 10
  --seed <n>           Default: the scene's own
  --count <group>=<n>  In place of the group's count. May be repeated
  --send <event>@<n>   Send an event to everyone after n seconds. May be repeated
  --trace              Also print each transition and emit as it happens
  --agent <id>         Trace only this agent
  --json               Print JSON: one line for each entry of the trace, then one for the result`,

  async run(args) {
    const { values, positionals } = parse(args, {
      seconds: { type: "string", default: "10" },
      seed: { type: "string" },
      count: { type: "string", multiple: true, default: [] },
      send: { type: "string", multiple: true, default: [] },
      trace: { type: "boolean" },
      agent: { type: "string" },
      json: { type: "boolean" },
    });
    const file = oneFile(positionals);
    const steps = stepsOf("--seconds", values.seconds);
    const seed = values.seed === undefined ? undefined : numberOf("--seed", values.seed, SEEDS);
    const agent = values.agent === undefined ? undefined : numberOf("--agent", values.agent);
    const counts = Object.fromEntries(values.count.map(countOf));
    const sends = values.send.map((text) => sendOf(text, steps)).sort((a, b) => a.step - b.step);

    const trace: string[] = [];
    let isTraced = false;
    function record(notice: WorldNotice): void {
      if (notice.type !== "transition" && notice.type !== "emit") return;
      if (agent !== undefined && notice.agent !== agent) return;
      isTraced = true;
      const time = notice.step / STEPS_PER_SECOND;
      trace.push(values.json ? JSON.stringify({ time, ...notice }) : printable(describe(notice, time)));
    }
    const listener = values.trace || agent !== undefined ? record : undefined;

    await init(await readFile(inPackage("world.wasm")));
    const world = await withInput(file, undefined, (json) => create_world(json, { seed, counts, listener }));
    await simulate(world, steps, sends, trace);
    if (agent !== undefined && !isTraced && !world.has(agent)) console.error(`note: there is no agent ${agent}.`);
    const result = { time: world.time, steps: world.steps, hash: world.hash(), counts: world.counts() };
    console.log(values.json ? JSON.stringify(result) : summarise(world));
  },
};

async function simulate(world: World, steps: number, sends: Send[], trace: string[]): Promise<void> {
  const progress = new Progress(steps / STEPS_PER_SECOND);
  async function flush(): Promise<void> {
    progress.clear();
    const isFlowing = trace.length === 0 || process.stdout.write(`${trace.splice(0).join("\n")}\n`);
    await (isFlowing ? nextTurn() : once(process.stdout, "drain"));
  }

  do {
    const deadline = performance.now() + BATCH_MS;
    try {
      do {
        while (sends[0]?.step === world.steps) deliver(world, sends.shift()!.event);
      } while (world.steps < steps && world.step() && performance.now() < deadline);
    } finally {
      // What led up to a failure is the part of a trace that is most wanted.
      await flush();
    }
    progress.show(world.time);
  } while (world.steps < steps || sends.length > 0);
  progress.clear();
}

function deliver(world: World, event: string): void {
  if (!world.send(null, event)) console.error(`note: no row took "${event}" at ${rounded(world.time)} s.`);
}

const rounded = (seconds: number): number => Number(seconds.toFixed(3));

function stepsOf(option: string, seconds: string): number {
  return Math.round(numberOf(option, seconds, { whole: false, most: 10_000_000 }) * STEPS_PER_SECOND);
}

function countOf(text: string): [string, number] {
  const [, group, count] = /^(.+)=(.*)$/.exec(text) ?? [];
  if (!group) throw new UsageError(`--count takes a group and a number, like guards=100, not "${text}".`);
  return [group, numberOf("--count", count!)];
}

function sendOf(text: string, steps: number): Send {
  const [, event = text, seconds = "0"] = /^(.+)@(.*)$/.exec(text) ?? [];
  const step = stepsOf("the time in --send", seconds);
  if (step > steps) throw new UsageError(`--send ${text} comes after the run has ended. Raise --seconds.`);
  return { step, event };
}

function describe(notice: WorldNotice & { type: "transition" | "emit" }, time: number): string {
  const who = `${time.toFixed(3).padStart(9)}  ${notice.group} #${notice.agent}`;
  if (notice.type === "emit") {
    return `${who}  emits ${notice.name}${Object.keys(notice.data).length > 0 ? ` ${JSON.stringify(notice.data)}` : ""}`;
  }
  const { row, from, to, event } = notice;
  return `${who}  row ${row + 1}: ${from ?? "*"} ${to === null ? "stays" : `→ ${to}`}${event === null ? "" : ` on ${event}`}`;
}

function summarise(world: World): string {
  const groups = Object.entries(world.counts()).flatMap(([group, states]) => [
    group,
    ...Object.entries(states).map(([state, count]) => `${String(count).padStart(9)}  ${state}`),
  ]);
  const heading = `After ${rounded(world.time)} s (${world.steps} steps), hash ${world.hash()}`;
  return [heading, ...groups].map(printable).join("\n");
}
