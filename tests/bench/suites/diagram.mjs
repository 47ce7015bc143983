// The diagram's layout, beside dagre. Dagre can't draw an arrow to a state that has children, so both get flat machines.
import dagre from "@dagrejs/dagre";
import { build } from "vite";
import { inRoot } from "../../../scripts/shell.mjs";
import { finish, lettering, randomMachine } from "../../page/diagram/machines.mjs";
import { median } from "../harness.mjs";

const lib = { entry: inRoot("www/src/editor/diagram/layout/layout.ts"), formats: ["es"] };
const [{ output }] = await build({ configFile: false, logLevel: "silent", build: { lib, write: false } });
const { layOut } = await import(`data:text/javascript,${encodeURIComponent(output[0].code)}`);

const options = { ...lettering, frame: { width: 600, height: 350 } };

function flatMachine(states, rows) {
  return { transitions: randomMachine(1, states, rows).transitions };
}

/** Dagre is given the boxes and labels ready measured. */
function withDagre({ states, arrows }) {
  const graph = new dagre.graphlib.Graph().setGraph({ rankdir: "LR" });
  for (const { node, box } of states) graph.setNode(node.id, { width: box.width, height: box.height });
  for (const { edge, box } of arrows) graph.setEdge(edge.from.id, edge.to.id, { width: box.width, height: box.height });
  dagre.layout(graph);
}

async function beside(bench, states, rows, rounds) {
  const machine = flatMachine(states, rows);
  const previous = finish(layOut(machine, options));
  const edited = { transitions: machine.transitions.with(0, { ...machine.transitions[0], when: "hp > 1" }) };
  const peer = () => withDagre(previous);
  const size = `${states} states and ${rows} rows`;
  const first = () => finish(layOut(machine, options));
  const again = () => finish(layOut(edited, { ...options, previous }));
  await bench.compare(`First layout of ${size}`, { stateyard: first, dagre: peer }, { unit: "layout", rounds });
  await bench.compare(
    `Layout after an edit, ${size}`,
    { stateyard: again, dagre: peer },
    { unit: "layout", rounds, targets: { dagre: 2 } },
  );
  const grown = { transitions: [...machine.transitions, { from: previous.states[0].node.id, on: "new", to: "New" }] };
  const more = () => finish(layOut(grown, { ...options, previous }));
  await bench.compare(
    `Layout after a new state and row, ${size}`,
    { stateyard: more, dagre: peer },
    { unit: "layout", rounds },
  );
}

function longestStep(machine) {
  const work = layOut(machine, options);
  let longest = 0;
  for (let done = false; !done;) {
    const start = performance.now();
    ({ done } = work.next());
    longest = Math.max(longest, performance.now() - start);
  }
  return longest;
}

export default {
  small: (bench) => beside(bench, 8, 14, 15),
  large: (bench) => beside(bench, 120, 240, 3),

  async growth(bench) {
    const [small, large] = [randomMachine(1, 500, 1000), randomMachine(1, 5000, 10_000)];
    const times = await bench.compare(
      "First layout of nested machines",
      { "1,000 rows": () => finish(layOut(small, options)), "10,000 rows": () => finish(layOut(large, options)) },
      { unit: "layout", rounds: 5 },
    );
    bench.report("Layout of 10,000 rows over that of 1,000", times["10,000 rows"] / times["1,000 rows"], "x", {
      atMost: 20,
    });
    const longest = median([1, 2, 3].map(() => longestStep(large)));
    bench.report("Longest that the layout of 10,000 rows keeps a key press waiting", longest, "ms", { atMost: 33 });
  },
};
