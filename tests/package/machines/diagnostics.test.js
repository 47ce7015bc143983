import { check, init } from "stateyard/tools";
import { expect, test } from "vitest";

await init();

test("a diagnostic has its place as keys, even where its path needs brackets", () => {
  const [problem] = check({ vars: { "a.b": 1 }, states: ["Idle"] });
  expect(problem).toMatchObject({ path: 'vars["a.b"]', keys: ["vars", "a.b"] });
});

test("arguments are names, numbers, lists and other entries, and never English", () => {
  const [wrong, unknown] = check({ states: ["Patrol", "Chase"], vars: [], transitions: [{ from: "Sleep" }] });
  expect(wrong).toMatchObject({ id: "wrong_type", args: { wanted: { id: "an_object" }, found: { id: "a_list" } } });
  expect(unknown).toMatchObject({
    id: "no_state",
    args: { name: "Sleep" },
    advice: { id: "choose_from", args: { names: ["Patrol", "Chase"] } },
  });
  expect(check("{\n  1")[0]).toMatchObject({ id: "json_lacks_key", args: { line: 2, column: 3 } });
});

test("a long name is cut short in the message, and whole in the arguments", () => {
  const name = "x".repeat(100);
  const [problem] = check({ states: ["Idle"], initial: name });
  expect(problem.message).toBe(`no state named "${"x".repeat(60)}…"`);
  expect(problem.args).toEqual({ name });
});

test("a row out of a nested final state gets a warning, whose help clears it", () => {
  const machine = (row) => ({
    states: [{ name: "Job", states: ["Work", { name: "Over", type: "final" }] }, "Idle"],
    transitions: [{ from: "Work", after: 1, to: "Over" }, row],
  });
  expect(check(machine({ from: "Over", on: "rest", to: "Idle" }))).toMatchObject([
    { severity: "warning", code: "leaves-final", path: "transitions[1].from", args: { state: "Over", parent: "Job" } },
  ]);
  expect(check(machine({ from: "Job", on: "done.state.Job", to: "Idle" }))).toEqual([]);
});
