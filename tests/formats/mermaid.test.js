import { state as parser } from "@mermaid-js/diagram-state";
import mermaid from "mermaid";
import { create_machine, init as initCore } from "stateyard";
import { export_machine, import_machine, init } from "stateyard/tools";
import { beforeAll, expect, test } from "vitest";
import { dice, randomMachine, refusalOf, seeds } from "./machines.js";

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

const PLAIN = "[*] --> Idle\nIdle --> Run : go\nRun --> Idle : stop";

test.each(
  Object.entries({
    "a README around it": `# Title\n\n\`\`\`mermaid\nflowchart LR\nA --> B\n\`\`\`\n\nText.\n\n  \`\`\`mermaid\n  ${diagram(PLAIN)}  \`\`\`\n\nMore --> text\n`,
    "the first version, and CRLF": diagram(PLAIN).replace("-v2", "").replaceAll("\n", "\r\n"),
    "front matter and a directive": `---\nconfig:\n  theme: dark\n---\n%%{init: {\n"theme": "base"}}%%\n%% first\n${diagram(PLAIN)}`,
    comments: diagram(PLAIN.replaceAll("\n", " %% why\n  %% A --> B\n")),
    "non-breaking spaces": diagram(`direction LR\n${PLAIN}`.replaceAll(" ", "\u00a0")),
    "no spaces": diagram(PLAIN.replaceAll(" ", "")),
    semicolons: diagram(PLAIN.replaceAll("\n", ";\n") + ";"),
    "one line": `stateDiagram-v2 [*] --> Idle Idle --> Run : go; Run --> Idle : stop`,
    styling: diagram(
      `direction LR\naccTitle: A\naccDescr {\nB\n}\nclassDef hot fill:#f00,color:white;\n${PLAIN.replace("> Run", "> Run:::hot")}\nclass Idle, Run hot\nstyle Run fill:#f9f\nclick Run href "x"`,
    ),
  }),
)("reads the same with %s", (_, text) => {
  expect(import_machine(text).definition).toEqual({
    states: ["Idle", "Run"],
    transitions: [
      { from: "Idle", on: "go", to: "Run" },
      { from: "Run", on: "stop", to: "Idle" },
    ],
  });
});

test.each([
  ["hit [hp > 0] / hp -= 1", { on: "hit", when: "hp > 0", do: "hp -= 1" }],
  ["ring / emit('bell'); n = 1", { on: "ring", do: "emit('bell'); n = 1" }],
  ["[gap &lt; 3]", { when: "gap < 3" }],
  ["success / failure", { on: "success / failure" }],
  ["POST /orders/new", { on: "POST /orders/new" }],
  ["click / openDoor()", { on: "click / openDoor()" }],
  ["retry [up to 3 times]", { on: "retry [up to 3 times]" }],
  ["pick [1]", { on: "pick [1]" }],
  ["go [kind == 'big']", { on: "go [kind == 'big']" }],
  ["timeout:<br/> 30 s; give up", { on: "timeout: 30 s; give up" }],
  ["after 5s", { on: "after 5s" }],
  ["发现玩家", { on: "发现玩家" }],
])("the label %s", (label, row) => {
  expect(read(`A --> B : ${label}`).transitions).toEqual([{ from: "A", to: "B", ...row }]);
});

test("titles name states, and descriptions and notes are kept", () => {
  const body = `[*] --> w : boot\nstate "Waiting<br>here" as w\nw : entry / tries = 0\nw : entry / open the door\nnote left of w\n  Be patient\nend note\nw --> 完成\n完成 --> [*]`;
  const { definition, notes } = import_machine(`---\ntitle: Queue\n---\n${diagram(body)}`);
  expect(definition).toEqual({
    name: "Queue",
    vars: { tries: 0 },
    states: [
      { name: "Waiting here", enter: "tries = 0", note: "entry / open the door\nBe patient\nboot" },
      { name: "完成", type: "final" },
    ],
    transitions: [{ from: "Waiting here", on: "to 完成", to: "完成" }],
  });
  expect(notes.map(({ line }) => line)).toEqual([5, 5, 12]);
});

test("a choice with guards is left at once, though it is declared after its use", () => {
  const definition = read("[*] --> A\nA --> c : go\nc --> Low : [else]\nc --> High : [n > 5]\nstate c <<choice>>");
  for (const [n, state] of [
    [0, "Low"],
    [9, "High"],
  ]) {
    const machine = create_machine(definition, { vars: { n } });
    machine.send("go");
    expect(machine.state).toBe(state);
  }
});

test("a fork runs its branches side by side, and its join waits for them all", () => {
  const machine = create_machine(
    read(
      "[*] --> f\nf --> A\nf --> B\nA --> A2 : a\nA2 --> j\nB --> j : b\nj --> C\nstate f <<fork>>\nstate j <<join>>",
    ),
  );
  expect(machine.leaves).toEqual(["A", "B"]);
  ["a", "b"].forEach((event) => machine.send(event));
  expect(machine.leaves).toEqual(["A2", "f 2 end"]);
  machine.send("A2 done");
  expect(machine.leaves).toEqual(["C"]);
});

test("regions run together, and a composite that finishes takes its unlabelled arrow", () => {
  const machine = create_machine(
    read("[*] --> On\nstate On {\n[*] --> A\nA --> [*] : a\n--\n[*] --> B\nB --> [*] : b\n}\nOn --> Off"),
  );
  expect(machine.leaves).toEqual(["A", "B"]);
  ["a", "b"].forEach((event) => machine.send(event));
  expect(machine.state).toBe("Off");
});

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

test.each([
  ["A --> B\nA -> C", "line 3", "not an arrow"],
  ["state A {\nB", "line 2", "never closed"],
  ["A\nnote left of A\ntext", "line 3", "never ends"],
])("%j is refused at its line", (body, path, words) => {
  expect(refusalOf(() => read(body))[0]).toMatchObject({ path, message: expect.stringContaining(words) });
});

test("a label may use a scene's senses and actions", () => {
  const { definition, notes } = import_machine(
    diagram(
      'A-->B: [distance(player) < 5]\nB-->A: see [distance(player) < 5] / say("hi")\nB-->C: [player > 1]\nC-->A: [x > 1]',
    ),
  );
  expect(definition.transitions).toEqual([
    { from: "A", when: "distance(player) < 5", to: "B" },
    { from: "B", on: "see", when: "distance(player) < 5", to: "A", do: 'say("hi")' },
    { from: "B", on: "[player > 1]", to: "C" },
    { from: "C", when: "x > 1", to: "A" },
  ]);
  expect(notes).toContainEqual({ line: null, message: expect.stringContaining("only in a scene") });
  expect(notes).toContainEqual({ line: 4, message: expect.stringContaining("event's name") });
});

test.each(["*", "go.*"])("the label %s shadows no other arrow, and an export keeps its wildcard", (on) => {
  const { definition, notes } = import_machine(diagram(`[*]-->A\nA-->B: ${on}\nA-->C: go`));
  expect(definition.transitions.map((row) => row.on)).toEqual([`${on} (B)`, "go"]);
  expect(notes).toEqual([{ line: 3, message: expect.stringContaining("other events") }]);
  const transitions = [{ from: "A", on, to: "B" }];
  expect(import_machine(export_machine({ transitions }, "mermaid")).definition.transitions).toEqual(transitions);
});
