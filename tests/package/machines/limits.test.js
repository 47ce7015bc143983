import { create_crowd, create_machine, init } from "stateyard";
import { describe, expect, test } from "vitest";
import { refusal, toggle } from "./support.js";

await init();

const list = (length, item) => Array.from({ length }, (_, index) => item(index));
const nest = (depth, inner, wrap) => list(depth, (index) => index).reduce(wrap, inner);
const acting = (enter) => ({ vars: { x: 1 }, enter, states: ["A"] });
const bare = JSON.stringify({ note: "", states: ["A"] });

describe("each limit holds exactly", { timeout: 60_000 }, () => {
  test.each([
    ["text", 2 ** 24, "16 MB", (n) => JSON.stringify({ note: "x".repeat(n - bare.length), states: ["A"] })],
    ["text in an object", 2 ** 24, "16 MB", (n) => ({ note: "x".repeat(n - bare.length), states: ["A"] })],
    ["states", 10_000, "10,000", (n) => ({ states: list(n, (index) => `S${index}`) })],
    [
      "states left to the table",
      10_000,
      "10,000",
      (n) => ({ transitions: list(n, (index) => ({ from: `S${index}` })) }),
    ],
    ["rows", 100_000, "100,000", (n) => ({ transitions: list(n, (index) => ({ from: "A", on: `e${index}` })) })],
    ["rows in a list", 100_000, "100,000", (n) => ({ transitions: [{ from: list(n, () => "A"), on: "e" }] })],
    [
      "nested states",
      64,
      "64 deep",
      (n) => ({ states: nest(n, undefined, (states, at) => [{ name: `S${at}`, states }]) }),
    ],
    ["brackets", 128, "128 deep", (n) => acting(`x = ${nest(n, "x", (inner) => `(1 + ${inner})`)}`)],
    ["calls", 128, "128 deep", (n) => acting(`x = ${nest(n, "x", (inner) => `min(1, ${inner})`)}`)],
    ["signs", 128, "128 deep", (n) => acting(`x = ${"- ".repeat(n)}x`)],
    ["choices", 128, "128 deep", (n) => acting(`x = ${"false ? 0 : ".repeat(n)}x`)],
    ["blocks", 128, "128 deep", (n) => acting(nest(n, "x = 1", (inner) => `if x > 0 { ${inner} }`))],
  ])("%s", (_, limit, named, make) => {
    create_machine(make(limit)).dispose();
    const [first] = refusal(() => create_machine(make(limit + 1))).diagnostics;
    expect([first.code, first.message]).toEqual(["limit", expect.stringContaining(named)]);
  });

  test("agents", () => {
    const crowd = create_crowd(toggle, 2_000_000);
    expect(refusal(() => crowd.add()).message).toContain("limit of 2,000,000");
    crowd.dispose();
    for (const count of [2_000_001, 1e15])
      expect(refusal(() => create_crowd(toggle, count)).message).toContain("2,000,000");
  });

  test("memory", () => {
    const vars = Object.fromEntries(list(400, (index) => [`v${index}`, 0]));
    expect(refusal(() => create_crowd({ vars, ...toggle }, 2_000_000)).message).toContain(
      "more memory than can be had",
    );
    expect(create_crowd({ vars, ...toggle }, 2000).count).toBe(2000);
  });

  test("rows fired with no time passing", () => {
    const transitions = [
      { from: "A", on: "go", do: "left = event.rows - 1" },
      { from: "A", always: true, when: "left > 0", do: "left -= 1; raise('noise')" },
      { from: "A", on: "quiet", do: "left = 0" },
    ];
    const machine = create_machine({ vars: { left: 0 }, transitions });
    machine.send("go", { rows: 9999 });
    expect(refusal(() => machine.send("go", { rows: 10_000 })).message).toMatch(
      /limit of 10,000.*A → A \(transitions\[1\]\)/,
    );
    const dropped = [];
    machine.subscribe((notice) => notice.type === "dropped" && dropped.push(notice), { dropped: true });
    machine.send("quiet");
    expect(dropped).toEqual([]);
  });

  test("the budget, after which timers go on from now", () => {
    const machine = create_machine({ vars: { n: 0 }, transitions: [{ from: "A", every: 0.001, do: "n += 1" }] });
    machine.tick(1000);
    expect(machine.get("n")).toBe(1_000_000);
    expect(refusal(() => machine.tick(1e6)).message).toContain("about a second's work");
    machine.set("n", 0);
    machine.tick(0.0105);
    expect(machine.get("n")).toBe(10);
  });

  test("the budget, for a crowd in which every agent loops", () => {
    const crowd = create_crowd(
      {
        transitions: [
          { from: "A", to: "B" },
          { from: "B", always: true, to: "B" },
        ],
      },
      100_000,
    );
    expect(refusal(() => crowd.tick(1)).diagnostics[0].code).toBe("endless-loop");
    expect(crowd.counts()).toEqual({ A: 0, B: 100_000 });
  });
});

describe("long is not deep", () => {
  test.each([
    ["a sum", `x = ${"x + ".repeat(50_000)}x`, 50_001],
    ["a run of `and`", `if ${"x > 0 and ".repeat(50_000)}true { x = 2 }`, 2],
    ["a run of `else if`", `${"if x < 0 { x = 0 } else ".repeat(20_000)}{ x = 3 }`, 3],
  ])("%s", (_, enter, wanted) => {
    expect(create_crowd(acting(enter), 20).get(19, "x")).toBe(wanted);
  });
});

test.each([
  ["deep text", "[".repeat(1e6)],
  ["a deep object", nest(1e5, [], (inner) => [inner])],
  ["an object shared many times over", { states: nest(60, ["A"], (inner) => [inner, inner]) }],
  ["a deep expression", acting(`x = ${"(".repeat(1e6)}`)],
  ["a chain of members", acting(`x = x${".x".repeat(1e5)}`)],
])("%s is refused by a limit", (_, definition) => {
  expect(refusal(() => create_machine(definition)).diagnostics[0].code).toBe("limit");
});
