import { create_crowd, create_machine, init } from "stateyard";
import { describe, expect, test } from "vitest";
import { guard, refusal, toggle } from "./support.js";

await init();

const brief = ({ type, state, row, name }) => `${type} ${state ?? row ?? name}`;

test("notices come whole and in order, with the machine", () => {
  const heard = [];
  const machine = create_machine(guard, { vars: { gap: 1 }, listener: (notice, from) => heard.push([notice, from]) });
  machine.tick(0);
  machine.tick(0);
  machine.tick(1);
  machine.send("hit");
  expect(heard.every(([, from]) => from === machine)).toBe(true);
  expect(heard.map(([notice]) => notice)).toStrictEqual([
    { type: "enter", state: "Patrol" },
    { type: "exit", state: "Patrol" },
    { type: "transition", row: 2, from: "Patrol", to: "Combat", event: null },
    { type: "enter", state: "Combat" },
    { type: "enter", state: "Chase" },
    { type: "exit", state: "Chase" },
    { type: "transition", row: 4, from: "Chase", to: "Attack", event: null },
    { type: "enter", state: "Attack" },
    { type: "transition", row: 5, from: "Attack", to: null, event: null },
    { type: "emit", name: "shot", data: { damage: 10, close: true } },
    { type: "transition", row: 0, from: "*", to: null, event: "hit" },
  ]);
});

test("an event that a pattern took goes by its own name", () => {
  const machine = create_machine({ transitions: [{ from: "A", on: "key.*" }] });
  const events = [];
  machine.subscribe((notice) => events.push([notice.type, notice.event]), { dropped: true });
  for (const event of ["key.up", machine.event("key.down"), "other"]) machine.send(event);
  expect(events).toEqual([
    ["transition", "key.up"],
    ["transition", "key.down"],
    ["dropped", "other"],
  ]);
});

test("details hold the values at that moment", () => {
  const machine = create_machine(guard);
  const heard = [];
  machine.subscribe((notice) => notice.type === "transition" && heard.push(notice), { detail: true });
  machine.send("hit", { damage: 130 });
  expect(heard.map(({ guard, payload }) => [guard?.parts[0].left.value, payload])).toEqual([
    [undefined, { damage: 130 }],
    [-30, { damage: 130 }],
  ]);
});

test("a listener's send, tick and update wait for the pending notices", () => {
  const machine = create_machine(toggle);
  const heard = [];
  const stop = machine.subscribe(() => {
    stop();
    expect(machine.send("flip")).toBe(false);
    machine.update({ transitions: [{ from: "Off", after: 1, to: "Later" }] });
    machine.tick(1);
    expect(machine.state).toBe("On");
  });
  machine.subscribe((notice) => notice.type === "transition" || heard.push(brief(notice)));
  expect(machine.send("flip")).toBe(true);
  expect(heard).toEqual(["exit Off", "enter On", "exit On", "enter Off", "exit Off", "enter Later"]);
});

test("a queued send keeps its payload as it was, and a bad queued call throws in the listener", () => {
  const machine = create_machine(guard, { vars: { gap: 1 } });
  const stop = machine.subscribe(() => {
    stop();
    const payload = { damage: 1 };
    machine.send("hit", payload);
    payload.damage = 50;
    refusal(() => machine.update({}));
    refusal(() => machine.send("hit", { damage: NaN }));
  });
  machine.tick(0);
  expect(machine.get("hp")).toBe(99);
});

test("if listeners throw, the rest are delivered and the first error is thrown again", () => {
  const machine = create_machine(toggle);
  const heard = [];
  const stop = machine.subscribe((notice) => {
    throw new Error(notice.type);
  });
  machine.subscribe((notice) => heard.push(brief(notice)));
  expect(() => machine.send("flip")).toThrow("exit");
  expect(heard).toEqual(["exit Off", "transition 0", "enter On"]);
  stop();
  expect([machine.send("flip"), machine.state]).toEqual([true, "Off"]);
});

test("a listener may dispose its machine", () => {
  const machine = create_machine(toggle);
  let calls = 0;
  machine.subscribe(() => {
    calls++;
    machine.send("flip");
    machine.dispose();
  });
  expect([machine.send("flip"), calls]).toEqual([true, 1]);
});

describe("a listener that never rests is stopped", () => {
  test("by the limit on rows, which names the cycle", () => {
    const machine = create_machine(toggle);
    const stop = machine.subscribe((notice) => notice.type === "enter" && machine.send("flip"));
    expect(refusal(() => machine.send("flip")).message).toMatch(/limit of 10,000.*Off → On/);
    stop();
    expect(machine.send("flip")).toBe(true);
  });

  test.each([
    ["tick", (machine) => machine.tick(1)],
    ["update", (machine) => machine.update({ states: [machine.state === "A" ? "B" : "A"] })],
  ])(
    "by the budget, if it calls %s",
    (_, call) => {
      const machine = create_machine({
        transitions: [
          { from: "A", to: "B" },
          { from: "B", to: "A" },
        ],
      });
      machine.subscribe((notice) => notice.type === "enter" && call(machine));
      expect(refusal(() => machine.tick(1)).diagnostics[0].code).toBe("budget");
    },
    60_000,
  );
});

test("each agent of a crowd has a limit of its own on rows that listeners fire", () => {
  const crowd = create_crowd(toggle, 12_000);
  crowd.subscribe(({ type, state, agent }) => type === "enter" && state === "On" && crowd.send(agent, "flip"));
  crowd.broadcast("flip");
  expect(crowd.counts()).toEqual({ Off: 12_000, On: 0 });
});

test("a crowd's listener may add and remove, and a removed agent's queued event goes to nobody", () => {
  const crowd = create_crowd(toggle, 2);
  const heard = [];
  crowd.subscribe((notice) => {
    heard.push(`${notice.agent} ${brief(notice)}`);
    if (notice.type !== "exit") return;
    crowd.send(1, "flip");
    crowd.remove(1);
    expect(crowd.add()).toBe(1);
  });
  crowd.send(0, "flip");
  expect(heard).toEqual(["0 exit Off", "0 transition 0", "0 enter On", "1 enter Off"]);
});

describe("bind", () => {
  const logging = (log, ...states) =>
    Object.fromEntries(
      states.map((state) => [
        state,
        Object.fromEntries(
          ["enter", "tick", "exit"].map((kind) => [
            kind,
            (first) => log.push(typeof first === "number" ? `${kind} ${state} ${first}` : `${kind} ${state}`),
          ]),
        ),
      ]),
    );

  test.each([
    ["act-first", ["enter Patrol", "tick Patrol 0.5", "exit Patrol", "enter Combat", "enter Chase"]],
    [
      "decide-first",
      ["enter Patrol", "exit Patrol", "enter Combat", "enter Chase", "tick Combat 0.5", "tick Chase 0.5"],
    ],
  ])("calls hooks in the order of the table's own actions: %s", (order, wanted) => {
    const log = [];
    create_machine({ ...guard, order }, { vars: { gap: 25 }, bind: logging(log, "Patrol", "Combat", "Chase") }).tick(
      0.5,
    );
    expect(log).toEqual(wanted);
  });

  test("keeps `this`, follows an update, and can be undone", () => {
    class Counter {
      ticks = 0;
      tick(dt, machine) {
        this.ticks += machine.is("Off") ? dt : NaN;
      }
    }
    const [machine, counter] = [create_machine(toggle), new Counter()];
    const unbind = machine.bind({ Off: counter });
    machine.tick(1);
    machine.update({ ...toggle, states: ["On", "Off"] });
    machine.tick(2);
    unbind();
    machine.tick(4);
    expect(counter.ticks).toBe(3);
  });

  test("gives a crowd's hooks the id first, in order of id", () => {
    const crowd = create_crowd(toggle, 40);
    for (const id of [30, 7, 19]) crowd.send(id, "flip");
    const log = [];
    crowd.bind({ On: { tick: (id, dt) => log.push([id, dt]) } });
    crowd.tick(0.25);
    expect(log).toEqual([
      [7, 0.25],
      [19, 0.25],
      [30, 0.25],
    ]);
  });
});

test("a crowd's `detail` says that it needs an agent", () => {
  const crowd = create_crowd(guard, 2);
  const [problem] = refusal(() => crowd.subscribe(() => {}, { detail: true })).diagnostics;
  expect(problem).toMatchObject({ code: "bad-value", id: "detail_needs_agent" });
  expect(problem.help).toContain("{ agent: 0, detail: true }");
  const heard = [];
  crowd.subscribe((notice) => heard.push([notice.agent, notice.payload]), { agent: 1, detail: true });
  crowd.broadcast("hit", { damage: 3 });
  expect(heard).toEqual([[1, { damage: 3 }]]);
});
