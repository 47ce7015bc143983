import { execFileSync } from "node:child_process";
import { create_machine, init, send, tick } from "stateyard";
import { describe, expect, test } from "vitest";
import { guard, refusal, toggle } from "./support.js";

await Promise.all([init(), init()]);

test("a machine is made from an object or its text, and reports its state", () => {
  for (const definition of [guard, JSON.stringify(guard)]) {
    const machine = create_machine(definition, { vars: { hp: 50, gap: 25 } });
    tick(machine, 0.5);
    expect([machine.state, machine.leaves, machine.is("Combat"), machine.is("Patrol")]).toEqual([
      "Chase",
      ["Chase"],
      true,
      false,
    ]);
    expect([send(machine, "hit", { damage: 10 }), send(machine, "sneeze")]).toEqual([true, false]);
    expect([machine.get("hp"), machine.get("alert"), machine.get("notice"), machine.time]).toEqual([
      40,
      false,
      30,
      0.5,
    ]);
    machine.send("hit", { damage: Infinity });
    expect([machine.done, machine.fire_counts(), machine.definition]).toEqual([true, [2, 1, 1, 0, 0, 0], guard]);
  }
});

test("a seed fixes the random numbers, and with none they differ", () => {
  const draw = (seed) => create_machine({ vars: { n: 0 }, enter: "n = random()", states: ["A"] }, { seed }).get("n");
  expect(draw(1)).toBe(draw(1));
  expect(new Set([draw(1), draw(2), draw(-1), draw(0.5), draw(0.25), draw(), draw()]).size).toBe(7);
});

test("a definition that is changed in place is compiled again", () => {
  const definition = structuredClone(toggle);
  const first = create_machine(definition);
  definition.transitions.reverse();
  expect([first.state, create_machine(definition).state]).toEqual(["Off", "On"]);
});

test("definitions that only look alike are not taken for one another", () => {
  let count = 0;
  const written = new (class {
    toJSON() {
      return { a: ++count };
    }
  })();
  const inherited = Object.create({ a: 1 });
  const alike = [{ a: 1, b: 2 }, { b: 2, a: 1 }, { a: 1 }, inherited, { a: true }, written, written];
  const seen = alike.map((vars) => JSON.stringify(create_machine({ vars, states: ["A"] }).definition.vars));
  expect(seen).toEqual(['{"a":1,"b":2}', '{"b":2,"a":1}', '{"a":1}', "{}", '{"a":true}', '{"a":1}', '{"a":2}']);
  const nested = [{ name: "A", states: ["B", "C"] }];
  expect(create_machine({ states: nested }).state_names).toEqual(["A", "B", "C"]);
  nested.push(nested[0].states.pop());
  expect(create_machine({ states: nested }).definition.states).toEqual([{ name: "A", states: ["B"] }, "C"]);
});

test("a handle outlives an update, and works on another machine", () => {
  const machine = create_machine(toggle);
  const flip = machine.event("flip");
  machine.send(flip);
  machine.update({ transitions: [{ from: "On", on: "other", to: "Wrong" }, ...toggle.transitions] });
  machine.send(flip);
  const other = create_machine(toggle);
  other.send(flip);
  expect([machine.state, other.state]).toEqual(["Off", "On"]);
});

test("an update with renames keeps states, values and delayed events", () => {
  const make = (state, name, event) => ({
    vars: { [name]: 0 },
    states: ["First", state],
    transitions: [
      { from: "First", on: "go", to: state, do: `${name} = 5; send('${event}', 1)` },
      { from: state, on: event, do: `${name} += 1` },
    ],
  });
  const machine = create_machine(make("Old", "a", "x"));
  machine.send("go");
  machine.update(make("New", "b", "y"), { renames: { states: { Old: "New" }, vars: { a: "b" }, events: { x: "y" } } });
  machine.tick(1);
  expect([machine.state, machine.get("b")]).toEqual(["New", 6]);
});

test("names that JavaScript objects treat specially are only names", () => {
  const machine = create_machine(
    '{"vars": {"__proto__": 1, "constructor": 2}, "transitions": [{"from": "__proto__", "on": "toString", "to": "constructor"}]}',
  );
  expect([machine.send("valueOf"), machine.send("toString"), machine.state]).toEqual([false, true, "constructor"]);
  expect([machine.get("__proto__"), machine.get("constructor")]).toEqual([1, 2]);
});

describe("bad input is refused, and changes nothing", () => {
  const cyclic = { states: [{ name: "A", states: [] }] };
  cyclic.states[0].states.push(cyclic.states[0], cyclic.states[0]);
  test.each([
    [(m) => m.get("hpp"), 'Did you mean "hp"?'],
    [(m) => m.is("Chace"), 'Did you mean "Chase"?'],
    [(m) => m.set("hp", NaN), "NaN"],
    [(m) => m.set("hp", "5"), "Pass a number"],
    [(m) => m.set("hp", true), "Give it a number"],
    [(m) => m.set("alert", 1), "true or false"],
    [(m) => m.send("hit", { damage: NaN }), '"damage" is NaN'],
    [(m) => m.send("hit", { damage: "5" }), '"damage" is "5"'],
    [(m) => m.send("hit", 5), "the payload"],
    [(m) => m.send({ type: "hit" }), "its name as text"],
    [(m) => m.tick(), "dt is undefined"],
    [(m) => m.tick(NaN), "dt is NaN"],
    [(m) => m.tick(Infinity), "dt is Infinity"],
    [(m) => m.tick(-1e-12), "dt is -1e-12"],
    [(m) => m.subscribe("log"), "a function"],
    [(m) => m.bind({ Chace: {} }), 'Did you mean "Chase"?'],
    [(m) => m.bind({ Chase: { update() {} } }), 'unknown key "update"'],
    [(m) => m.update(undefined), "expected an object"],
    [(m) => m.update("{\n  nope"), "line 2, column 3"],
    [(m) => m.update(cyclic), "contains itself"],
    [(m) => m.update(toggle, { renames: { state: {} } }), 'Did you mean "states"?'],
    [(m) => m.update({ transitions: [{ from: "A", when: () => true }] }), "transitions[0].when: expected text"],
    [(m) => m.update({ vars: { hp: NaN }, states: ["A"] }), "vars.hp: expected a number"],
    [() => create_machine(guard, { vars: { hpp: 1 } }), 'Did you mean "hp"?'],
    [() => create_machine(guard, { sead: 1 }), 'unknown key "sead"'],
    [() => create_machine(guard, { seed: "1" }), "the seed"],
  ])("%s", (call, message) => {
    const machine = create_machine(guard);
    const before = machine.snapshot();
    expect(refusal(() => call(machine)).message).toContain(message);
    expect([machine.snapshot(), machine.definition]).toEqual([before, guard]);
    machine.send("hit", { damage: 1 });
    expect(machine.get("hp")).toBe(99);
  });
});

test("an error lists every problem", () => {
  const error = refusal(() => create_machine({ states: ["Chase"], transitions: [{ from: "Chace", when: "1 = 2" }] }));
  expect(error.name).toBe("StateyardError");
  expect(error.message).toContain('transitions[0].from: no state named "Chace". Did you mean "Chase"?');
  expect(error.diagnostics).toHaveLength(2);
  expect(error.diagnostics[1]).toEqual({
    severity: "error",
    code: "assign-for-equals",
    path: "transitions[0].when",
    keys: ["transitions", 0, "when"],
    span: [2, 3],
    id: "assign_for_equals",
    args: {},
    message: "`=` sets a variable",
    help: "To compare, write `==`.",
    advice: { id: "assign_for_equals.help", args: {}, message: "To compare, write `==`." },
    fix: "==",
  });
});

describe("explain", () => {
  test("gives each guard's parts, also those not reached", () => {
    const rows = create_machine(guard, { vars: { gap: 12.5 } }).explain();
    expect(rows.map(({ row, verdict }) => [row, verdict])).toEqual([
      [0, "not-triggered"],
      [1, "guard"],
      [2, "fires"],
    ]);
    const [left, right] = [
      { text: "gap", value: 12.5 },
      { text: "notice", value: 30 },
    ];
    expect(rows[2].guard.parts).toEqual([
      { text: "gap <= notice", span: [0, 13], value: true, reached: true, left, operator: "<=", right },
      { text: "alert", span: [17, 22], value: false, reached: false, left: null, operator: null, right: null },
    ]);
  });

  test("names the row that wins, and tells how far timers are", () => {
    const machine = create_machine({
      states: [{ name: "P", states: ["A", "B"] }],
      transitions: [
        { from: "P", when: "true", to: "A" },
        { from: "P", when: "true", to: "B" },
        { from: "A", on: "go", when: "event.n > 1", to: "B" },
        { from: "P", on: "go", to: "B" },
        { from: "A", after: 0.5 },
        { from: "A", every: 1 },
      ],
    });
    machine.tick(1.25);
    const brief = (rows) => rows.map(({ verdict, by }) => (by === null ? verdict : `${verdict} ${by}`));
    const rows = machine.explain();
    expect(brief(rows)).toEqual(["already-there", "held-off 0", "not-triggered", "not-triggered", "spent", "not-due"]);
    expect(rows[5].timer).toEqual({ elapsed: 0.25, remaining: 0.75 });
    expect(brief(machine.explain("go")).slice(2, 4)).toEqual(["guard", "fires"]);
    expect(brief(machine.explain("go", { n: 2 })).slice(2, 4)).toEqual(["fires", "beaten 2"]);
  });
});

describe("dispose", () => {
  test.each(["dispose", Symbol.dispose])("%s is safe to repeat, and later use throws", (method) => {
    const machine = create_machine(guard);
    const unsubscribe = machine.subscribe(() => {});
    machine[method]();
    machine[method]();
    unsubscribe();
    const uses = [
      (m) => m.state,
      (m) => m.send("hit"),
      (m) => m.tick(1),
      (m) => m.get("hp"),
      (m) => m.snapshot(),
      (m) => m.update(guard),
      (m) => m.subscribe(() => {}),
    ];
    for (const use of uses) expect(refusal(() => use(machine)).message).toContain("disposed");
  });

  test("a forgotten crowd is freed when it is collected", () => {
    const script = `
      let finalized = 0;
      globalThis.FinalizationRegistry = class extends FinalizationRegistry {
        constructor(free) {
          super((held) => (free(held), finalized++));
        }
      };
      const { create_crowd, init } = await import("stateyard");
      await init();
      const forget_a_crowd = () => create_crowd({ states: ["A"] }, 200000).driver.buffer.byteLength;
      const sizes = [];
      for (let round = 0; round < 10; round++) {
        sizes.push(forget_a_crowd());
        while (finalized <= round) await gc({ type: "major", execution: "async" });
      }
      console.log(sizes.at(-1) / sizes[0]);`;
    // Each round waits for the finalizer, however late it comes. Only a crowd that is never freed meets the time limit.
    const growth = execFileSync(process.execPath, ["--expose-gc", "--input-type=module", "-e", script], {
      timeout: 100_000,
    });
    expect(Number(growth)).toBeLessThan(2);
  });
});
