// Compiled by literals.test.js. Each marked line must fail, and no other may.
import { create_crowd, create_machine, send, tick, type Definition, type Machine } from "stateyard";

const guard = {
  vars: { hp: 100, seen: false },
  params: { speed: { value: 2, min: 0 } },
  states: ["Patrol", { name: "Combat", states: ["Chase", { name: "Attack" }] }],
  transitions: [
    { from: "*", on: ["hit", "key.*"], do: "hp -= 1" },
    { from: "Patrol", on: "see", to: "Combat" },
  ],
} as const;

const machine = create_machine(guard, { vars: { hp: 5 }, listener: (notice, own) => [notice.type, own.get("hp")] });
machine.state satisfies "Patrol" | "Combat" | "Chase" | "Attack";
(machine.get("hp") + machine.get("speed")) satisfies number;
machine.get("seen") satisfies boolean;
machine.is("Attack");
send(machine, "key.up");
send(machine, machine.event("hit"), { damage: 1 });
tick(machine, 1);
machine.bind({ Chase: { tick: (dt, own) => own.set("hp", dt) } });
machine.subscribe((notice) => notice.type === "enter" && notice.state === "Chase");
machine[Symbol.dispose]();

// @ts-expect-error a misspelt state
machine.is("Atack");
// @ts-expect-error a misspelt event
machine.send("hitt");
// @ts-expect-error a misspelt event, to the function
send(machine, "hitt");
// @ts-expect-error a misspelt event, for a handle
machine.event("keys");
// @ts-expect-error a misspelt variable
machine.get("hpp");
// @ts-expect-error a number for a boolean
machine.set("seen", 1);
// @ts-expect-error a misspelt state to bind
machine.bind({ Chace: {} });
// @ts-expect-error a misspelt variable in the options
create_machine(guard, { vars: { hpp: 1 } });
// @ts-expect-error a misspelt state in a row
create_machine({ states: ["A", "B"], transitions: [{ from: "A", to: "C" }] });
// @ts-expect-error a misspelt type
create_machine({ states: [{ name: "A", type: "finale" }] });

const inline = create_machine({ transitions: [{ from: ["A", "*"], on: "go", to: "B" }] });
inline.state satisfies "A" | "B";
// @ts-expect-error a state that the table does not name
inline.is("C");

const crowd = create_crowd(guard, 10);
send(crowd, 3, "see");
crowd.counts().Chase satisfies number;
crowd.read("hp", new Float32Array(10)) satisfies Float32Array;
crowd.set("speed", 3);
// @ts-expect-error a misspelt event
crowd.broadcast("sea");
// @ts-expect-error a param is not a column
crowd.write("speed", []);
// @ts-expect-error a misspelt state
crowd.agents("Chace");

// With nothing to infer from, any name compiles.
declare const typed: Definition;
declare const untyped: any; // eslint-disable-line @typescript-eslint/no-explicit-any
const imported = { order: "act-first", states: [{ name: "A", type: "final" }], transitions: [{ from: "A", on: "go" }] };
for (const loose of [create_machine("{}"), create_machine(typed), create_machine(untyped)]) {
  loose.send("anything");
  loose.is("Anything");
  loose.set("anything", 1);
}
create_machine(imported).is("Anything");
export const kept: Machine[] = [create_machine(typed), machine, inline];
