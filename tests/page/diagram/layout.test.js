import { describe, expect, test } from "vitest";
import { sizeBoxes } from "../../../www/src/editor/diagram/layout/boxes.ts";
import { contains, distance, inflate, overlaps } from "../../../www/src/editor/diagram/layout/geometry.ts";
import { isWithin } from "../../../www/src/editor/diagram/layout/graph.ts";
import { judge } from "../../../www/src/editor/diagram/layout/judge.ts";
import { DETAILS, wrap } from "../../../www/src/editor/diagram/layout/labels.ts";
import { layOut } from "../../../www/src/editor/diagram/layout/layout.ts";
import { seeded } from "../../bench/harness.mjs";
import { finish, lettering, randomMachine } from "./machines.mjs";

const FRAMES = [
  { width: 600, height: 350 },
  { width: 330, height: 280 },
];

const lay = (machine, options) => finish(layOut(machine, { ...lettering, frame: FRAMES[0], ...options }));
const boxOf = (layout, id) => layout.states.find(({ node }) => node.id === id).box;
const holds = (outer, { x, y, width, height }) =>
  contains(inflate(outer, 0.01), { x, y }) && contains(inflate(outer, 0.01), { x: x + width, y: y + height });
const isOnBorder = (box, point) => contains(inflate(box, 0.1), point) && !contains(inflate(box, -0.1), point);

/** Every way in which a layout is unreadable. */
function faults({ states, arrows, bounds }) {
  const found = [];
  const boxes = new Map(states.map(({ node, box }) => [node, box]));
  for (const [index, { node, box }] of states.entries()) {
    if (!holds(boxes.get(node.parent) ?? bounds, box)) found.push(`${node.id} is outside its parent`);
    for (const other of states.slice(0, index)) {
      if (!isWithin(node, other.node) && overlaps(box, other.box)) found.push(`${node.id} is on ${other.node.id}`);
    }
  }
  for (const [index, { edge, box, curve }] of arrows.entries()) {
    const name = `${edge.from.id} → ${edge.to.id}`;
    if (!isOnBorder(boxes.get(edge.from), curve[0])) found.push(`${name} starts in the air`);
    if (!isOnBorder(boxes.get(edge.to), curve[4])) found.push(`${name} ends in the air`);
    if (!holds(bounds, box)) found.push(`${name} is out of bounds`);
    if (arrows.slice(0, index).some((other) => overlaps(box, other.box))) found.push(`${name} is on another label`);
    for (const { node, head, box: state } of states) {
      const inside = node.children.length > 0 && holds(state, box) && !overlaps(box, { ...state, ...head });
      if (overlaps(box, state) && !inside) found.push(`${name} is on ${node.id}`);
    }
  }
  return found;
}

function rowsShown({ states, arrows }) {
  const labels = [...states.map(({ head }) => head.label), ...arrows.map(({ label }) => label)];
  return new Set(labels.flatMap(({ entries }) => entries.flatMap(({ rows }) => rows)));
}

describe("random machines", () => {
  test("nothing overlaps, and every row is shown", () => {
    for (let seed = 1; seed <= 60; seed++) {
      const machine = randomMachine(seed, 1 + (seed % 12), seed % 23);
      const layout = lay(machine, { frame: FRAMES[seed % 2], detail: seed % 5 < 4 ? seed % 5 : undefined });
      expect(faults(layout), `seed ${seed}`).toEqual([]);
      expect(rowsShown(layout).size, `seed ${seed}`).toBe(machine.transitions.length);
    }
  });

  test.each([
    [8, 600],
    [300, 700],
  ])("nor with %i states and %i rows", (states, rows) => {
    const layout = lay(randomMachine(7, states, rows));
    expect(faults(layout)).toEqual([]);
    expect(rowsShown(layout).size).toBe(rows);
  });

  test("nor when states were dragged on top of each other", () => {
    for (let seed = 1; seed <= 30; seed++) {
      const machine = randomMachine(seed, 8, 14);
      const random = seeded(seed);
      const previous = lay(machine, { detail: 1 });
      const dragged = previous.states.filter(() => random() < 0.8);
      const at = new Map(dragged.map(({ node }) => [node.id, { x: random() * 150, y: random() * 80 }]));
      expect(faults(lay(machine, { previous, detail: 1, pins: { at, loose: false } })), `seed ${seed}`).toEqual([]);
    }
  });

  test("an edit moves no state past another", () => {
    for (let seed = 1; seed <= 20; seed++) {
      const machine = randomMachine(seed, 7, 10);
      const previous = lay(machine, { detail: 1 });
      const transitions = [...machine.transitions.slice(1), { from: machine.states[0].name, on: "new", to: "New" }];
      const next = lay({ ...machine, states: [...machine.states, "New"], transitions }, { previous, detail: 1 });
      const cells = ({ cells }) => Object.fromEntries([...cells].map(([node, cell]) => [node.id, cell]));
      const kept = Object.entries(cells(previous)).filter(([id]) => id in cells(next));
      expect(kept.length).toBeGreaterThanOrEqual(7);
      expect(cells(next), `seed ${seed}`).toMatchObject(Object.fromEntries(kept));
      expect(faults(next), `seed ${seed}`).toEqual([]);
    }
  });
});

const DOOR = {
  states: ["Shut", { name: "Moving", states: ["Opening", "Closing"] }, "Open"],
  transitions: [
    { from: "Shut", on: "push", to: "Opening" },
    { from: "Opening", after: 1, to: "Open" },
    { from: "Open", after: 3, to: "Closing" },
    { from: "Closing", after: 1, to: "Shut" },
  ],
};

test("a machine always gets the same diagram", () => {
  const boxes = () => lay(DOOR).states.map(({ box }) => box);
  expect(boxes()).toEqual(boxes());
});

test("a renamed state stays where it was", () => {
  const previous = lay(DOOR);
  const renamed = JSON.parse(JSON.stringify(DOOR).replaceAll("Moving", "Travel").replaceAll("Shut", "Fast"));
  expect(lay(renamed, { previous }).states.map(({ box }) => box)).toEqual(previous.states.map(({ box }) => box));
});

test("another machine of the same size is arranged afresh", () => {
  const other = { transitions: [..."ABCDE"].map((from) => ({ from, on: "go", to: "C" })) };
  const boxes = (options) => lay(other, options).states.map(({ box }) => box);
  expect(boxes({ previous: lay(DOOR) })).toEqual(boxes());
});

test("pinning every state where it is moves none, and moving one pin moves only that state", () => {
  const previous = lay(DOOR);
  const at = new Map(previous.states.map(({ node, origin }) => [node.id, origin]));
  at.set("Open", { x: at.get("Open").x + 900, y: at.get("Open").y });
  const next = lay(DOOR, { previous, pins: { at, loose: false } });
  for (const { node, box } of previous.states) {
    expect(distance(box, boxOf(next, node.id))).toBeCloseTo(node.id === "Open" ? 900 : 0);
  }
});

test("each kind of row and initial has its own drawing", () => {
  const { states, arrows } = lay({
    initial: "B2",
    states: ["A", { name: "B", states: [{ name: "H", type: "history", initial: "B2" }, "B1", "B2"] }],
    transitions: [
      { from: "*", on: "reset", to: "A" },
      { from: "*", on: "hit", do: "hp -= 1" },
      { from: "B", on: "again", to: "B1" },
      { from: ["A", "B1"], on: "go", to: "B2" },
      { from: "A", on: "also", to: "B2" },
      { from: "A", on: "loop", to: "A" },
      { from: "A", on: "typo", to: "Nowhere" },
    ],
  });
  expect(arrows.map(({ edge }) => `${edge.from.id} ${edge.to.id} ${edge.rows}`)).toEqual([
    "• B2 ",
    "H B2 ",
    "* A 0",
    "*B B1 2",
    "A B2 3,4",
    "B1 B2 3",
    "A A 5",
  ]);
  expect(states.filter(({ node }) => node.initial).map(({ node }) => node.id)).toEqual(["B1"]);
  expect(states.find(({ node }) => node.id === "*").node.rows).toEqual([1]);
});

test("a half-typed machine is drawn as far as it goes", () => {
  const junk = [null, 5, "", [], {}, { name: 3, states: "x", type: 9 }, { from: {}, to: [1], when: 4, after: [] }];
  for (const value of junk) {
    expect(faults(lay({ states: value, transitions: value, initial: value }))).toEqual([]);
    expect(faults(lay({ states: [value, "A", "A"], transitions: [value, { from: "A", to: "A", on: value }] }))).toEqual(
      [],
    );
  }
});

test.each([
  ["distance(goal) < 0.5", ["distance(goal)", "< 0.5"]],
  ["hit [hp > 0] / hp -= 1", ["hit [hp > 0]", "/ hp -= 1"]],
  ["发现敌人并且距离很近的时候就开始追击他", ["发现敌人并且距离", "很近的时候就开始…"]],
  ["Tua\u0302\u0300n tra", ["Tuần tra"]],
])("%s is broken where it reads best", (text, lines) => {
  expect(wrap(text, DETAILS[1], "label", lettering.measure)).toEqual(lines);
});

test("a diagram that is built row by row ends about as good as one opened whole, and is seldom rearranged", () => {
  const frame = FRAMES[0];
  const costOf = ({ shapes, cells }) => judge(shapes, frame)(finish(sizeBoxes(shapes, cells)), cells);
  const totals = { built: 0, whole: 0, rearranged: 0, edits: 0 };
  for (let seed = 1; seed <= 10; seed++) {
    const { transitions } = randomMachine(seed, 7, 12);
    let previous = lay({ transitions: transitions.slice(0, 3) });
    for (let count = 4; count <= transitions.length; count++) {
      previous = lay({ transitions: transitions.slice(0, count) }, { previous });
      totals.edits++;
      if (!previous.continued) totals.rearranged++;
    }
    totals.built += costOf(previous);
    totals.whole += costOf(lay({ transitions }));
  }
  expect(totals.built / totals.whole).toBeLessThan(1.35);
  expect(totals.rearranged / totals.edits).toBeLessThan(0.25);
});
