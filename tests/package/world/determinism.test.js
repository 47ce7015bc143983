import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import path from "node:path";
import { chromium } from "@playwright/test";
import { create_world } from "stateyard/world";
import { describe, expect, test } from "vitest";
import { chromiumOptions } from "../../../scripts/browsers.mjs";
import { findProgram } from "../../../scripts/shell.mjs";
import { example, EXAMPLES, start } from "./support.js";

const root = new URL("../../../", import.meta.url);

describe.each(EXAMPLES)("%s", (id) => {
  test("is the same at 30, 60 and 144 frames a second", () => {
    const hashes = [30, 60, 144].map((rate) => {
      const world = start(id);
      for (let frame = 0; frame < 10 * rate; frame++) world.tick(1 / rate);
      return [world.steps, world.hash()];
    });
    expect(hashes).toEqual(Array(3).fill([600, hashes[0][1]]));
    const other = start(id, { seed: 2 });
    other.step(600);
    expect(other.hash()).not.toBe(hashes[0][1]);
  });

  test("resumes from a snapshot at any moment to the same future", () => {
    const world = start(id);
    for (let turn = 0; turn < 12; turn++) {
      const twin = create_world(example(id), { snapshot: JSON.parse(JSON.stringify(world.snapshot())) });
      expect(twin.hash()).toBe(world.hash());
      for (const it of [world, twin]) for (let frame = 0; frame < 331; frame++) it.tick(1 / 144);
      expect([twin.steps, twin.hash()]).toEqual([world.steps, world.hash()]);
      twin.dispose();
    }
  });

  test("is not changed by being watched, explained or updated to itself", () => {
    const [plain, watched] = [start(id), start(id)];
    watched.subscribe(() => {}, { agents: "followed", dropped: true, detail: true });
    for (let turn = 0; turn < 40; turn++) {
      for (const agent of watched.agents().slice(0, 20)) watched.explain(agent);
      watched.follow(watched.agents()[0]);
      watched.update(example(id));
      for (const it of [plain, watched]) it.step(23);
    }
    expect(watched.hash()).toBe(plain.hash());
  });
});

test("logged inputs replay to the same hash, across an edit", () => {
  const world = start("animals");
  const [opening, log] = [world.save(), []];
  world.on_input((input) => log.push([world.steps, structuredClone(input)]));
  const edited = example("animals");
  edited.arena.walls.push([20, 20, 30, 30]);
  edited.groups[0].count = 5;
  const inputs = [
    () => world.point([30, 40]),
    () => world.steer([1, 1]),
    () => world.press(0),
    () => world.send("wild", "hit", { damage: 30 }),
    () => world.set(1, "hp", 5),
    () => world.set_param({ machine: "animal" }, "run", 33),
    () => world.update(edited),
    () => world.place(2, [100, 90]),
    () => world.remove(world.add("timid", [5, 5]) - 1),
    () => world.point(null),
  ];
  for (const input of inputs) {
    world.step(37);
    input();
  }
  world.step(300);
  const [steps, hash, replay] = [world.steps, world.hash(), [...log]];

  world.restore(opening);
  expect(world.scene).toEqual(example("animals"));
  for (const [step, input] of replay) {
    world.step(step - world.steps);
    world.input(input);
  }
  world.step(steps - world.steps);
  expect(world.hash()).toBe(hash);
});

describe("after 1,000 steps every example has the same hash in Node and", { timeout: 300_000 }, () => {
  /** It also runs in the browsers, as text. crate/tests/world/determinism.rs does the same. */
  function hashes(create, scenes) {
    const entries = Object.entries(scenes).map(([id, scene]) => {
      const world = create(scene, id === "swarm" ? { population: 2000 } : {});
      world.send(null, "toggle");
      world.step(1000);
      return [id, world.hash()];
    });
    return Object.fromEntries(entries);
  }
  const scenes = Object.fromEntries(EXAMPLES.map((id) => [id, example(id)]));
  const inNode = hashes(create_world, scenes);

  /** Serves a page that posts its hashes back. `open` starts a browser on it, and returns what closes that. */
  async function inBrowser(open) {
    const page = `<meta charset="utf-8"><script type="module">
      import { create_world, init } from "./pkg/world.js";
      const run = async () => (await init(), (${hashes})(create_world, ${JSON.stringify(scenes)}));
      fetch("result", { method: "POST", body: JSON.stringify(await run().catch(String)) });
    </script>`;
    const server = createServer(async (request, response) => {
      if (request.url === "/result") server.emit("result", JSON.parse(Buffer.concat(await request.toArray())));
      const isModule = /^\/pkg\/[\w/-]+\.js$/.test(request.url);
      response.setHeader("Content-Type", isModule ? "text/javascript" : "text/html");
      response.end(isModule ? readFileSync(new URL(`.${request.url}`, root)) : page);
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    const result = once(server, "result", { signal: AbortSignal.timeout(240_000) });
    const close = await open(`http://127.0.0.1:${server.address().port}/`);
    try {
      return (await result)[0];
    } finally {
      await close();
      server.close();
    }
  }

  test("natively", () => {
    const command = ["test", "--all-features", "--test", "world", "--", "--nocapture", "each_example_repeats"];
    const printed = execFileSync("cargo", command, { cwd: root, encoding: "utf8", stdio: "pipe" });
    expect(Object.fromEntries([...printed.matchAll(/hash of (\w+): (\w+)/g)].map((it) => it.slice(1)))).toEqual(inNode);
  });

  test("in Chromium", async () => {
    const found = await inBrowser(async (url) => {
      const browser = await chromium.launch(chromiumOptions());
      await (await browser.newPage()).goto(url, { waitUntil: "commit" });
      return () => browser.close();
    });
    expect(found).toEqual(inNode);
  });

  test("in Firefox", async ({ skip }) => {
    const firefox = findProgram("firefox-esr", "firefox");
    skip(!firefox, "Firefox is not installed");
    const found = await inBrowser((url) => {
      const profile = mkdtempSync(path.join(tmpdir(), "stateyard-firefox-"));
      const browser = spawn(firefox, ["--headless", "--no-remote", "--profile", profile, url], { stdio: "ignore" });
      const exited = once(browser, "exit");
      return async () => {
        browser.kill();
        await exited;
        rmSync(profile, { recursive: true, force: true, maxRetries: 10 });
      };
    });
    expect(found).toEqual(inNode);
  });
});
