import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { init as initCore } from "stateyard";
import { export_machine, init } from "stateyard/tools";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { findProgram } from "../../../scripts/shell.mjs";
import cases from "../../cases/semantics.json" with { type: "json" };
import { AWKWARD, observe, randomMachine, randomWalk, refusalOf, seeds } from "./machines.js";

const [mcs, mono] = [findProgram("mcs"), findProgram("mono")];
if (!mcs || !mono) console.warn("Skipped running the exported C#: Mono's mcs is not installed.");

const folder = mkdtempSync(path.join(tmpdir(), "stateyard-csharp-"));
beforeAll(() => Promise.all([init(), initCore()]));
afterAll(() => rmSync(folder, { recursive: true }));

const read = (file) => readFileSync(new URL(file, import.meta.url), "utf8");
const encode = (text) => Buffer.from(text).toString("base64");
const decode = (list) =>
  list
    .split(" ")
    .filter(Boolean)
    .map((text) => Buffer.from(text, "base64").toString());

/** Compiles the sources as C# 6, which every Unity in use accepts. A warning fails too. */
function compile(sources, ...options) {
  const files = sources.map((source, index) => {
    writeFileSync(path.join(folder, `${index}.cs`), source);
    return `${index}.cs`;
  });
  const flags = ["-langversion:6", "-warnaserror", "-codepage:utf8", "-out:out.exe", ...options];
  const { stdout, stderr, status } = spawnSync(mcs, [...flags, ...files], { cwd: folder, encoding: "utf8" });
  expect({ status, output: (stdout + stderr).slice(0, 2000) }).toEqual({ status: 0, output: "" });
}

const run = (input) => execFileSync(mono, ["out.exe"], { cwd: folder, input, encoding: "utf8", maxBuffer: 2 ** 30 });

function commands({ definition, steps }, index) {
  const names = [...Object.keys(definition.vars ?? {}), ...Object.keys(definition.params ?? {})];
  const look = ["look", Object.keys(definition.vars ?? {}).length];
  const ofStep = ({ send, payload = {}, tick, times = 1, set = {} }) => [
    ...Object.entries(set).map(([name, value]) => ["set", names.indexOf(name), +value]),
    ...(tick === undefined ? [] : Array(times).fill(["tick", tick])),
    ...(send === undefined
      ? []
      : [["send", encode(send), ...Object.entries(payload).flatMap(([key, value]) => [key, +value])]]),
    look,
  ];
  return [["create", `M${index}`], look, ...steps.flatMap(ofStep)].map((parts) => parts.join("\t") + "\n").join("");
}

function expectSameAsEngine(runs) {
  compile([
    ...runs.map(({ definition }, index) => `namespace M${index} {\n${export_machine(definition, "csharp")}}`),
    read("Driver.cs"),
  ]);
  const seen = runs.map(() => []);
  for (const line of run(runs.map(commands).join("")).trimEnd().split("\n")) {
    const [name, heard, leaves, vars, fired] = line.split("\t");
    const numbers = vars
      ?.split(" ")
      .filter(Boolean)
      .map((text) => Number(text) + 0);
    seen[name.slice(1)].push(
      heard === "throws"
        ? heard
        : { heard: decode(heard), leaves: decode(leaves), vars: numbers, fired: fired === "True" },
    );
  }
  runs.forEach(({ definition, steps, title }, index) => {
    // Hooks are heard without their names, which C# has changed.
    const unnamed = (step) => ({
      ...step,
      heard: step.heard.map((it) => it.replace(/^!.*/s, "!")),
      vars: step.vars.map((it) => it + 0),
    });
    const wanted = observe(definition, steps, { fired: true }).map((step) =>
      step === "throws" ? step : unnamed(step),
    );
    expect(seen[index], title).toEqual(wanted);
  });
}

describe.skipIf(!mcs || !mono)("compiled", () => {
  test("the semantics cases run as in the engine", () => {
    // A compiled class has no `update`, and its own words for bad arguments.
    const until = (steps) =>
      steps.findIndex((step) => step.update || (step.throws && !/loop|10,000|→/.test(step.throws)));
    const runs = cases.map(({ title, machine, steps }) => ({
      title,
      definition: machine,
      steps: until(steps) < 0 ? steps : steps.slice(0, until(steps)),
    }));
    expectSameAsEngine(runs.filter(({ steps }) => steps.length > 0));
  });

  test.each([false, true])("random machines run as in the engine (awkward names: %s)", (awkward) => {
    const runs = seeds(60).map((seed) => {
      const { definition, events } = randomMachine(seed, { awkward });
      return { title: `seed ${seed}`, definition, steps: randomWalk(seed, [...events, "hit.other", "unknown"]) };
    });
    expectSameAsEngine(runs);
  });

  test("any name gives a state, an event, a hook or a variable of its own", () => {
    const words = [
      "class",
      "Time",
      "Start",
      "e",
      "fired",
      "fields",
      "hook",
      "name",
      "i",
      "seed",
      "_now",
      "Math",
      "速度",
      "𠀀",
      "__x",
      "GuardMachine",
      "TickInOrder",
    ];
    const names = [...AWKWARD, ...words];
    const definition = {
      name: "guard",
      note: "*/ }\n#error harm\u2028#error harm",
      vars: Object.fromEntries(words.map((word) => [word, 1])),
      transitions: names.map((name, index) => ({
        from: name,
        on: name,
        to: names[(index + 1) % names.length],
        do: `emit(${JSON.stringify(name).replace("\\t", "\t")}, ${words.at(index % words.length)}: 1); ${words.at(index % words.length)} += 1`,
      })),
    };
    expectSameAsEngine([{ title: "names", definition, steps: names.map((send) => ({ send })) }]);
  });

  test("every example compiles, with an interface for its scene", () => {
    const scenes = readdirSync(new URL("../../../www/examples/", import.meta.url)).map((file) =>
      JSON.parse(read(`../../../www/examples/${file}`)),
    );
    const sources = scenes.flatMap((scene) =>
      Object.keys(scene.machines).map((machine) => export_machine(scene, "csharp", { machine })),
    );
    expect(sources.some((source) => source.includes("double Distance(object place);"))).toBe(true);
    compile(
      sources.map((source, index) => `namespace M${index} {\n${source}}`),
      "-target:library",
    );
  });

  test("the manual's MonoBehaviour drives the manual's machine", () => {
    const manual = read("../../../docs/formats.md").split("## C# for Unity")[1];
    const [definition, behaviour] = ["json", "csharp"].map(
      (kind) => new RegExp("```" + kind + "\n(.*?)```", "s").exec(manual)[1],
    );
    compile([export_machine(definition, "csharp"), behaviour, read("Unity.cs")]);
    expect(run("").trimEnd().split("\n")).toEqual([
      "Idle",
      "Chase",
      "Growl, volume 0.5",
      "Stunned",
      "Idle",
      "Chase",
      "Growl, volume 0.5",
      "z = 6",
    ]);
  });
});

test("a machine whose regions multiply past the limit is refused by name", () => {
  const regions = Array.from({ length: 24 }, (_, index) => ({ name: `R${index}`, states: [`A${index}`, `B${index}`] }));
  const transitions = regions.map((_, index) => ({ from: `A${index}`, on: `e${index}`, to: `B${index}` }));
  const [refusal] = refusalOf(() =>
    export_machine({ states: [{ name: "P", type: "parallel", states: regions }], transitions }, "csharp"),
  );
  expect(refusal).toMatchObject({
    code: "limit",
    message: expect.stringContaining("each combination of active states"),
  });
});
