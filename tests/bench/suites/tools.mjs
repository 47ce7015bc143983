import { readFileSync } from "node:fs";
import * as tools from "stateyard/tools";

const guard = JSON.parse(readFileSync(new URL("../../../www/examples/guard.json", import.meta.url), "utf8"));
const rowsOf = (count, row) => Array.from({ length: count }, (_, at) => row(at, count));

/** Shapes that would each make a careless check quadratic. */
const TABLES = {
  "a ring of states": (at, count) => ({
    from: `S${at >> 1}`,
    when: at % 2 ? "x < 10" : "x > 20 and y < 5",
    to: `S${((at >> 1) + (at % 2 ? count / 2 - 1 : 2)) % (count / 2)}`,
  }),
  "all from one state": (at) => ({ from: "Hub", when: `x == ${at} and y > 0`, to: `S${at % 50}` }),
  "one chain of always rows": (at, count) => ({
    from: `S${at}`,
    always: true,
    when: "x > y",
    to: `S${(at + 1) % count}`,
  }),
};

async function checking(bench) {
  await tools.init();
  for (const [shape, row] of Object.entries(TABLES)) {
    const [small, large] = [1000, 10_000].map((count) => ({ vars: { x: 0, y: 0 }, transitions: rowsOf(count, row) }));
    if (tools.check(large).some(({ severity }) => severity === "error")) throw new Error(`${shape} does not compile`);
    const contenders = { "1,000 rows": () => tools.check(small), "10,000 rows": () => tools.check(large) };
    const times = await bench.compare(`check, ${shape}`, contenders, { rounds: 9 });
    bench.report(`check, ${shape}: 10,000 rows over 1,000`, times["10,000 rows"] / times["1,000 rows"], "x", {
      atMost: 15,
    });
  }
}

async function editing(bench) {
  await tools.init();
  const large = { vars: { x: 0, y: 0 }, transitions: rowsOf(10_000, TABLES["a ring of states"]) };
  const sources = {
    "the guard": [{ document: guard, machine: "guard" }, "reload"],
    "10,000 rows": [{ document: large }, "x"],
  };
  for (const [name, [source, variable]] of Object.entries(sources)) {
    const calls = {
      check: () => tools.check(source.document),
      completions: () => tools.completions(source, ["when"], "1 < r", 5),
      rename: () =>
        tools.rename(source.document, { kind: "var", machine: source.machine, from: variable, to: "other" }),
    };
    for (const [call, run] of Object.entries(calls))
      await bench.compare(`${call}, ${name}`, { Stateyard: run }, { rounds: 5, independent: true });
  }
}

export default { checking, editing };
