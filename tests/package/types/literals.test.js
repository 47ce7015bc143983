import { mkdirSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { inRoot } from "../../../scripts/shell.mjs";
import { compile } from "./compile.js";

test("names, fields and signatures are inferred from a literal definition, and a wrong one fails to compile", () => {
  const files = ["names", "fields", "functions"].map((name) => inRoot(`tests/package/types/${name}.ts`));
  expect(compile(files).errors).toBe("");
});

test("the checker's work on a literal table grows no faster than its rows", () => {
  const [small, large] = [50, 200].map((count) => {
    const each = (make) => Array.from({ length: count }, (_, n) => make(n));
    const definition = {
      vars: { hp: 100 },
      functions: { play: { args: { clip: "text" } }, near: { args: { range: "number" }, returns: "boolean" } },
      states: each((n) => ({ name: `S${n}`, enter: `play('clip ${n}')` })),
      transitions: each((n) => ({
        from: `S${n}`,
        on: `go${n}`,
        when: `near(${n}) and hp > event.damage`,
        do: `hp -= event.cost${n}; emit('done${n}', left: hp, mood: 'calm')`,
        to: `S${(n + 1) % count}`,
      })),
    };
    mkdirSync(inRoot("target/types"), { recursive: true });
    const file = inRoot(`target/types/rows-${count}.ts`);
    writeFileSync(
      file,
      `import { create_machine } from "stateyard";
      const machine = create_machine(${JSON.stringify(definition)}, { functions: { play() {}, near: () => true } });
      machine.send("go7", { cost7: 1 });
      machine.subscribe((notice) => notice.type === "emit" && notice.name === "done7" && notice.data.left + 1);
      // @ts-expect-error
      machine.subscribe((notice) => notice.type === "emit" && notice.name === "done");`,
    );
    return compile([file], { skipLibCheck: true });
  });
  expect([small.errors, large.errors]).toEqual(["", ""]);
  expect(large.work).toBeLessThan(small.work * 4.5);
});
