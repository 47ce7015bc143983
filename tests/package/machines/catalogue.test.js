import { readdirSync, readFileSync } from "node:fs";
import { create_machine, init } from "stateyard";
import { create_world, init as init_world } from "stateyard/world";
import { expect, test } from "vitest";
import { PHRASES, PROBLEMS } from "../../../crate/js/errors/catalogue.ts";
import { guard, refusal, toggle } from "./support.js";

await Promise.all([init(), init_world()]);

test("an error that starts in JavaScript has its entry and arguments beside its English", () => {
  const error = refusal(() => create_machine(guard).send("hit", { damage: [] }));
  expect(error.message).toBe('the field "damage" is of type object. Pass a number, true or false.');
  expect(error.diagnostics[0]).toMatchObject({
    code: "bad-value",
    id: "wrong_argument",
    args: {
      name: { id: "the_field", args: { name: "damage" } },
      found: { id: "of_type", args: { type: "object" } },
      wanted: { id: "a_number_or_boolean" },
    },
    advice: { id: "wrong_argument.help", message: "Pass a number, true or false." },
  });
});

test("a name that looks like a gap stays as it is", () => {
  expect(refusal(() => create_machine(toggle, { "{keys}": 1 })).message).toMatch(
    /^unknown key "{keys}" in the options/,
  );
});

test.each([
  ["a bare machine", () => create_world({ states: ["A"], tick: "x = 1" }), "tick", ["tick"]],
  ["an option", () => create_world(toggle, { seed: 0.5 }), "seed", ["seed"]],
])("a world's error about %s has the same place in its keys as in its path", (_, call, path, keys) => {
  expect(refusal(call).diagnostics[0]).toMatchObject({ path, keys });
});

test("every entry is used", () => {
  const source = ["crate/js", "www/src/inspector"]
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((file) => `${folder}/${file}`))
    .filter((file) => /\.tsx?$/.test(file))
    .map((file) => readFileSync(file, "utf8"))
    .join();
  expect(Object.keys({ ...PROBLEMS, ...PHRASES }).filter((id) => !source.includes(`"${id}"`))).toEqual([]);
});
