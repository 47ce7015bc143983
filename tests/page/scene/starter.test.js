import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import * as tools from "stateyard/tools";
import { beforeAll, expect, test } from "vitest";
import { starterCode } from "../../../www/src/playground/exchange/starter.ts";

beforeAll(() => tools.init());

/** Runs the module in Node, where "stateyard" is the built package, and then gives what `result` comes to. */
function run(code, result) {
  const input = `${code}\nconsole.log(JSON.stringify(${result}));`;
  const output = execFileSync(process.execPath, ["--input-type=module"], { input, encoding: "utf8" });
  return JSON.parse(output.trim().split("\n").at(-1));
}

const sceneOf = (machine, ...groups) => ({
  format: 1,
  machines: { m: machine },
  groups: groups.map((group, at) => ({ name: `g${at}`, machine: "m", ...group })),
});

const EXAMPLES = readdirSync("www/examples").flatMap((file) => {
  const scene = JSON.parse(readFileSync(`www/examples/${file}`, "utf8"));
  return Object.keys(scene.machines).map((machine) => [file, machine, scene]);
});

test.each(EXAMPLES)("the starter code of %s, %s runs for ten seconds and takes its events", (_, machine, scene) => {
  const code = starterCode(tools, scene, machine).replaceAll("// brain.send(", "brain.send(");
  const [rows, state, names] = run(
    `${code}\nfor (let frame = 0; frame < 600; frame++) brain.tick(1 / 60);`,
    "[brain.definition.transitions, brain.state, brain.state_names]",
  );
  expect(rows ?? []).toEqual(scene.machines[machine].transitions ?? []);
  expect(names).toContain(state);
});

test("the machine leaves with the params and variables of the chosen group", () => {
  const machine = {
    vars: { hp: 1, mood: "calm", home: { type: "place" } },
    params: { speed: { value: 2, min: 0, max: 9 } },
    states: ["Idle"],
  };
  const scene = sceneOf(machine, { vars: { hp: 3 } }, { vars: { mood: "cross", home: [4, 5] }, params: { speed: 7 } });
  const values = (group) =>
    run(starterCode(tools, scene, "m", group), '["hp", "mood", "home", "speed"].map((name) => brain.get(name))');
  expect(values()).toEqual([3, "calm", null, 2]);
  expect(values("g1")).toEqual([1, "cross", { x: 4, y: 5 }, 7]);
});

test("each function that is used has a stub that returns its type, and no other has", () => {
  const types = ["number", "boolean", "text", "agent", "place"];
  const functions = Object.fromEntries(types.map((type) => [`get_${type}`, { returns: type }]));
  const machine = {
    vars: { a: 1, b: true, c: "?" },
    functions: { ...functions, unused: {} },
    enter: "a = get_number(); b = get_boolean(); c = get_text(); target = get_agent(); goal = get_place(); say('Hi')",
    states: ["Idle"],
  };
  const code = starterCode(tools, sceneOf(machine, {}), "m");
  expect(run(code, '[Object.keys(functions).sort(), ["a", "b", "c", "goal"].map((name) => brain.get(name))]')).toEqual([
    [...Object.keys(functions), "say"].sort(),
    [0, false, "", { x: 0, y: 0 }],
  ]);
});

test("the user's text stays text, and names that JavaScript keeps for itself do no harm", () => {
  const text = '*/ `${process.exit(3)}` \\ "\n process.exit(4) \u2028process.exit(5) </script><!--';
  const machine = {
    note: text,
    vars: { line: text, ["__proto__"]: 4 },
    functions: {
      delete: { args: { class: "number", self_: "number", 이름: "text" }, note: text },
      감지: { returns: "number", note: text },
    },
    transitions: [
      { from: "A", on: '</script>"', do: "delete(__proto__, 감지(), line); emit('</script>\"')", note: text },
    ],
  };
  const code = starterCode(tools, sceneOf(machine, {}), "m");
  expect(code).not.toMatch(/<\/script|<!--|\u2028/);
  const result = `[definition, brain.send('</script>"'), brain.get("line"), brain.get("__proto__")]`;
  const [definition, ...rest] = run(code, result);
  expect(JSON.stringify(definition.vars)).toBe(JSON.stringify(machine.vars));
  expect([definition.note, ...rest]).toEqual([text, true, text, 4]);
});
