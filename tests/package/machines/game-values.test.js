import { execFileSync } from "node:child_process";
import { create_crowd, create_machine, init } from "stateyard";
import { describe, expect, test } from "vitest";
import { refusal } from "./support.js";

await init();

const keeper = {
  name: "keeper",
  events: { meet: { who: "agent", at: "place", word: "text" } },
  vars: { mood: "calm", foe: { type: "agent" }, home: { type: "place" }, hp: 1 },
  states: ["A"],
  transitions: [
    { from: "A", on: "meet", do: "foe = event.who; home = event.at; mood = event.word" },
    { from: "A", on: "tell", do: "emit('told', who: foe, at: home, word: mood, hp: hp)" },
    { from: "A", on: "later", do: "send('meet', 1, who: foe, at: home, word: mood)" },
    { from: "A", on: "ask", when: "foe == self or mood == 'café'" },
  ],
};
const all = (machine) => ["foe", "home", "mood"].map((name) => machine.get(name));
const orc = { id: "orc", x: 1, y: 2 };
const ids = { id_of: (agent) => agent.id, agent_of: (id) => ({ orc })[id] };
const through_json = (data) => JSON.parse(JSON.stringify(data));

test("texts, agents and places go through `vars`, `set`, payloads and emits", () => {
  const machine = create_machine(keeper);
  expect(all(machine)).toEqual([null, null, "calm"]);
  machine.send("meet", { who: orc, at: orc, word: "졸림", unread: Symbol() });
  expect(all(machine)).toEqual([orc, { x: 1, y: 2 }, "졸림"]);
  expect(machine.get("foe")).toBe(orc);

  const told = [];
  machine.subscribe((notice) => notice.type === "emit" && told.push(notice.data));
  machine.send("tell");
  machine.set("home", null);
  machine.send("meet");
  machine.send("tell");
  expect(told).toEqual([
    { who: orc, at: { x: 1, y: 2 }, word: "졸림", hp: 1 },
    { who: null, at: null, word: "", hp: 1 },
  ]);

  const crowd = create_crowd(keeper, 2, { vars: { foe: 0, home: orc, mood: "cross", hp: 5 } });
  crowd.set(crowd.add({ vars: { foe: "bat" } }), "home", { x: 7, y: 8 });
  const of = (id) => all({ get: (name) => crowd.get(id, name) });
  expect([of(1), of(2), crowd.get(1, "hp")]).toEqual([
    [0, { x: 1, y: 2 }, "cross"],
    ["bat", { x: 7, y: 8 }, "calm"],
    5,
  ]);
});

test("text is compared however its accents are written, and an agent by identity", () => {
  const machine = create_machine(keeper, { self: orc });
  const asks = (name, value) => (machine.set(name, value), machine.send("ask"));
  expect([asks("foe", orc), asks("foe", { ...orc }), asks("mood", "cafe\u0301")]).toEqual([true, false, true]);
});

test("explanations and details hold the game's own values", () => {
  const machine = create_machine(keeper, { vars: { foe: orc, mood: "odd" } });
  const { parts } = machine.explain("ask")[3].guard;
  expect(parts[0].left.value).toBe(orc);
  expect(parts[1].left.value).toBe("odd");
  const payloads = [];
  machine.subscribe((notice) => payloads.push(notice.payload), { detail: true });
  machine.send("meet", { who: orc, at: orc, word: "hi" });
  expect(payloads).toEqual([{ who: orc, at: { x: 1, y: 2 }, word: "hi" }]);
});

test.each([
  [(m) => m.set("mood", 5), 'the value for "mood" is 5. Pass text.'],
  [(m) => m.set("home", [1, 2]), "a finite x and y"],
  [(m) => m.set("hp", "5"), "Pass a number."],
  [(m) => m.send("meet", { who: orc, word: null }), 'the field "word" is null'],
  [() => create_machine(keeper, { vars: { foe: orc, home: 5 } }), 'the value for "home" is 5'],
  [() => create_crowd(keeper, 1).read("mood"), "Use `get` or `set`."],
])("a value of the wrong type is refused, and changes nothing: %#", (call, message) => {
  const machine = create_machine(keeper);
  expect(refusal(() => call(machine)).message).toContain(message);
  machine.send("meet");
  expect(all(machine)).toEqual([null, null, ""]);
});

test("an update keeps them, follows renames, and starts again one whose type has changed", () => {
  const machine = create_machine(keeper, { vars: { foe: orc, home: orc } });
  const vars = { feeling: "", enemy: { type: "agent" }, den: { type: "place" }, hp: "many" };
  machine.update({ vars, states: ["A"] }, { renames: { vars: { mood: "feeling", foe: "enemy", home: "den" } } });
  expect(Object.keys(vars).map((name) => machine.get(name))).toEqual(["calm", orc, { x: 1, y: 2 }, "many"]);
});

describe("a snapshot", () => {
  test("holds them, in delayed sends too", () => {
    const machine = create_machine(keeper, { functions: ids, vars: { foe: orc, home: orc, mood: "sent" } });
    machine.send("later");
    machine.set("home", null);
    machine.send("meet", { word: "kept" });
    const resumed = create_machine(keeper, { functions: ids, snapshot: through_json(machine.snapshot()) });
    expect(all(resumed)).toEqual([null, null, "kept"]);
    resumed.tick(1);
    expect(all(resumed)).toEqual([orc, { x: 1, y: 2 }, "sent"]);
  });

  test("says when it needs the game's ids", () => {
    const saving = (functions, foe = orc) => create_machine(keeper, { functions, vars: { foe } }).snapshot();
    expect(refusal(() => saving({})).message).toContain("`id_of(agent)`");
    expect(refusal(() => saving({ id_of: () => undefined })).message).toContain("`id_of` returned is undefined");
    expect(refusal(() => create_machine(keeper, { snapshot: saving(ids) })).message).toContain("`agent_of(id)`");
    for (const agents of [{ "-1": "orc" }, { 1: null }, 5]) {
      const snapshot = { ...saving(ids), agents };
      expect(refusal(() => create_machine(keeper, { snapshot, functions: ids })).message).toContain("damaged");
    }
    expect(create_machine(keeper, { snapshot: saving({}, 7) }).get("foe")).toBe(7);
  });

  test("gives nobody for an agent that the game no longer has", () => {
    const snapshot = create_machine(keeper, { functions: ids, vars: { foe: { id: "gone" } } }).snapshot();
    const resumed = create_machine(keeper, { self: orc, functions: ids, snapshot });
    expect([resumed.get("foe"), resumed.send("ask")]).toEqual([null, false]);
    resumed.update({ ...keeper, transitions: [{ from: "A", on: "ask", when: "alive(foe)" }] });
    expect(resumed.send("ask")).toBe(false);
    resumed.set("foe", orc);
    expect(resumed.send("ask")).toBe(true);
  });
});

/** Runs a script in a process of its own, in which `wasm` is the engine's memory and `gc` works. */
function apart(script) {
  const source = `
    import { create_crowd, create_machine, init } from "stateyard";
    const { instantiate } = WebAssembly;
    let wasm;
    WebAssembly.instantiate = async (...given) => {
      const made = await instantiate(...given);
      wasm = (made.instance ?? made).exports.memory;
      return made;
    };
    await init();
    const keeper = ${JSON.stringify(keeper)};
    const used = () => (gc(), wasm.buffer.byteLength + process.memoryUsage().heapUsed);
    console.log(JSON.stringify(await (async () => { ${script} })()));`;
  return JSON.parse(execFileSync(process.execPath, ["--expose-gc", "--input-type=module", "-e", source]));
}

test("the game's objects are let go when nothing names them", () => {
  const held = apart(`
    const crowd = create_crowd(keeper, 4);
    const refs = [0, 1, 2, 3].map((id) => (crowd.set(id, "foe", {}), new WeakRef(crowd.get(id, "foe"))));
    refs.push(new WeakRef((() => { const self = {}; crowd.remove(crowd.add({ self })); return self; })()));
    crowd.send(1, "later");
    crowd.set(1, "foe", null);
    crowd.send(2, "meet");
    crowd.remove(3);
    await new Promise((resolve) => setTimeout(resolve));
    gc();
    return [...refs.map((ref) => ref.deref() !== undefined), crowd.count];`);
  expect(held).toEqual([true, true, false, false, false, 3]);
});

test("memory is flat over a million different texts and agents, and those in use stay right", () => {
  const [growth, wrong, waiting] = apart(`
    const machine = create_machine(keeper, { vars: { mood: "waiting", foe: { name: "first" } } });
    machine.send("later");
    let [start, wrong] = [0, 0];
    for (let at = 0; at < 1e6; at++) {
      if (at === 1e4) start = used();
      const [word, who] = ["text " + at, {}];
      if (at % 2) machine.send("meet", { word, who });
      else machine.set("mood", word), machine.set("foe", who);
      if (machine.get("mood") !== word || machine.get("foe") !== who) wrong++;
    }
    const growth = used() - start;
    machine.tick(1);
    return [growth, wrong, [machine.get("mood"), machine.get("foe").name]];`);
  expect(growth).toBeLessThan(1e6);
  expect([wrong, waiting]).toEqual([0, ["waiting", "first"]]);
});

test("texts that a sense makes up in the middle of a step reach their variables and emits", () => {
  const table = {
    functions: { word: { returns: "text" } },
    vars: { kept: "" },
    states: [{ name: "A", tick: "kept = word(); emit('said', text: word())" }],
  };
  let made = 0;
  const said = [];
  const crowd = create_crowd(table, 5000, { functions: { word: () => `word ${made++}` } });
  crowd.subscribe(({ data }) => said.push(data.text));
  crowd.tick(1);
  expect(
    said.filter((text, id) => text !== `word ${2 * id + 1}` || crowd.get(id, "kept") !== `word ${2 * id}`),
  ).toEqual([]);
  expect(said).toHaveLength(5000);
});
