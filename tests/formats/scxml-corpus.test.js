// The SCXML conformance cases, which are not part of this project: https://github.com/jbeard4/scxml-test-framework
import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { create_machine, init as initCore } from "stateyard";
import { export_machine, import_machine, init } from "stateyard/tools";
import { beforeAll, expect, test } from "vitest";

beforeAll(() => Promise.all([init(), initCore()]));

const corpus = process.env.STATEYARD_CORPUS;
const files =
  corpus && existsSync(corpus)
    ? readdirSync(corpus, { recursive: true }).filter((file) => file.endsWith(".scxml"))
    : [];

if (files.length === 0) {
  console.warn("Skipped the SCXML conformance cases: STATEYARD_CORPUS names no folder of them.");
  test.skip("SCXML conformance cases (set STATEYARD_CORPUS)", () => {});
}

function run(definition, file) {
  const machine = create_machine(definition);
  if (file.startsWith("w3c")) {
    for (let tenths = 0; tenths < 600 && !machine.done; tenths++) machine.tick(0.1);
    return expect(machine.state).toBe("pass");
  }
  const script = JSON.parse(readFileSync(path.join(corpus, file.replace(/scxml$/, "json")), "utf8"));
  expect(machine.leaves.toSorted()).toEqual(script.initialConfiguration.toSorted());
  for (const { after, event, nextConfiguration } of script.events) {
    if (after) machine.tick(after / 1000);
    machine.send(event.name);
    expect(machine.leaves.toSorted()).toEqual(nextConfiguration.toSorted());
  }
}

for (const file of files) {
  test(file, () => {
    const { definition } = import_machine(readFileSync(path.join(corpus, file), "utf8"));
    run(definition, file);
    run(import_machine(export_machine(definition, "scxml")).definition, file);
  });
}
