import { create_machine, init as initCore } from "stateyard";
import { export_machine, import_machine, init } from "stateyard/tools";
import { beforeAll, describe, expect, test } from "vitest";
import { observe, refusalOf } from "./machines.js";

beforeAll(() => Promise.all([init(), initCore()]));

const scxml = (body) =>
  `<?xml version="1.0"?>\n<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0">\n${body}\n</scxml>`;
const DATA = '<datamodel><data id="n" expr="2"/><data id="on" expr="true"/><data id="time" expr="-1"/></datamodel>';

describe("SCXML", () => {
  test.each([
    ["n === 2 && !on", "n == 2 and not on"],
    ["n", "n != 0"],
    ["!n || n + on > Math.pow(time, 2)", "not (n != 0) or n + (on ? 1 : 0) > pow(_time, 2)"],
    ["In('a') && !In('nowhere')", "in('a') and not false"],
    ["Math.round(_event.data.x) !== 0", "floor(event.x + 0.5) != 0"],
  ])("the condition %s", (cond, when) => {
    const text = scxml(
      `${DATA}<state id="a"><transition event="e f.g" cond="${cond.replaceAll("&", "&amp;")}"/></state>`,
    );
    expect(import_machine(text).definition.transitions).toEqual([{ from: "a", on: ["e.*", "f.g.*"], when }]);
  });

  test.each([
    ["<script>n = 1</script>", "<script>"],
    ['<foreach array="n" item="i"/>', "<foreach>"],
    ['<assign location="n" expr="\'text\'"/>', "the string 'text'"],
    ['<assign location="n" expr="[1]"/>', "an array"],
    ['<assign location="n" expr="true"/>', "both numbers and booleans"],
    ['<assign location="m" expr="1"/>', "no <data> declares"],
    ['<if cond="typeof n"/>', "`typeof`"],
    ['<send event="e" target="#_child"/>', '<send> to "#_child"'],
    ['<send eventexpr="n"/>', "`eventexpr`"],
    ['</onentry><invoke src="x"/><onentry>', "<invoke>"],
    [
      '</onentry><history id="h"><transition target="b"><raise event="e"/></transition></history><state id="b"/><onentry>',
      "history's default",
    ],
  ])("%s is refused by name", (content, name) => {
    const [refusal] = refusalOf(() =>
      import_machine(scxml(`${DATA}\n<state id="a"><onentry>\n${content}</onentry></state>`)),
    );
    expect(refusal).toMatchObject({ code: "unsupported", path: "line 5", message: expect.stringContaining(name) });
  });

  test("an internal transition leaves every region below its source", () => {
    const regions = '<parallel id="p"><state id="r"><state id="r1"/><state id="r2"/></state><state id="s"/></parallel>';
    const { definition } = import_machine(
      scxml(`<state id="a"><transition event="e" type="internal" target="r2"/>${regions}</state>`),
    );
    expect(observe(definition, [{ send: "e" }])[1].heard).toEqual(["-s", "-r1", "-r", "-p", "+p", "+r", "+r2", "+s"]);
  });

  test("a cancel drops only the send with its id", () => {
    const sends = '<send id="x" event="e" delay="1s"/><send id="y" event="e" delay="2000ms"/><cancel sendid="x"/>';
    const { definition } = import_machine(
      scxml(`<state id="a"><onentry>${sends}</onentry><transition event="e" target="b"/></state><state id="b"/>`),
    );
    expect(observe(definition, [{ tick: 1 }, { tick: 1 }]).map(({ leaves }) => leaves[0])).toEqual(["a", "a", "b"]);
  });

  test("a small entity is expanded, and broken XML is refused at its line", () => {
    expect(
      import_machine('<!DOCTYPE scxml [<!ENTITY first "a">]><scxml><state id="&first;"/></scxml>').definition.states,
    ).toEqual(["a"]);
    expect(refusalOf(() => import_machine("\n" + scxml('<state id="a">\n</final>')))[0]).toMatchObject({
      path: "line 5",
      code: "syntax",
    });
  });
});

describe("XState", () => {
  const config = {
    id: "door",
    context: { opened: 0, owner: "Mai" },
    initial: "shut",
    states: {
      shut: { initial: "idle", states: { idle: {} }, on: { PUSH: { guard: "has key", target: "#wide open" } } },
      open: {
        id: "wide open",
        initial: "idle",
        entry: { type: "creak", params: { volume: 2 } },
        tags: ["busy"],
        states: { idle: { invoke: { src: "timer", onDone: "#door.shut", onError: "#door.shut.idle" } } },
        after: { 1500: "shut", PATIENCE: "shut" },
      },
    },
  };

  test("names become variables, emits, params and events, each with a note at its line", () => {
    const text = JSON.stringify(config, null, 1);
    const { definition, notes, format } = import_machine(text);
    expect({ format, ...definition }).toEqual({
      format: "xstate",
      name: "door",
      vars: { opened: 0, has_key: false },
      params: { PATIENCE: 1 },
      states: [
        { name: "shut", states: ["shut.idle"] },
        { name: "open", enter: "emit('creak', volume: 2)", states: ["open.idle"] },
      ],
      transitions: [
        { from: "shut", on: "PUSH", when: "has_key", to: "open" },
        { from: "open.idle", on: "done.invoke.timer", to: "shut" },
        { from: "open.idle", on: "error.invoke.timer", to: "shut.idle" },
        { from: "open", after: 1.5, to: "shut" },
        { from: "open", after: "PATIENCE", to: "shut" },
      ],
    });
    const keys = notes.map(({ line }) => /"(.*?)"/.exec(text.split("\n")[line - 1])[1]);
    expect(keys).toEqual(["owner", "PUSH", "entry", "tags", "invoke", "PATIENCE"]);
  });

  test("a delay's guard is tested once", () => {
    const states = { a: { after: { 1000: { guard: "ready", target: "b" } } }, b: {} };
    const machine = create_machine(import_machine(JSON.stringify({ initial: "a", states })).definition);
    machine.tick(1);
    machine.set("ready", true);
    machine.tick(1);
    expect(machine.state).toBe("a");
  });

  test.each([
    [{ on: { GO: "nowhere" } }, 'no state is found at "nowhere"'],
    [{ always: { actions: "spin" } }, "would fire for ever"],
    [{ entry: { type: "xstate.sendTo" } }, '"sendTo"'],
    [{ on: { GO: { guard: {} } } }, "has no name"],
  ])("%j is refused", (a, words) => {
    expect(refusalOf(() => import_machine(JSON.stringify({ initial: "a", states: { a } })))[0].message).toContain(
      words,
    );
  });

  test("source code gets a message that says how to get its JSON", () => {
    expect(refusalOf(() => import_machine("export const m = createMachine({ id: 'a' });"))[0].help).toContain(
      "JSON.stringify",
    );
  });
});

test.each(["scxml", "xstate"])("%s refuses a row that it can't hold, by its place", (format) => {
  const transitions = [
    { from: "A", on: "go", to: "B" },
    { from: "A", on: "hit", do: "emit('ow')", continue: true },
    { from: "A", on: "hit", to: "B" },
  ];
  expect(refusalOf(() => export_machine({ transitions }, format))).toMatchObject([
    { code: "unsupported", path: "transitions[1]" },
  ]);
});
