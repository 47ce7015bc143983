// Import and export: how time grows with the table, and against the libraries whose formats these are.
import { state as mermaid } from "@mermaid-js/diagram-state";
import { create_machine, init as initCore } from "stateyard";
import { export_machine, import_machine, init } from "stateyard/tools";
import { createMachine } from "xstate";

/** Ten rows to a state, a third of them guarded and a third with an action. */
function table(rows) {
  const states = rows / 10;
  const row = (_, index) => ({
    from: `S${Math.floor(index / 10)}`,
    on: `e${index % 10}`,
    to: `S${(index * 7 + 1) % states}`,
    ...(index % 3 === 0 && { when: "hp > 10" }),
    ...(index % 3 === 1 && { do: "hp -= 1" }),
  });
  return { vars: { hp: 100 }, transitions: Array.from({ length: rows }, row) };
}

const SIZES = [1_000, 10_000, 100_000];

/** XState's JSON for the largest table is over the limit on text unless it is on one line. */
const textOf = (rows, format) => {
  const text = export_machine(table(rows), format);
  return format === "xstate" ? JSON.stringify(JSON.parse(text)) : text;
};

async function growth(bench, title, callOf) {
  const perRow = [];
  for (const rows of SIZES) {
    const options = { per: rows, unit: "row", rounds: 3, calls: Math.ceil(20_000 / rows) };
    const times = await bench.compare(
      `${title}, ${rows.toLocaleString("en")} rows`,
      { Stateyard: callOf(rows) },
      options,
    );
    perRow.push(times.Stateyard);
  }
  bench.report(`${title}: time per row at 100,000 rows over that at 10,000`, perRow[2] / perRow[1], "×", {
    atMost: 1.5,
  });
}

const importing =
  (format, edit = (text) => text) =>
  async (bench) => {
    await init();
    await growth(bench, `Import ${format}`, (rows) => {
      const text = edit(textOf(rows, format));
      bench.assertSame("rows", { written: rows, read: import_machine(text).definition.transitions.length });
      return () => import_machine(text);
    });
  };

export default {
  "import csv": importing("csv"),
  // Without an export's comments, each label is judged as prose or code.
  "import mermaid": importing("mermaid", (text) => text.replace(/%% stateyard.*/g, "")),
  "import scxml": importing("scxml"),
  "import xstate": importing("xstate"),

  async export(bench) {
    await init();
    const definition = table(10_000);
    for (const format of ["csv", "mermaid", "scxml", "xstate", "csharp"]) {
      const options = { per: 10_000, unit: "row", rounds: 5 };
      await bench.compare(
        `Export ${format}, 10,000 rows`,
        { Stateyard: () => export_machine(definition, format) },
        options,
      );
    }
  },

  async peers(bench) {
    await Promise.all([init(), initCore()]);
    for (const rows of [20, 2_000]) {
      const options = { per: rows, unit: "row", independent: true };
      const diagram = textOf(rows, "mermaid");
      const parse = () =>
        mermaid.parse(diagram, { config: {}, limits: { maxEdges: Infinity, maxNodes: Infinity, maxDepth: 64 } });
      bench.assertSame("arrows", {
        ours: import_machine(diagram).definition.transitions.length,
        theirs: parse().model.transitions.length - 1,
      });
      await bench.compare(
        `Read a Mermaid diagram, ${rows} arrows`,
        { Stateyard: () => import_machine(diagram), "Mermaid's parser": parse },
        options,
      );
      const config = textOf(rows, "xstate");
      const contenders = {
        Stateyard: () => create_machine(import_machine(config).definition).dispose(),
        XState: () => createMachine(JSON.parse(config)),
      };
      await bench.compare(`From XState's JSON to a machine, ${rows} transitions`, contenders, options);
    }
  },
};
