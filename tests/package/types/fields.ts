// Compiled by literals.test.js. Each marked line must fail, and no other may.
import { create_crowd, create_machine, send } from "stateyard";
import type { EventName, Listener, Machine, Notice, Payload, Place, Scalar, StateName, Variables } from "stateyard";

const knight = {
  vars: { note: "A remark", hp: 100, mood: "calm", foe: { type: "agent" }, home: { type: "place", value: [1, 2] } },
  events: {
    note: "A remark",
    spare: {},
    hit: { damage: "number", source: "agent" },
    wear: { item: "text", note: "text", at: "place" },
  },
  states: ["Idle", { name: "Fight", states: [{ name: "Swing", enter: `emit( "swing" , hard: true)` }] }],
  transitions: [
    { from: "*", on: "hit", do: "hp -= event.damage * event.scale; emit('hurt', left: hp, cry: 'Ow, ow', by: foe)" },
    { from: "*", on: "wear", do: "if hp > 0 { emit('mood', now: mood, level: min(hp, 3), n: 2) }\nmood = event.item" },
    { from: "Idle", on: "heal", do: "hp += event.amount; goal = target", to: "Fight" },
  ],
} as const;
const machine = create_machine(knight, { vars: { mood: "cross", home: { x: 1, y: 2 } } });
const crowd = create_crowd(knight, 2);

machine.get("mood") satisfies string;
machine.get("home") satisfies Place | null;
machine.get("goal")?.x satisfies number | undefined;
machine.set("foe", { any: "object" });
machine.set("target", null);
// @ts-expect-error a number for text
machine.set("mood", 1);
// @ts-expect-error half a place
machine.set("home", { x: 1 });
// @ts-expect-error a place may be missing
machine.get("home") satisfies Place;
// @ts-expect-error the table never mentions it
machine.get("sender");
// @ts-expect-error a remark is no variable
machine.get("note");
create_machine({ vars: { goal: 3 }, states: ["A"] }).get("goal") satisfies number;

const blow = { damage: 1, unread: ["anything"] };
machine.send("hit", blow);
machine.send("spare");
machine.send("hit", { damage: 1, source: machine, scale: true });
machine.send(machine.event("wear"), { item: "hat", note: "new", at: { x: 0, y: 0 } });
machine.send("heal", { amount: 1, unread: "anything" });
// @ts-expect-error text for a number
machine.send("hit", { damage: "1" });
// @ts-expect-error a misspelt field
machine.send("hit", { damge: 1 });
// @ts-expect-error a number for text, through a handle
machine.send(machine.event("wear"), { item: 1 });
// @ts-expect-error text for a field that is read and not declared
machine.send("heal", { amount: "1" });
// @ts-expect-error the same, to the function
send(machine, "wear", { item: 1 });
// @ts-expect-error the same, to a crowd
crowd.broadcast("wear", { item: 1 });

machine.subscribe((notice) => {
  if (notice.type !== "emit") return;
  notice.name satisfies "swing" | "hurt" | "mood";
  if (notice.name === "swing") notice.data.hard satisfies boolean;
  if (notice.name === "mood") [notice.data.now, notice.data.level, notice.data.n] satisfies [string, number, number];
  if (notice.name === "hurt") {
    notice.data.left satisfies number;
    // @ts-expect-error a number is not text
    notice.data.left satisfies string;
    // @ts-expect-error a misspelt field is no number
    notice.data.leftt satisfies number;
  }
  // @ts-expect-error a misspelt emit
  return notice.name === "hurts";
});
// @ts-expect-error a misspelt emit, in a crowd
crowd.subscribe((notice) => notice.type === "emit" && notice.name === "hurts");

// Code that is written for any machine takes a typed one.
declare const payload: Payload;
declare const field: string;
declare const listener: Listener;
declare const hear: (notice: Notice) => void;
const door = create_machine({ transitions: [{ from: "A", on: "go", do: "emit('a', n: event.n); emit('b')" }] });
door.send("go", payload);
door.subscribe(listener);
door.subscribe(hear);
door.subscribe((notice) => notice.type === "emit" && ([notice.data[field], notice.data.n] satisfies Scalar[]));
export const loose: Machine = machine;
loose.get("anything") satisfies Scalar;
loose.set("anything", "text");
export function relay<D>(to: Machine<D>, event: EventName<D>, told: (notice: Notice<StateName<D>>) => void): void {
  to.send(event, payload);
  to.subscribe(told);
  to.subscribe((notice) => notice.type === "emit" && [notice.name.length, notice.data.anything]);
}
export const start: Variables<{ vars: { hp: number }; enter: string }> = { hp: 1 };

// An emit whose name can't be read might have any.
declare const action: string;
create_machine({
  transitions: [
    { from: "A", do: action },
    { from: "A", do: "emit('a')" },
  ],
}).subscribe((notice) => notice.type === "emit" && notice.name === "b");
create_machine({ transitions: [{ from: "A", do: "emit('it\\'s')" }] }).subscribe(
  (notice) => notice.type === "emit" && notice.name === "it's",
);
