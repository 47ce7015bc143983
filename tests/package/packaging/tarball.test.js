import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { afterAll, beforeAll, expect, test } from "vitest";
import manifest from "../../../package.json" with { type: "json" };
import { inRoot, root } from "../../../scripts/shell.mjs";
import { API, Project, STORY, TOLD } from "./project.js";

const project = new Project();
let packed;
beforeAll(() => void (packed = project.installTarball()));
afterAll(() => project.remove());

function node(name, source) {
  project.write({ [name]: source });
  return project.run(process.execPath, [name]);
}

test.each(["stateyard", "stateyard/world"])("Node imports %s", (entry) => {
  expect(node("import.mjs", `import ${API} from "${entry}"; ${STORY} console.log(story);`)).toBe(TOLD);
});

test("CommonJS imports it dynamically", () => {
  expect(node("dynamic.cjs", `import("stateyard").then(async (${API}) => { ${STORY} console.log(story); });`)).toBe(
    TOLD,
  );
});

test("a slim entry takes the raw wasm file", () => {
  const source = `
    import { readFileSync } from "node:fs";
    import { init as initFrom, create_machine, send, tick } from "stateyard/slim";
    const init = () => initFrom(readFileSync(new URL(import.meta.resolve("stateyard/core.wasm"))));
    ${STORY} console.log(story);`;
  expect(node("slim.mjs", source)).toBe(TOLD);
});

test("the entries work side by side, with the examples and schemas, and throw one kind of error", () => {
  const source = `
    import { createRequire } from "node:module";
    import * as core from "stateyard";
    import * as world from "stateyard/world";
    import * as tools from "stateyard/tools";
    import { inspect } from "stateyard/inspect";
    const require = createRequire(import.meta.url);
    await Promise.all([core.init(), core.init(), world.init(), tools.init()]);
    const scene = require("stateyard/examples/guard.json");
    let error;
    try { world.create_world("{"); } catch (thrown) { error = thrown; }
    console.log(JSON.stringify([
      world.create_world(scene).step(60),
      tools.check({ states: ["A"], transitions: [{ from: "A", to: "B" }] })[0].path,
      error instanceof core.StateyardError,
      typeof inspect,
      ["machine", "scene"].map((name) => "$schema" in require("stateyard/schema/" + name + ".schema.json")),
    ]));`;
  expect(JSON.parse(node("all.mjs", source))).toEqual([60, "transitions[0].to", true, "function", [true, true]]);
});

test.each([
  ["nodenext", { module: "nodenext" }],
  ["a bundler", { module: "esnext", moduleResolution: "bundler" }],
])("strict TypeScript accepts every entry under %s, and refuses a misspelt name", (_, resolution) => {
  const compilerOptions = { ...resolution, strict: true, target: "es2022", types: [], noEmit: true };
  project.write({
    "tsconfig.json": JSON.stringify({ compilerOptions, files: ["typed.ts"] }),
    "typed.ts": `
      import ${API} from "stateyard";
      import { create_world, type Scene } from "stateyard/world";
      import { check, type Diagnostic } from "stateyard/tools";
      import { inspect } from "stateyard/inspect";
      import type { EmbedMessage } from "stateyard/embed";
      export * as slim from "stateyard/slim";
      export * as worldSlim from "stateyard/world/slim";
      export * as toolsSlim from "stateyard/tools/slim";
      ${STORY}
      // @ts-expect-error
      guard.is("Chace");
      inspect(guard);
      declare const scene: Scene;
      export const found: [string, Diagnostic[]] = [create_world(scene).hash() + story, check(scene)];
      const embed = document.createElement("stateyard-embed");
      embed.addEventListener("stateyard", ({ detail }) => detail satisfies EmbedMessage);
      // @ts-expect-error
      embed.post({ stateyard: "send" });`,
  });
  expect(project.tool("typescript/bin/tsc")).toBe("");
});

test("npx runs the command line", () => {
  expect(project.run("npx", ["--offline", "stateyard", "--version"])).toBe(manifest.version);
  const example = "node_modules/stateyard/www/examples/cat.json";
  expect(project.run("npx", ["--offline", "stateyard", "run", example])).toContain("600 steps");
});

test("it holds both licences and the site, but no Rust, no dependencies and no path of the machine that built it", () => {
  expect(packed.files).toEqual(expect.arrayContaining(["LICENSE-MIT", "LICENSE-APACHE", "www/dist/index.html"]));
  expect(packed.files.filter((file) => /\.(rs|toml|stamp)$/.test(file))).toEqual([]);
  expect(manifest.dependencies).toBeUndefined();
  const leaks = (file) => {
    const bytes = readFileSync(project.path("node_modules/stateyard", file));
    return [root, `${homedir()}/.`].some((folder) => bytes.includes(folder));
  };
  expect(packed.files.filter(leaks)).toEqual([]);
});

test("publint finds nothing", () => {
  expect(project.tool("publint/src/cli.js", "run", packed.tarball, "--strict")).toContain("All good");
});

test("attw finds nothing", () => {
  const args = [packed.tarball, "--config-path", inRoot(".attw.json"), "--format", "ascii"];
  expect(project.tool("@arethetypeswrong/cli/dist/index.js", ...args)).toContain('"stateyard/world"');
});
