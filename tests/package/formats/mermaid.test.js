// What needs Mermaid itself. The rest is in crate/tests/formats/mermaid.rs.
import { state as parser } from "@mermaid-js/diagram-state";
import mermaid from "mermaid";
import { create_machine, init as initCore } from "stateyard";
import { export_machine, import_machine, init } from "stateyard/tools";
import { beforeAll, expect, test } from "vitest";
import { dice, randomMachine, seeds } from "./machines.js";

beforeAll(() => Promise.all([init(), initCore()]));

const diagram = (body) => `stateDiagram-v2\n${body}\n`;
const read = (body) => import_machine(diagram(body)).definition;

/** What Mermaid itself makes of the text. */
async function drawn(text) {
  await mermaid.parse(text);
  return parser.parse(text, { config: {} }).model;
}

/** Every state that clicking on events can reach. */
function clickThrough(definition) {
  const events = [...new Set(definition.transitions.flatMap((row) => row.on ?? []))].filter(
    (event) => !event.startsWith("done."),
  );
  const entered = new Set();
  const listener = ({ type, state }) => type === "enter" && entered.add(state);
  const start = create_machine(definition, { listener });
  const found = new Map([[start.leaves.join(), start.snapshot()]]);
  for (const snapshot of found.values()) {
    for (const event of events) {
      const machine = create_machine(definition, { snapshot, listener });
      machine.send(event);
      machine.tick(0);
      if (!found.has(machine.leaves.join())) found.set(machine.leaves.join(), machine.snapshot());
      machine.dispose();
    }
  }
  return [...entered].sort();
}

test.each([
  ["A --> B\nA --> C\nB --> D : x\nB --> E : x", "A B C D E"],
  ["Z : alone\nB --> C\nC --> Z", "B C Z"],
  ["[*] --> A : new\n[*] --> B : saved\nA --> [*] : quit", "A B End Start"],
  ["[*] --> A\nA --> B : go [ready]\nB --> B : *", "A B"],
  ["state f <<fork>>\n[*] --> f\nf --> A\nf --> B\nA --> C\nB --> C", "A B C f"],
  ["state c <<choice>>\n[*] --> c\nc --> Y : yes\nc --> N : no", "N Y c"],
  ["[*] --> P\nstate P {\n[*] --> A\nA --> Q : out\n}\nstate Q {\n[*] --> B\nB --> P\n}", "A B P Q"],
  ["[*] --> P\nstate P\n{\nA --> B : n\n}\nP --> C : n\nstate E { }\nC --> E", "A B C E P"],
])("%j can be clicked through", async (body, states) => {
  await drawn(diagram(body));
  expect(clickThrough(read(body))).toEqual(states.split(" "));
});

test("any run of statements that Mermaid draws imports and starts", async () => {
  let count = 0;
  for (const seed of seeds(600)) {
    const { below, pick } = dice(seed);
    const id = () => pick(["A", "B", "C", "D", "甲", "[*]", "[*]", "f", "c"]);
    const name = () => pick(["A", "B", "C", "D", "甲", "f", "c"]);
    const label = () =>
      pick([
        "",
        "",
        " : go",
        ":a/b",
        " : [x > 1]",
        " : e [x] / y = 1",
        " : [x]",
        " : / x = true",
        " : [else]",
        " : a;b",
        ' : "q" {z}',
        " : [true]",
      ]);
    const statements = (depth) => Array.from({ length: 1 + below(6) }, () => statement(depth)).join("\n");
    const statement = (depth) =>
      pick([
        ...Array(6).fill(() => `${id()} --> ${id()}${label()}`),
        () => `state ${name()} <<${pick(["fork", "join", "choice"])}>>`,
        () => `state "${pick(["T", "A", " ", "*"])}" as ${name()}`,
        () => `${name()}${label()}`,
        () => `note right of ${name()} : n`,
        () => (depth > 0 ? "--" : "direction LR"),
        () => (depth < 2 ? `state ${name()} {\n${statements(depth + 1)}\n}` : name()),
      ])();
    const text = diagram(statements(0));
    const model = await drawn(text).catch(() => undefined);
    if (!model?.states.length) continue;
    count++;
    expect(() => clickThrough(import_machine(text).definition), text).not.toThrow();
  }
  expect(count).toBeGreaterThan(400);
});

test.each([false, true])(
  "Mermaid reads an export as the same states and arrows (awkward names: %s)",
  async (awkward) => {
    const shown = (text) => text.replace(/&#(\d+);/g, (_, code) => String.fromCodePoint(code));
    for (const seed of seeds(100)) {
      const { definition } = randomMachine(seed, { awkward });
      const model = await drawn(export_machine(definition, "mermaid"));
      const boxes = model.states.filter(({ kind }) => kind === "plain" || kind === "composite");
      const names = new Map(boxes.map(({ id, descriptions }) => [id, shown(descriptions[0] ?? id)]));
      const parentOf = ({ parent }) => names.get(model.regions.find(({ id }) => id === parent)?.parent ?? parent);
      const nest = (states, parent) =>
        states.flatMap(({ name, states = [] }) => [[name, parent], ...nest(states, name)]);
      const wanted = nest(definition.states);
      if (definition.transitions.some(({ from }) => from === "*")) wanted.push(["Any state", undefined]);
      expect(boxes.map((box) => [names.get(box.id), parentOf(box)]).sort(), `seed ${seed}`).toEqual(wanted.sort());
      const arrows = model.transitions.filter(({ from, to }) => names.has(from) && !to.endsWith("_end"));
      const sources = definition.transitions.flatMap(({ from, on = 0 }) =>
        [from].flat().flatMap((name) => [on].flat().map(() => name)),
      );
      expect(
        arrows.map(({ from }) => names.get(from).replace("Any state", "*")),
        `seed ${seed}`,
      ).toEqual(sources);
    }
  },
);
