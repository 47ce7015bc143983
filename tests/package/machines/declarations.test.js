import { check, completions, export_machine, FORMATS, init, needs, rename, uses } from "stateyard/tools";
import { describe, expect, test } from "vitest";
import { example, EXAMPLES } from "../world/support.js";
import { refusal } from "./support.js";

await init();

const guard = {
  vars: { mood: "calm", range: 9, foe: { type: "agent" } },
  params: { speed: 2 },
  functions: {
    can_see: { args: { who: "agent" }, returns: "boolean", stand_in: "distance(who) < range", note: "Not at night." },
    play: { args: { mood: "text" }, stand_in: "say(mood)" },
  },
  events: { hit: { by: "agent" } },
  states: [
    "Idle",
    { name: "Chase", enter: "play(mood); emit('saw', who: foe, n: event.force)", tick: "move_to(foe, speed)" },
  ],
  transitions: [
    { from: "Idle", when: "can_see(player)", do: "foe = player", to: "Chase" },
    { from: "*", on: "hit", do: "foe = event.by; send_to('guards', 'hit', by: foe)" },
  ],
};
const codes = (document) => check(document).map(({ code }) => code);

describe("check", () => {
  test("a variable that only a stand-in reads is used", () => {
    expect(check(guard)).toEqual([]);
  });

  test.each(EXAMPLES)("each machine of %s has no warning when it is alone", (id) => {
    const scene = example(id);
    for (const machine of Object.keys(scene.machines)) {
      expect(check(export_machine(scene, "json", { machine })), machine).toEqual([]);
    }
  });

  test("it reads a lone machine's stand-ins, which a game does not", () => {
    const functions = { ...guard.functions, play: { args: { mood: "text" }, stand_in: "say(mod)" } };
    expect(check({ ...guard, functions })).toMatchObject([{ path: "functions.play.stand_in", fix: "mood" }]);
  });

  test("it knows that one text is not another", () => {
    const rows = (first, second) => ({
      vars: { mood: "calm" },
      transitions: [
        { from: "A", when: first, to: "B" },
        { from: "B", when: second, to: "A" },
      ],
    });
    expect(codes(rows("mood == 'cross'", "mood == 'calm'"))).toEqual([]);
    expect(codes(rows("mood == 'cross'", "mood != 'cross'"))).toEqual([]);
    expect(codes(rows("mood == 'cross'", "mood != 'calm'"))).toEqual(["flicker"]);
  });

  test("a declared action may set any variable, so a row after it is not dead", () => {
    const table = (action) => ({
      vars: { ready: false },
      functions: { reload: {} },
      transitions: [
        { from: "A", on: "go", when: "ready", to: "B" },
        { from: "A", on: "go", do: action, continue: true },
        { from: "A", on: "go", when: "ready", to: "B" },
      ],
    });
    expect([codes(table("reload()")).length, codes(table("emit('reload')")).length]).toEqual([0, 1]);
  });
});

describe("names", () => {
  test("a function is renamed with its calls", () => {
    const renamed = rename(guard, { kind: "function", from: "can_see", to: "spots" });
    expect([Object.keys(renamed.functions), renamed.transitions[0].when]).toEqual([["spots", "play"], "spots(player)"]);
    expect(uses(renamed, { kind: "function", name: "spots" }).map(({ role }) => role)).toEqual(["declares", "refers"]);
    for (const to of ["play", "move_to", "position", "two words"]) {
      expect(refusal(() => rename(guard, { kind: "function", from: "can_see", to })).message).toContain(to);
    }
  });

  test("a variable is renamed in stand-ins, but an argument of the same name is not", () => {
    const { functions } = rename(rename(guard, { kind: "var", from: "range", to: "sight" }), {
      kind: "var",
      from: "mood",
      to: "temper",
    });
    expect([functions.can_see.stand_in, functions.play.stand_in]).toEqual(["distance(who) < sight", "say(mood)"]);
    expect(refusal(() => rename(guard, { kind: "var", from: "range", to: "who" })).message).toContain("who");
  });

  test("an event is renamed with its declaration", () => {
    const renamed = rename(guard, { kind: "event", from: "hit", to: "hurt" });
    expect([renamed.events, check(renamed)]).toEqual([{ hurt: { by: "agent" } }, []]);
  });

  test("completions offer senses as values, actions as statements, and in a stand-in its arguments", () => {
    const offered = (path, text = "") => completions({ document: guard }, path, text, text.length).items;
    const own = (items) => items.map(({ label }) => label).filter((it) => ["can_see", "play", "who"].includes(it));
    expect(own(offered(["transitions", 0, "when"]))).toEqual(["can_see"]);
    expect(own(offered(["transitions", 0, "do"]))).toEqual(["play"]);
    expect(own(offered(["functions", "can_see", "stand_in"]))).toEqual(["who"]);
    expect(offered(["transitions", 0, "when"])).toContainEqual(
      expect.objectContaining({ insert: "can_see()", cursor: 8, signature: "can_see(who)", help: "Not at night." }),
    );
  });
});

test("needs lists what passes between a machine and its game", () => {
  const { functions, events, emits, variables, states } = needs(guard);
  const required = functions.filter((it) => it.required).map(({ name }) => name);
  expect(required.toSorted()).toEqual(["can_see", "move_to", "play", "player", "send_to"]);
  expect(functions.find(({ name }) => name === "send_to")).toMatchObject({
    args: [{ types: ["agent", "text"] }, { name: "event", types: ["text"] }],
    labels: [{ name: "by", type: "agent" }],
    returns: null,
    declared: false,
  });
  const typed = (fields) => Object.entries(fields).map(([name, type]) => ({ name, type }));
  expect(events).toEqual([{ name: "hit", fields: typed({ by: "agent", force: "number" }) }]);
  expect(emits).toEqual([{ name: "saw", fields: typed({ who: "agent", n: "number" }) }]);
  expect([variables.at(-1), states]).toEqual([{ name: "speed", type: "number", param: true }, ["Idle", "Chase"]]);
});

describe("export", () => {
  const others = FORMATS.map(({ format }) => format).filter((format) => format !== "json");

  test("a machine leaves a scene with its first group's params and variables", () => {
    const groups = [
      { name: "guards", machine: "guard", params: { speed: 7 }, vars: { mood: "cross" } },
      { name: "recruits", machine: "guard" },
    ];
    const notes = [];
    const text = export_machine({ format: 1, machines: { guard }, groups }, "json", { machine: "guard", notes });
    expect(JSON.parse(text)).toEqual({
      ...guard,
      name: "guard",
      params: { speed: 7 },
      vars: { ...guard.vars, mood: "cross" },
    });
    expect(notes.map(({ id }) => id)).toContain("tuned_as_first_group");
  });

  test.each(others)("%s refuses each new thing by name", (format) => {
    const refused = (machine) =>
      refusal(() => export_machine(machine, format)).diagnostics.map(({ args }) => args.name);
    expect(refused(guard)).toEqual(["can_see", "play", "hit", "mood", "foe"]);
    expect(refused({ states: [{ name: "A", enter: "emit('saw', who: player)" }] })).toEqual(["who"]);
    expect(refused({ transitions: [{ from: "A", when: "target.mood == 'calm'", to: "B" }] })).toContain("mood");
  });
});
