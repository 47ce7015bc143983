import { init as initCore } from "stateyard";
import { import_machine, init } from "stateyard/tools";
import { beforeAll, expect, test } from "vitest";
import { dice, observe, seeds } from "./machines.js";
import { Interpreter } from "./scxml-algorithm.js";

beforeAll(() => Promise.all([init(), initCore()]));

const EVENTS = ["a", "b", "c"];

function randomChart({ below, chance, pick }) {
  const nodes = [];
  function add(tag, parent, depth) {
    const node = { id: `s${nodes.length}`, tag, parent, order: nodes.length, children: [], transitions: [] };
    nodes.push(node);
    if (tag === "history" || (tag === "state" && !chance(0.75 - depth / 5))) return node;
    const child = () => add(depth < 3 && chance(0.3) ? "parallel" : "state", node, depth + 1);
    node.children = Array.from({ length: 2 + below(2) }, child);
    const descendants = nodes.slice(node.order + 1).filter((it) => it.tag !== "history");
    node.initial = [tag !== "parallel" && chance(0.3) ? pick(descendants) : node.children[0]];
    if (parent && chance(0.25))
      node.children.push(Object.assign(add("history", node), { deep: chance(0.5), initial: [pick(descendants)] }));
    return node;
  }
  const root = add("scxml", undefined, 0);
  for (const source of nodes.slice(1).filter(({ tag }) => tag !== "history")) {
    for (const event of EVENTS.filter(() => chance(0.25))) {
      const near = nodes.slice(1).filter((it) => Math.abs(it.order - source.order) < 4);
      const targets = chance(0.15) ? [] : [pick(chance(0.6) ? near : nodes.slice(1))];
      source.transitions.push({ source, event, targets, internal: chance(0.3), name: `${source.id}${event}` });
    }
  }
  return root;
}

function toXml({ id, tag, children, initial, deep, transitions }) {
  const ids = (nodes) => nodes.map((node) => node.id).join(" ");
  if (tag === "history")
    return `<history id="${id}" type="${deep ? "deep" : "shallow"}"><transition target="${ids(initial)}"/></history>`;
  const own = transitions.map(({ event, targets, internal, name }) => {
    const attributes = `event="${event}" target="${ids(targets)}" type="${internal ? "internal" : "external"}"`;
    return `<transition ${attributes}><send target="#_parent" event="${name}"/></transition>`;
  });
  const start = initial && tag !== "parallel" ? ` initial="${ids(initial)}"` : "";
  return `<${tag} id="${id}"${start}>${[...own, ...children.map(toXml)].join("")}</${tag}>`;
}

test("random charts leave, fire and enter as in the W3C's algorithm", () => {
  let compared = 0;
  for (const seed of seeds(400)) {
    const roll = dice(seed);
    const chart = randomChart(roll);
    const { definition, notes } = import_machine(toXml(chart));
    // The one known difference, on the way to a history from inside, is noted.
    if (notes.length > 0) continue;
    const steps = Array.from({ length: 20 }, () => ({ send: roll.pick(EVENTS) }));
    const reference = new Interpreter(chart);
    const wanted = [{}, ...steps].map(({ send }) => {
      if (send) reference.send(send);
      return { heard: reference.heard.splice(0), leaves: reference.leaves.map(({ id }) => id), vars: [] };
    });
    expect(observe(definition, steps), `seed ${seed}`).toEqual(wanted);
    compared++;
  }
  expect(compared).toBeGreaterThan(250);
});
