// The tarball, installed in someone else's project, in each of the ways that a page can load it.
import { cpSync, symlinkSync } from "node:fs";
import { promisify } from "node:util";
import { expect, test } from "@playwright/test";
import { createServer } from "vite";
import webpack from "webpack";
import { inRoot } from "../../../scripts/shell.mjs";
import { API, Project, STORY, TOLD } from "../../package/packaging/project.js";
import { host } from "./host.js";

const PACKAGE = "/node_modules/stateyard/pkg";
const MAIN = `import ${API} from "stateyard"; ${STORY} document.title = story;`;
const modulePage = (script) => `<!doctype html><script type="module" src="${script}"></script>`;

let project;
const servers = [];

test.beforeAll(() => {
  project = new Project();
  project.installTarball();
});

test.afterAll(async () => {
  for (const server of servers) await server.close();
  project.remove();
});

async function visit(page, folder, path = "", headers = {}) {
  servers.push(await host({ folder: project.path(folder), headers }));
  await page.goto(servers.at(-1).url + path);
}

/** Uses every entry, and a slim one with the address that `wasm` holds. */
const everyEntry = (findWasm) => `
  import * as slim from "stateyard/world/slim";
  import * as world from "stateyard/world";
  import * as tools from "stateyard/tools";
  import { inspect } from "stateyard/inspect";
  import scene from "stateyard/examples/cat.json";
  ${findWasm};
  ${MAIN}
  await Promise.all([slim.init(wasm), tools.init()]);
  inspect(guard);
  document.title += " " + world.create_world(scene).step(5) + " " + tools.check(scene).length;`;

async function expectEveryEntry(page) {
  await expect(page).toHaveTitle(`${TOLD} 5 0`);
  await expect(page.locator("stateyard-inspector")).toContainText("Chase");
}

const VITE_APP = {
  "index.html": modulePage("./main.js"),
  "main.js": everyEntry('import wasm from "stateyard/world.wasm?url"'),
};

test("Vite's dev server, with no configuration", async ({ page }) => {
  project.write(VITE_APP);
  const vite = await createServer({ root: project.folder, logLevel: "error", server: { host: "127.0.0.1", port: 0 } });
  servers.push(await vite.listen());
  await page.goto(vite.resolvedUrls.local[0]);
  await expectEveryEntry(page);
});

test("Vite's build, with no configuration", async ({ page }) => {
  project.write(VITE_APP);
  project.tool("vite/bin/vite.js", "build");
  await visit(page, "dist");
  await expectEveryEntry(page);
});

test("webpack, with no configuration", async ({ page }) => {
  project.write({
    "src/index.js": everyEntry('const wasm = new URL("stateyard/world.wasm", import.meta.url)'),
    "packed/index.html": '<!doctype html><meta charset="utf-8"><script defer src="main.js"></script>',
  });
  const stats = await promisify(webpack)({ context: project.folder, output: { path: project.path("packed") } });
  expect(stats.toJson().errors).toEqual([]);
  await visit(page, "packed");
  await expectEveryEntry(page);
});

test("a plain script, even from a file", async ({ page }) => {
  project.write({
    "plain.html": `<!doctype html><script src=".${PACKAGE}/stateyard.min.js"></script>
      <script>(async (${API}) => { ${STORY} document.title = story; })(stateyard)</script>`,
  });
  await page.goto(`file://${project.path("plain.html")}`);
  await expect(page).toHaveTitle(TOLD);
});

test("a module worker", async ({ page }) => {
  project.write({
    "worker.html": `<!doctype html><script>
      new Worker("worker.js", { type: "module" }).onmessage = ({ data }) => (document.title = data);</script>`,
    "worker.js": `import ${API} from "${PACKAGE}/index.js"; ${STORY} postMessage(story);`,
  });
  await visit(page, ".", "worker.html");
  await expect(page).toHaveTitle(TOLD);
});

test("a page whose policy allows only its own files and wasm", async ({ page }) => {
  project.write({
    "strict.html": modulePage("strict.js"),
    "strict.js": MAIN.replace('"stateyard"', `"${PACKAGE}/index.js"`),
  });
  const refusals = [];
  page.on("console", (message) => /Content Security Policy/.test(message.text()) && refusals.push(message.text()));
  await visit(page, ".", "strict.html", { "Content-Security-Policy": "default-src 'self' 'wasm-unsafe-eval'" });
  await expect(page).toHaveTitle(TOLD);
  expect(refusals).toEqual([]);
});

test("the sample game, copied into the project", async ({ page }) => {
  cpSync(inRoot("www/sample"), project.path("sample"), { recursive: true });
  symlinkSync(inRoot("node_modules/phaser"), project.path("node_modules/phaser"), "junction");
  project.tool("vite/bin/vite.js", "build", "sample");
  await visit(page, "sample/dist");
  await expect(page.locator("#score")).toContainText(/Guards: \w+, \w+, \w+/);
});
