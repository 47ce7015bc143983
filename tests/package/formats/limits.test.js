// These run in wasm, whose stack and memory are smaller than a native program's.
import { export_machine, import_machine, init } from "stateyard/tools";
import { beforeAll, expect, test } from "vitest";
import { refusalOf } from "./machines.js";

beforeAll(() => init());

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join("");
const laughs = times(9, (level) => `<!ENTITY a${level + 1} "${`&a${level};`.repeat(10)}">`);

test.each(
  Object.entries({
    "16 MB": () => "from,on,to\n" + " ".repeat(2 ** 24),
    "100,000": () => "from,on,to\n" + "A,go,B\n".repeat(100_001),
    "10,000": () => "stateDiagram\n" + times(10_001, (index) => `S${index}\n`),
    "64 deep, in Mermaid": () => "stateDiagram\n" + times(50_000, (index) => `state S${index} {\n`),
    "64 deep, by mentions": () => "stateDiagram\n" + times(9_000, (index) => `state S${index} {\nS${index + 1}\n}\n`),
    "64 deep, in SCXML": () => `<scxml>${"<state>".repeat(100_000)}${"</state>".repeat(100_000)}</scxml>`,
    "64 deep, in XState": () => '{"states":{"a":'.repeat(70) + "{}" + "}}".repeat(70),
    "128 deep, in <if>": () =>
      `<scxml><state><onentry>${'<if cond="true">'.repeat(50_000)}${"</if>".repeat(50_000)}</onentry></state></scxml>`,
    "128 deep, in brackets": () => `<scxml><state><transition cond="${"(".repeat(50_000)}"/></state></scxml>`,
    "16 MB, by nested entities": () => `<!DOCTYPE x [<!ENTITY a0 "ha">${laughs}]><scxml name="&a9;"/>`,
    "16 MB, by one entity": () =>
      `<!DOCTYPE x [<!ENTITY a "${"x".repeat(50_000)}">]><scxml name="${"&a;".repeat(50_000)}"/>`,
  }),
)("the limit of %s is named", (title, make) => {
  expect(refusalOf(() => import_machine(make()))[0].message).toContain(`limit of ${title.split(", ")[0]}`);
});

test("states nested to the limit cross every format", () => {
  const nested = (depth) => (depth === 64 ? { name: "S64" } : { name: `S${depth}`, states: [nested(depth + 1)] });
  const definition = { states: [nested(1)], transitions: [{ from: "S64", on: "go", to: "S1" }] };
  for (const format of ["csv", "mermaid", "scxml", "xstate"]) {
    expect(JSON.stringify(import_machine(export_machine(definition, format)).definition.states)).toContain(
      '["S64"]' + "}]".repeat(63),
    );
  }
});
