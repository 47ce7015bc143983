import { readdirSync, readFileSync } from "node:fs";
import { check, completions, init, locate, rename, report, StateyardError, tokens, uses } from "stateyard/tools";
import { beforeAll, describe, expect, test } from "vitest";

beforeAll(() => init());

const machine = {
  vars: { hp: 100, gap: 50 },
  params: { reach: { value: 20, note: "How far it can strike." } },
  initial: "Patrol",
  states: ["Patrol", { name: "Fight", tick: "gap -= dt // gap", states: ["Swing", { name: "Won", type: "final" }] }],
  transitions: [
    { from: "*", on: ["hit", "fall"], do: "hp -= event.hp; emit('hit', hp: hp > 0 ? hp : 0)" },
    { from: "Patrol", when: "gap < reach and not in('Fight')", to: "Fight", do: `send("hit", 1, hp: 2)` },
    { from: "Swing", after: "reach / 10", to: "Won" },
    { from: ["Fight"], on: "done.state.Fight", to: "Patrol" },
  ],
};

const scene = {
  format: 1,
  arena: { waypoints: { round: [[10, 10]] } },
  pointer: { route: "round" },
  machines: {
    wolf: {
      vars: { hp: 9, rage: 0 },
      params: { sight: 30 },
      states: [{ name: "Roam", tick: "move_to(random_waypoint('round'), 5); target = nearest('sheep', sight)" }],
      transitions: [{ from: "Roam", when: "target.hp > self.rage", do: "send_to('sheep', 'bite', within: 3)" }],
    },
    sheep: { vars: { hp: 3, rage: 0 }, transitions: [{ from: "Roam", on: "bite", do: "hp -= 1; rage += 1" }] },
  },
  groups: [
    { name: "wolves", machine: "wolf", params: { sight: 40 }, rings: ["sight"], bars: { rage: 5 } },
    { name: "sheep", machine: "sheep", vars: { rage: 1 } },
  ],
  controls: [{ label: "Bite", send: "bite", to: "sheep" }],
  layout: { wolf: { Roam: [0, 0] }, sheep: { Roam: [0, 0] } },
};

/** The text at each path where two documents differ; a renamed key shows under its new name. */
function changes(before, after, path = "") {
  if (before === after) return {};
  if (typeof before !== "object" || typeof after !== "object") return { [path]: after };
  return Object.assign({}, ...Object.keys(after).map((key) => changes(before[key], after[key], `${path}/${key}`)));
}

describe("check", () => {
  test("finds nothing in sound documents, as objects or as text", () => {
    expect([check(machine), check(JSON.stringify(machine)), check(scene)]).toEqual([[], [], []]);
  });

  test("finds nothing in the examples, but for the flicker that the guard teaches", () => {
    const files = readdirSync("www/examples").filter((file) => file.endsWith(".json"));
    const found = files.flatMap((file) =>
      check(readFileSync(`www/examples/${file}`, "utf8")).map(({ code, path }) => `${file} ${code} ${path}`),
    );
    expect(found).toEqual(["guard.json flicker machines.guard.transitions[2].when"]);
  });

  test("returns bad input as diagnostics", () => {
    const cyclic = {};
    cyclic.states = [cyclic];
    const inputs = [
      "{",
      null,
      cyclic,
      { states: ["A"], transitions: [{ from: "B" }] },
      { ...scene, groups: [{ name: "x", machine: "wolff" }] },
    ];
    expect(inputs.map((input) => check(input)[0].severity)).toEqual(inputs.map(() => "error"));
  });

  test("finds flicker with the params that a group has", () => {
    const guard = JSON.parse(readFileSync("www/examples/guard.json", "utf8"));
    const found = () => check(guard).map(({ code, path }) => `${code} ${path}`);
    expect(found()).toEqual(["flicker machines.guard.transitions[2].when"]);
    guard.groups[0].params = { lose: 35 };
    expect(found()).toEqual([]);
    guard.groups.push({ name: "more", machine: "guard" });
    expect(found()).toHaveLength(1);
  });
});

describe("rename", () => {
  test("a variable, but not fields, labels or comments of that name", () => {
    expect(changes(machine, rename(machine, { kind: "var", from: "hp", to: "生命" }))).toEqual({
      "/vars/生命": 100,
      "/transitions/0/do": "生命 -= event.hp; emit('hit', hp: 生命 > 0 ? 生命 : 0)",
    });
    const renamed = rename(machine, { kind: "var", from: "gap", to: "d" });
    expect(renamed.states[1].tick).toBe("d -= dt // gap");
    expect(renamed.transitions[0]).toBe(machine.transitions[0]);
    expect(Object.keys(rename(machine, { kind: "var", from: "hp", to: "z" }).vars)).toEqual(["z", "gap"]);
  });

  test("a state, to a name that needs escaping", () => {
    const to = `It's "on" \\`;
    const renamed = rename(machine, { kind: "state", from: "Fight", to });
    expect(changes(machine, renamed)).toEqual({
      "/states/1/name": to,
      "/transitions/1/when": `gap < reach and not in('It\\'s "on" \\\\')`,
      "/transitions/1/to": to,
      "/transitions/3/from/0": to,
      "/transitions/3/on": `done.state.${to}`,
    });
    expect(check(renamed)).toEqual([]);
    expect(rename(renamed, { kind: "state", from: to, to: "Fight" })).toEqual(machine);
  });

  test("an event, but not what is emitted", () => {
    expect(changes(machine, rename(machine, { kind: "event", from: "hit", to: "ouch" }))).toEqual({
      "/transitions/0/on/0": "ouch",
      "/transitions/1/do": `send("ouch", 1, hp: 2)`,
    });
  });

  test("in a broken document, and whichever way a name is composed", () => {
    const broken = {
      vars: { máu: 1 },
      states: 5,
      transitions: [null, { when: `${"máu".normalize("NFD")} > ( and`, oops: 1 }],
    };
    expect(rename(broken, { kind: "var", from: "máu", to: "hp" })).toEqual({
      vars: { hp: 1 },
      states: 5,
      transitions: [null, { when: "hp > ( and", oops: 1 }],
    });
  });

  test.each([
    ["var", "rage", ["/groups/0/bars/new", "/machines/wolf/transitions/0/when", "/machines/wolf/vars/new"]],
    [
      "var",
      "sight",
      ["/groups/0/params/new", "/groups/0/rings/0", "/machines/wolf/params/new", "/machines/wolf/states/0/tick"],
    ],
    [
      "var",
      "hp",
      [
        "/machines/sheep/transitions/0/do",
        "/machines/sheep/vars/new",
        "/machines/wolf/transitions/0/when",
        "/machines/wolf/vars/new",
      ],
    ],
    ["state", "Roam", ["/layout/wolf/new", "/machines/wolf/states/0/name", "/machines/wolf/transitions/0/from"]],
    ["event", "bite", ["/controls/0/send", "/machines/sheep/transitions/0/on", "/machines/wolf/transitions/0/do"]],
    [
      "group",
      "sheep",
      ["/controls/0/to", "/groups/1/name", "/machines/wolf/states/0/tick", "/machines/wolf/transitions/0/do"],
    ],
    ["machine", "wolf", ["/groups/0/machine", "/layout/new", "/machines/new"]],
    ["route", "round", ["/arena/waypoints/new", "/machines/wolf/states/0/tick", "/pointer/route"]],
  ])("in a scene, the %s %s", (kind, from, paths) => {
    const renamed = rename(scene, { kind, machine: "wolf", from, to: "new" });
    expect(Object.keys(changes(scene, renamed)).sort()).toEqual(paths);
    expect(check(renamed)).toEqual([]);
  });

  test.each([
    ["state", "Swing", "Patrol", "duplicate"],
    ["state", "Swing", "*", "reserved"],
    ["state", "Swing", " ", "bad-name"],
    ["event", "hit", "fall", "duplicate"],
    ["var", "hp", "reach", "duplicate"],
    ["var", "hp", "two words", "bad-name"],
    ["var", "hp", "time", "reserved"],
    ["thing", "hp", "x", "unknown-choice"],
  ])("refuses the %s %s as %j", (kind, from, to, code) => {
    const refusal = expect.objectContaining({
      constructor: StateyardError,
      diagnostics: [expect.objectContaining({ code })],
    });
    expect(() => rename(machine, { kind, from, to })).toThrow(refusal);
  });
});

test("uses lists each place with its role", () => {
  const found = uses(machine, { kind: "state", name: "Fight" });
  expect(found.map(({ path, role, row, span }) => [path, role, row, span])).toEqual([
    ["states[1].name", "declares", null, null],
    ["transitions[1].when", "refers", 1, [24, 29]],
    ["transitions[1].to", "refers", 1, null],
    ["transitions[3].from[0]", "refers", 3, null],
    ["transitions[3].on", "refers", 3, null],
  ]);
  expect(found[3].keys).toEqual(["transitions", 3, "from", 0]);
});

test("tokens count as JavaScript does, in broken text too", () => {
  const text = "𠮷 >= 1.5 and in('😀', a: b.c) ； 'open";
  expect(
    tokens(text)
      .map(({ kind, span }) => `${kind} ${text.slice(...span)}`)
      .join(" | "),
  ).toBe(
    "name 𠮷 | operator >= | number 1.5 | keyword and | function in | punctuation ( | string '😀' | punctuation , | " +
      "field a | punctuation : | name b | punctuation . | field c | punctuation ) | invalid ； | string 'open",
  );
});

describe("completions", () => {
  /** `|` marks the cursor. */
  function at(source, key, marked) {
    const text = marked.replace("|", "");
    const found = completions(source, ["transitions", 0, key], text, marked.indexOf("|"));
    return { ...found, word: text.slice(...found.span), labels: found.items.map(({ label }) => label) };
  }
  const bare = { document: machine };
  const wolf = { document: scene, machine: "wolf" };

  test("offer values in a guard and actions at the start of a statement", () => {
    const guard = at(bare, "when", "1 < re|ach");
    expect([guard.word, guard.labels.slice(0, 3)]).toEqual(["reach", ["hp", "gap", "reach"]]);
    expect(guard.items[2].help).toBe("How far it can strike.");
    expect(guard.items.find(({ label }) => label === "in")).toMatchObject({ insert: "in('')", cursor: 4 });
    expect(guard.labels.filter((label) => ["raise", "move_to", "distance"].includes(label))).toEqual(["distance"]);
    const { labels } = at(bare, "do", "hp = 1; |");
    expect([labels.slice(0, 3), labels.slice(-6)]).toEqual([
      ["hp", "gap", "target"],
      ["raise", "send", "cancel", "emit", "if", "else"],
    ]);
    expect(labels.filter((label) => ["move_to", "distance", "reach"].includes(label))).toEqual(["move_to"]);
    expect(at(bare, "when", "hp > 1 a|").labels).toEqual(["and", "or"]);
    expect(at(bare, "when", "hp // a|").labels).toEqual([]);
  });

  test("offer names in quotes and in cells", () => {
    expect(at(bare, "when", "in('Fi|') or true")).toMatchObject({
      word: "Fi",
      labels: ["Patrol", "Fight", "Swing", "Won"],
    });
    expect(at(bare, "do", `raise("h|`)).toMatchObject({
      word: "h",
      labels: ["hit", "fall"],
      call: { help: expect.stringMatching(/^Queues/) },
    });
    expect(at(bare, "when", "in(|)").items[0].insert).toBe("'Patrol'");
    expect(at(bare, "when", "event.|").labels).toEqual(["hp"]);
    expect(at(bare, "on", "hit, f|")).toMatchObject({ word: "f", labels: ["hit", "fall", "done.state.Fight", "*"] });
  });

  test("know a scene's senses, groups and routes", () => {
    expect(at(wolf, "when", "count('|')").labels).toEqual(["wolves", "sheep", "enemy", "ally"]);
    expect(at(wolf, "do", "send_to('enemy', '|')").labels).toEqual(["bite"]);
    expect(at(wolf, "do", "goal = next_waypoint('|')").labels).toEqual(["round"]);
    expect(at(wolf, "when", "target.|").labels).toEqual(expect.arrayContaining(["hp", "x", "y"]));
    expect(at(wolf, "do", "|").labels).toEqual(expect.arrayContaining(["rage", "goal", "move_to"]));
    const { items, labels } = at(wolf, "when", "|");
    expect(labels).toEqual(expect.arrayContaining(["sight", "distance", "player"]));
    expect(items.filter(({ help }) => !help)).toEqual([]);
  });
});

describe("places in JSON text", () => {
  const text =
    '\ufeff{\r\n  "states": ["巡逻", {}],\r\n  "transitions": [\r\n    {"from": "巡逻", "do": "emit(\\"\\u00e9😀\\");\\nhpp = 1", "too": 1}\r\n  ]\r\n}';

  test("locate sees through escapes, and points at a key or at what lacks one", () => {
    const places = locate(text, check(text));
    expect(places.map(({ line, column, span }) => [line, column, text.slice(...span)])).toEqual([
      [2, 20, "{}"],
      [4, 57, '"too"'],
      [4, 47, "hpp"],
    ]);
    expect(locate('{\n "a" 1}', check('{\n "a" 1}'))).toEqual([{ line: 2, column: 6, span: [7, 8] }]);
  });

  test("report shows the line", () => {
    const source = '{\n  "states": ["Chase"],\n  "initial": "Chace"\n}';
    expect(report(source, { file: "guard.json" })).toMatchInlineSnapshot(`
      "error[unknown-state]: no state named "Chace"
       --> guard.json:3:14
        |
      3 |   "initial": "Chace"
        |              ^^^^^^^ initial
        |
        = help: Did you mean "Chase"?"
    `);
    expect(report(JSON.stringify(machine))).toBe("");
  });

  test("report keeps a document's control characters out of the terminal", () => {
    const source = JSON.stringify({ states: ["A\u001b[2J"], initial: "B\u001b[2J" });
    expect(report(source)).not.toContain("\u001b");
    expect(report(source, { color: true })).toContain("\u001b[1m");
  });
});

test.each([
  [() => tokens(3), "guard or action"],
  [() => report(machine), "JSON text"],
  [() => locate(machine, []), "JSON text"],
  [() => completions({ document: machine }, "transitions[0].when", "", 0), "list of keys"],
  [() => uses(machine, { kind: "state" }), "each name as text"],
  [() => uses(machine, { kind: "state", machine: 0, name: "Patrol" }), "the machine's name"],
  [() => rename(JSON.stringify(machine), { kind: "state", from: "Patrol", to: "Walk" }), "JSON.parse"],
])("%s is refused, with what to pass", (call, words) => {
  expect(call).toThrow(StateyardError);
  expect(call).toThrow(words);
});
