// The built playground in Chromium, used through its keyboard and mouse.
import { chromium } from "@playwright/test";
import { readdirSync, readFileSync } from "node:fs";
import { preview } from "vite";
import { chromiumOptions } from "../../../scripts/browsers.mjs";
import { inRoot } from "../../../scripts/shell.mjs";
import { button, cell, field, linkTo, open } from "../../browser/playground.js";
import { median } from "../harness.mjs";

const FRAME_MS = 1000 / 60;
const EDITS = 7;

export async function withPlayground(use) {
  const server = await preview({ configFile: inRoot("vite.config.ts"), preview: { port: 0 } });
  const browser = await chromium.launch(chromiumOptions());
  const baseURL = server.resolvedUrls.local[0];
  try {
    await use(async (scene) => {
      await Promise.all(browser.contexts().map((context) => context.close()));
      const page = await browser.newPage({ baseURL, viewport: { width: 1280, height: 800 }, locale: "en-US" });
      await open(page, linkTo(scene));
      await page.locator(".token-keyword").first().waitFor();
      return page;
    });
  } finally {
    await browser.close();
    await server.close();
  }
}

/** The scene with two rows on top of its first agent's table: the first, once it is true, sends everyone to `Probe`. */
function withProbe(scene) {
  const machine = scene.machines[scene.groups[0].machine];
  const first = machine.states[0].name ?? machine.states[0];
  machine.states.push("Probe");
  machine.transitions.unshift({ from: "*", when: "false", to: "Probe" }, { from: "Probe", on: "leave", to: first });
  return scene;
}

function sceneOf(rows) {
  const states = Array.from({ length: rows / 10 }, (_, at) => `S${at}`);
  const transitions = Array.from({ length: rows - 2 }, (_, at) => ({
    from: states[Math.floor(at / 10)],
    on: `e${at % 10}`,
    when: `hp > ${at} and distance(pointer) < 30`,
    to: states[(at * 7 + 1) % states.length],
    do: "hp -= 1",
  }));
  const machines = { big: { vars: { hp: 100 }, states, transitions } };
  return withProbe({ format: 1, machines, groups: [{ name: "agents", machine: "big", count: 20 }] });
}

/** Milliseconds from Enter until the table shows that the followed agent has obeyed. */
async function timeEdit(page) {
  const lit = ".cell-from .state-chip.active";
  await cell(page, "Row 1, when").dblclick();
  await field(page, "Row 1, when").fill("true");
  await page.evaluate((lit) => {
    window.obeyed = new Promise((resolve) => {
      let pressedAt;
      addEventListener("keydown", () => (pressedAt = performance.now()), { capture: true, once: true });
      const watcher = new MutationObserver(() => {
        if (![...document.querySelectorAll(lit)].some((chip) => chip.textContent === "Probe")) return;
        watcher.disconnect();
        resolve(performance.now() - pressedAt);
      });
      watcher.observe(document.querySelector(".sheet"), { subtree: true, attributes: true });
    });
  }, lit);
  await page.keyboard.press("Enter");
  const milliseconds = await page.evaluate(() => window.obeyed);
  await button(page, "Undo").click();
  await button(page, "Reset").click();
  await page.locator(lit, { hasText: "Probe" }).waitFor({ state: "detached" });
  return milliseconds;
}

async function framesPerEdit(page) {
  const times = [];
  for (let edit = 0; edit < EDITS; edit++) times.push(await timeEdit(page));
  return median(times) / FRAME_MS;
}

/** Each frame's length while the table is scrolled this many pixels in each. */
function frameTimes(page, frames, pixels) {
  return page.evaluate(
    async ([frames, pixels]) => {
      const scroller = document.querySelector(".sheet-scroller");
      const times = [];
      for (let last = await new Promise(requestAnimationFrame); times.length < frames;) {
        scroller.scrollTop += pixels;
        const now = await new Promise(requestAnimationFrame);
        times.push(now - last);
        last = now;
      }
      return times;
    },
    [frames, pixels],
  );
}

export default {
  "from an edit to agents obeying it": (bench) =>
    withPlayground(async (show) => {
      for (const file of readdirSync(inRoot("www/examples"))) {
        const scene = JSON.parse(readFileSync(inRoot("www/examples", file), "utf8"));
        bench.report(scene.title, await framesPerEdit(await show(withProbe(scene))), "frames", { atMost: 1 });
      }
      bench.report("2,000 rows", await framesPerEdit(await show(sceneOf(2000))), "frames", { atMost: 6 });
    }),

  "a table of 10,000 rows": (bench) =>
    withPlayground(async (show) => {
      const page = await show(sceneOf(10_000));
      bench.report("from an edit to agents obeying it", await framesPerEdit(page), "frames");
      const frame = median(await frameTimes(page, 120, 90));
      bench.report("a frame while scrolling three rows in each", frame / FRAME_MS, "frames", { atMost: 1.1 });
      bench.report("rows in the DOM", await page.locator(".sheet-row").count(), "rows", { atMost: 40 });
    }),

  "work while paused": (bench) =>
    withPlayground(async (show) => {
      const page = await show(sceneOf(100));
      const devtools = await page.context().newCDPSession(page);
      await devtools.send("Performance.enable");
      async function scriptTime() {
        const read = async () =>
          (await devtools.send("Performance.getMetrics")).metrics.find(({ name }) => name === "ScriptDuration").value;
        await page.waitForTimeout(1500);
        const before = await read();
        await page.waitForTimeout(2000);
        return (((await read()) - before) * 1000) / 2;
      }
      bench.report("script time while playing", await scriptTime(), "ms a second");
      await button(page, "Pause").click();
      bench.report("script time while paused", await scriptTime(), "ms a second", { atMost: 0 });
    }),
};
