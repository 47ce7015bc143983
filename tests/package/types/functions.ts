// Compiled by literals.test.js. Each marked line must fail, and no other may.
import { create_crowd, create_machine, type Definition, type Functions, type Place } from "stateyard";

const guard = {
  functions: {
    note: "A remark",
    can_see: { args: { who: "agent" }, returns: "boolean", stand_in: "sees(who)" },
    play: { args: { clip: "text" } },
    jump: { args: { across: "number", up: "number" } },
    throw_at: { args: { item: "text", at: "place" } },
    lair: { returns: "place" },
  },
  states: ["Patrol", { name: "Chase", enter: "play('run')", tick: "move_to(player, 20)" }],
  transitions: [{ from: "Patrol", when: "can_see(player)", to: "Chase" }],
} as const;

const self = { x: 0, y: 0, clip: "" };
const needed = { can_see: () => true, play() {} };

create_machine(guard, {
  self,
  functions: {
    can_see: (own, who) => who.x > own.x,
    play: (own, clip) => (own.clip = clip.toUpperCase()),
    jump: (own, across, up) => (own.x += across * up),
    throw_at: (_own, item: string, at: Place) => [item, at],
    lair: (own) => own,
    player: () => null,
    move_to: (own, place, speed) => (own.x = place.x * speed),
    position: (agent) => agent.body,
  },
});
create_crowd(guard, 2, { functions: { ...needed, play: (id: number, clip) => [id, clip.length] } });
export const shared: Functions<typeof guard> = needed;

// @ts-expect-error one that the table calls is missing
create_machine(guard, { functions: { play() {} } });
// @ts-expect-error a misspelt built-in
create_machine(guard, { functions: { ...needed, moveto() {} } });
// @ts-expect-error the wrong result
create_machine(guard, { functions: { ...needed, can_see: () => 1 } });
// @ts-expect-error an async sense
create_machine(guard, { functions: { ...needed, can_see: async () => true } });
// @ts-expect-error the wrong argument
create_machine(guard, { functions: { ...needed, play: (_own, clip: number) => clip } });
// @ts-expect-error the wrong argument, of two
create_machine(guard, { functions: { ...needed, jump: (_own, _across, up: string) => up } });
// @ts-expect-error too many arguments
create_machine(guard, { functions: { ...needed, throw_at: (_own: 1, _item: 1, _at: 1, _more: 1) => 0 } });
// @ts-expect-error the wrong argument, of a built-in
create_machine(guard, { functions: { ...needed, move_to: (_own, place: number) => place } });
// @ts-expect-error self has no such member
create_machine(guard, { self, functions: { ...needed, play: (own) => own.anims } });

// A declared function hides a built-in.
create_machine(
  { functions: { say: { args: { line: "number" } } }, states: [{ name: "A", enter: "say(1)" }] },
  { functions: { say: (_own, line) => line satisfies number } },
);

// With nothing to infer from, any function compiles.
declare const typed: Definition;
const imported = {
  states: ["A"],
  functions: { see: { args: { who: "agent" }, returns: "boolean" } },
  enter: "x = see(target)",
};
create_machine(typed, { functions: { anything: (own, a, b) => [own, a, b] } });
create_machine("{}", { functions: { anything: (own, a, b) => [own, a, b] } });
create_machine(imported, { functions: { see: (own, who) => own.sees(who), face: (_own, place) => place.x } });
