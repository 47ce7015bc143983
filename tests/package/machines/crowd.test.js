import { create_crowd, create_machine, init, send } from "stateyard";
import { expect, test } from "vitest";
import { guard, refusal, toggle } from "./support.js";

await init();

const ids = (count) => [...Array(count).keys()];

test("bulk calls go by id, however the agents have moved", () => {
  const crowd = create_crowd(guard, 1000);
  const gaps = Float64Array.from(ids(1000), (id) => (id * 7) % 50);
  crowd.write("gap", gaps);
  for (let made = 0; made < 3; made++) crowd.tick(0);
  const wanted = Array.from(gaps, (gap) => (gap < 20 ? "Attack" : gap <= 30 ? "Chase" : "Patrol"));
  expect(Array.from(crowd.states(), (index) => crowd.state_names[index])).toEqual(wanted);
  expect(ids(1000).map((id) => crowd.state(id))).toEqual(wanted);
  expect(crowd.agents("Combat")).toEqual(ids(1000).filter((id) => gaps[id] <= 30));
  expect(crowd.counts()).toEqual({ Patrol: 380, Combat: 620, Chase: 220, Attack: 400, Dead: 0 });
  crowd.write("alert", gaps);
  const out = new Float64Array(1000);
  expect([crowd.read("gap"), crowd.read("alert", out) === out]).toEqual([gaps, true]);
  expect(out).toEqual(gaps.map(Math.sign));
});

test("what is read is a copy, which outlives the memory's growth", () => {
  const crowd = create_crowd(guard, 3);
  const [gaps, states] = [crowd.read("gap"), crowd.states()];
  create_crowd(guard, 500_000).dispose();
  expect([[...gaps], [...states]]).toEqual([
    [100, 100, 100],
    [0, 0, 0],
  ]);
});

test("notices carry the agent, and come in order of id", () => {
  const crowd = create_crowd(toggle, 70_000);
  for (let id = 0; id < 70_000; id += 3) send(crowd, id, "flip");
  const heard = [];
  crowd.subscribe(({ agent, type }) => heard.push(`${agent} ${type}`));
  crowd.broadcast("flip");
  expect(heard.join()).toBe(
    ids(70_000)
      .map((id) => `${id} exit,${id} transition,${id} enter`)
      .join(),
  );
});

test("a listener can keep to one agent", () => {
  const crowd = create_crowd(toggle, 50);
  const heard = [];
  crowd.subscribe(({ agent }) => heard.push(agent), { agent: 31 });
  crowd.broadcast("flip");
  expect(heard).toEqual([31, 31, 31]);
});

test("a removed id throws until it is handed out again, to an agent with no past", () => {
  const definition = {
    vars: { age: 0, boom: false },
    tick: "age = time_in_state",
    transitions: [
      { from: "A", on: "go", do: "send('boom', 2)", to: "B" },
      { from: "*", on: "boom", do: "boom = true" },
    ],
  };
  const crowd = create_crowd(definition, 20);
  crowd.broadcast("go");
  crowd.tick(1);
  crowd.remove(4);
  const uses = [
    (c) => c.state(4),
    (c) => c.is(4, "A"),
    (c) => c.get(4, "age"),
    (c) => c.set(4, "age", 1),
    (c) => c.send(4, "go"),
    (c) => c.explain(4),
    (c) => c.remove(4),
    (c) => c.done(4),
  ];
  for (const use of uses) expect(refusal(() => use(crowd)).message).toContain("agent 4 has been removed");
  expect([crowd.count, crowd.capacity, crowd.has(4), crowd.states()[4], crowd.counts().B]).toEqual([
    19,
    20,
    false,
    -1,
    19,
  ]);
  expect([crowd.add(), crowd.add({ vars: { boom: true } })]).toEqual([4, 20]);
  crowd.tick(2);
  const describe = (id) => [crowd.state(id), crowd.get(id, "age"), crowd.get(id, "boom")];
  expect([3, 4, 20].map(describe)).toEqual([
    ["B", 3, true],
    ["A", 2, false],
    ["A", 2, true],
  ]);
});

test("a param is shared, and needs no id", () => {
  const crowd = create_crowd(guard, 2);
  crowd.set("notice", 200);
  crowd.tick(0);
  expect([crowd.get("notice"), crowd.get(1, "notice"), crowd.counts().Chase]).toEqual([200, 200, 2]);
});

test("agent 0 draws as a lone machine does, and no agent's draws depend on the others", () => {
  const definition = { vars: { n: 0 }, tick: "n += random()", states: ["A"] };
  const [machine, few, many] = [
    create_machine(definition, { seed: 9 }),
    ...[3, 500].map((count) => create_crowd(definition, count, { seed: 9 })),
  ];
  for (const running of [machine, few, many]) running.tick(1);
  expect([...few.read("n")]).toEqual([machine.get("n"), many.get(1, "n"), many.get(2, "n")]);
  expect(new Set(many.read("n")).size).toBe(500);
});

test("one agent's endless loop lets the others finish their step", () => {
  const crowd = create_crowd(
    {
      vars: { spin: false },
      transitions: [
        { from: "Wait", always: true, when: "spin", to: "Wait" },
        { from: "Wait", when: "not spin", to: "Done" },
      ],
    },
    100,
  );
  for (const id of [60, 17]) crowd.set(id, "spin", true);
  expect(refusal(() => crowd.tick(1)).message).toContain("agent 17 reached the limit");
  expect(crowd.agents("Wait")).toEqual([17, 60]);
});

test.each([
  [(c) => c.state(3), "agent 3 does not exist"],
  [(c) => c.state(-1), "whole number"],
  [(c) => c.send(0.5, "hit"), "whole number"],
  [(c) => c.send("hit"), "the agent's id"],
  [(c) => c.get("hp"), "id first"],
  [(c) => c.write("hp", [1, 2]), "length is 2"],
  [(c) => c.write("hp", [1, 2, 3, 4]), "length is 4"],
  [(c) => c.write("hp", [1, NaN, 3]), "agent 1 is NaN"],
  [(c) => c.write("notice", [1, 2, 3]), "is a param"],
  [(c) => c.read("hp", new Float64Array(2)), "length is 2"],
  [(c) => c.add({ vars: { hp: true } }), "Give it a number"],
  [(c) => c.add({ hp: 1 }), 'unknown key "hp"'],
  [() => create_crowd(guard, 1.5), "the count"],
  [() => create_crowd(guard), "the count"],
])("%s is refused, and changes nothing", (call, message) => {
  const crowd = create_crowd(guard, 3);
  const before = crowd.snapshot();
  expect(refusal(() => call(crowd)).message).toContain(message);
  expect(crowd.snapshot()).toEqual(before);
});
