// `stateyard types`: programs are compiled against what it writes.
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import path from "node:path";
import { afterAll, expect, test } from "vitest";
import { inRoot, root } from "../../../scripts/shell.mjs";
import { Cli } from "../cli/cli.js";
import { compile, SAME } from "./compile.js";

const cli = new Cli();
afterAll(() => cli.remove());
const inFolder = (name) => path.join(cli.folder, name);
cli.write("package.json", { type: "module" });
mkdirSync(inFolder("node_modules"));
symlinkSync(root, inFolder("node_modules/stateyard"), "junction");

/** Writes a machine and its types, and returns the errors of a program that has them as `json` and `Table`. */
function errorsOf(name, machine, program) {
  cli.write(`${name}.json`, machine);
  expect(cli.run(["types", `${name}.json`, "--out", `${name}.types.ts`])).toEqual({
    status: 0,
    stdout: "",
    stderr: "",
  });
  const imports = `
    import { create_crowd, create_machine, type Functions, type Machine, type Place } from "stateyard";
    import json from "./${name}.json" with { type: "json" };
    import type Table from "./${name}.types.js";`;
  return compile([inFolder(cli.write(`${name}.ts`, imports + program))], { skipLibCheck: true }).errors;
}

test("right programs compile, and wrong ones do not", () => {
  const knight = {
    vars: { hp: 100, mood: "calm", foe: { type: "agent" } },
    params: { speed: { value: 2, min: 0, max: 9 } },
    events: { hit: { source: "agent" } },
    functions: {
      throw_at: { args: { item: "text", at: "place", class: "number" }, returns: "boolean" },
      unused: {},
    },
    states: ["Idle", { name: "Stunned", enter: "emit('dazed', seconds: event.seconds * 2, mood: mood)" }],
    transitions: [
      { from: "*", on: "hit", do: "hp -= event.damage; foe = event.source" },
      { from: "Idle", on: "stun", to: "Stunned" },
      { from: "Stunned", after: 1, do: "emit('dazed', cause: 1); emit('dazed', cause: 'a fall')" },
      { from: "Idle", on: "key.*", when: "throw_at('axe', foe, event.code)", do: "move_to(foe, speed)" },
    ],
  };
  const program = `
    const functions = { throw_at: () => true, move_to() {} };
    const machine = create_machine(json as Table, {
      self: { x: 0, y: 0 },
      functions: {
        throw_at: (self, item, at, kind) => item.length + at.x + kind > self.x,
        move_to: (self, place, speed) => (self.x = place.x * speed),
      },
    });
    machine.state satisfies "Idle" | "Stunned";
    machine.send("stun", { seconds: 1 });
    machine.send("hit", { damage: 1, source: {} });
    machine.send("key.up", { code: 1 });
    machine.set("speed", machine.get("hp"));
    machine.subscribe((notice) => notice.type === "emit" && notice.data.seconds + notice.data.mood.length);
    create_crowd(json as Table, 2, { functions }).read("hp");
    export const loose: Machine = machine;
    const owned = create_machine(json as Table<Date>, { functions });
    owned.get("foe") satisfies Date | null;
    ${[
      `machine.send("stunn")`,
      `machine.send("hit", { damge: 1 })`,
      `machine.send("key.up", { code: "up" })`,
      `machine.is("Stuned")`,
      `machine.set("mood", 1)`,
      `machine.bind({ Idel: {} })`,
      `machine.subscribe((notice) => notice.type === "emit" && notice.name === "dazd")`,
      `machine.subscribe((notice) => notice.type === "emit" && notice.data.secs)`,
      `owned.set("foe", "a name")`,
      `create_machine(json as Table, { functions: { throw_at: () => true } })`,
      `create_machine(json as Table, { functions: { ...functions, throw_at: () => "yes" } })`,
      `create_machine(json as Table, { functions: { ...functions, throw_at: (_, item: Place) => true } })`,
    ]
      .map((line) => `// @ts-expect-error\n${line};`)
      .join("\n")}`;
  expect(errorsOf("knight", knight, program)).toBe("");
});

test("any name is written as text", () => {
  const names = ['"; export const x = 1; //', "*/ ${x} `\\", "a\u2028b\u202e\u009b", "졸림 😴", "__proto__", "1"];
  const machine = {
    name: "*/ oops",
    vars: { 距离: 1 },
    transitions: names.map((name) => ({
      from: name,
      on: name.replace("*", ""),
      do: "emit('</script>\\n', máu: 距离)",
    })),
  };
  const program = `${SAME}
    const machine = create_machine(json as Table);
    true satisfies Same<typeof machine.state, ${names.map((name) => JSON.stringify(name)).join(" | ")}>;
    ${machine.transitions.map(({ on }) => `machine.send(${JSON.stringify(on)});`).join("\n")}
    machine.subscribe((notice) => notice.type === "emit" && notice.name === "</script>\\n" && notice.data.máu + 1);
    machine.get("距离") satisfies number;`;
  expect(errorsOf("awkward", machine, program)).toBe("");
  expect(readFileSync(inFolder("awkward.types.ts"), "utf8").replaceAll("\n", "")).not.toMatch(/[\p{C}\p{Zl}]/u);
});

test("a literal's built-ins have the signatures that the compiler gives them", () => {
  const page = readFileSync(inRoot("docs/built-ins.md"), "utf8");
  const tick = `
    target = player; target = nearest('a', 1); goal = pointer; goal = point(1, 2); goal = random_point(1);
    goal = random_waypoint('a'); goal = next_waypoint('a');
    if sees(goal) and reachable(goal) and count('a', 1) > 0 { light(true); color('#f80'); say('a') }
    move_to(goal, 1); move_from(goal, 1); move_forward(1); face(goal); send_to(target, 'a');
    shoot(goal, 1, 1); spawn('a'); despawn(1)`;
  const documented = [...page.matchAll(/^\| `(\w+)\(/gm)].map(([, name]) => name);
  expect(documented.filter((name) => !tick.includes(`${name}(`)).sort()).toEqual(["alive", "distance"]);
  const program = `
    type Literal = Required<Functions<{ states: ["A"] }>>;
    declare const [literal, written]: [Literal, Required<Functions<Table>>];
    literal satisfies typeof written;
    written satisfies typeof literal;`;
  expect(errorsOf("all", { states: [{ name: "A", tick }] }, program)).toBe("");
});

test("the sample game's types are those of the guard as it is now", () => {
  const { stdout } = cli.run(["types", inRoot("www/examples/guard.json"), "--machine", "guard"]);
  expect(stdout).toBe(readFileSync(inRoot("www/sample/guard.types.ts"), "utf8"));
});

test("a mistake is reported, and nothing is written", () => {
  const wrong = cli.write("wrong.json", { states: ["Idle"], transitions: [{ from: "Idle", to: "Idel" }] });
  const kept = cli.write("kept.ts", "kept");
  expect(cli.run(["types", wrong, "-o", kept])).toMatchObject({ status: 1, stderr: expect.stringContaining("Idel") });
  expect(readFileSync(inFolder(kept), "utf8")).toBe("kept");
  expect(cli.run(["types", wrong, "-o", wrong])).toMatchObject({ status: 2, stderr: expect.stringContaining(".ts") });
  const unknown = cli.run(["types", inRoot("www/examples/guard.json"), "--machine", "gaurd"]);
  expect(unknown).toMatchObject({ status: 1, stdout: "", stderr: expect.stringContaining("gaurd") });
});
