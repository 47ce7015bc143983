import { readFileSync } from "node:fs";
import { create_crowd, create_machine, init } from "stateyard";
import { expect, test } from "vitest";
import { guard, refusal, toggle } from "./support.js";

await init();

test("a crowd saved in format 1 still opens, whole", () => {
  const stored = JSON.parse(readFileSync(new URL("../../stored/crowd-format-1.json", import.meta.url), "utf8"));
  const crowd = create_crowd(stored.definition, 0, { snapshot: stored.snapshot });
  expect(crowd.add()).toBe(1);
  crowd.tick(1);
  crowd.broadcast("wake");
  crowd.tick(2);
  const agents = [0, 1, 2].map((id) => [
    crowd.state(id),
    ...["luck", "beats", "mail"].map((name) => crowd.get(id, name)),
  ]);
  expect({ agents, speed: crowd.get("speed"), far: String(crowd.get(0, "far")) }).toEqual(stored.afterwards);
});

test("a snapshot opens under a later definition by the rules of update", () => {
  const old = create_machine(guard, { vars: { gap: 10, hp: 7 } });
  old.tick(0);
  const heard = [];
  const later = {
    name: "guard",
    vars: { hp: 100, mana: 3 },
    states: ["Patrol", { name: "Combat", states: ["Circle"] }],
  };
  const machine = create_machine(later, { snapshot: old.snapshot(), listener: (notice) => heard.push(notice) });
  expect([machine.get("hp"), machine.get("mana"), heard]).toEqual([7, 3, [{ type: "enter", state: "Circle" }]]);
});

test("a snapshot is not bound by the limit on text", () => {
  const crowd = create_crowd(guard, 500_000);
  crowd.set(499_999, "hp", 1);
  const snapshot = crowd.snapshot();
  expect(snapshot.data.length).toBeGreaterThan(2 ** 24);
  expect(create_crowd(guard, 0, { snapshot }).get(499_999, "hp")).toBe(1);
}, 60_000);

const good = create_machine(guard).snapshot();

test.each([
  ["null", null, "not a Stateyard snapshot"],
  ["XState's", { status: "active", value: "Patrol", context: {} }, "not a Stateyard snapshot"],
  ["one still in text", JSON.stringify(good), "not a Stateyard snapshot"],
  ["one with no data", { ...good, data: undefined }, "damaged"],
  ["one cut short", { ...good, data: good.data.slice(0, -8) }, "damaged"],
  ["one with a changed letter", { ...good, data: good.data.replace(/A/, "B") }, "damaged"],
  ["one from a later version", { ...good, format: 2 }, "has format 2"],
  ["a crowd's", create_crowd(guard, 1).snapshot(), "create_crowd"],
  ["a crowd's, relabelled", { ...create_crowd(guard, 2).snapshot(), stateyard: "machine" }, "damaged"],
  ["another machine's", create_machine(toggle).snapshot(), "another machine"],
  ["that of one with another name", create_machine({ name: "door", states: ["Patrol", "Open"] }).snapshot(), '"door"'],
])("%s is refused", (_, snapshot, message) => {
  expect(refusal(() => create_machine(guard, { snapshot })).message).toContain(message);
});
