// The built playground in Chromium, used through its keyboard and mouse.
import { chromium } from "@playwright/test";
import { readdirSync, readFileSync } from "node:fs";
import { preview } from "vite";
import { chromiumOptions } from "../../../scripts/browsers.mjs";
import { inRoot } from "../../../scripts/shell.mjs";
import { button, cell, editCell, field, linkTo, open } from "../../page/browser/playground.js";
import { median } from "../harness.mjs";

const FRAME_MS = 1000 / 60;
const EDITS = 11;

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
      await laidOut(page);
      return page;
    });
  } finally {
    await browser.close();
    await server.close();
  }
}

const laidOut = (page) => page.locator(".diagram-canvas[aria-busy=false]").waitFor();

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

/**
 * Presses Enter on an edited guard while the scene plays, and watches until the followed agent has obeyed, which is
 * when the table lights its new state, in the frame that draws it on the canvas. Returns the milliseconds since the key
 * went down, the wait for that frame included, and how many frames began in them.
 */
async function timeEdit(page, lateness) {
  const lit = ".cell-from .state-chip.active";
  await cell(page, "Row 1, when").dblclick();
  await field(page, "Row 1, when").fill("true");
  await page.evaluate((lit) => {
    window.obeyed = new Promise((resolve) => {
      let pressedAt;
      const frames = new Set();
      const onKeyDown = ({ timeStamp }) => (pressedAt = timeStamp);
      addEventListener("keydown", onKeyDown, { capture: true, once: true });
      const request = window.requestAnimationFrame;
      window.requestAnimationFrame = (callback) =>
        request((now) => {
          if (pressedAt) frames.add(now);
          callback(now);
        });
      const watcher = new MutationObserver(() => {
        if (![...document.querySelectorAll(lit)].some((chip) => chip.textContent === "Probe")) return;
        watcher.disconnect();
        window.requestAnimationFrame = request;
        resolve({ milliseconds: performance.now() - pressedAt, frames: frames.size });
      });
      watcher.observe(document.querySelector(".sheet"), { subtree: true, attributes: true });
    });
  }, lit);
  // People press keys at any moment between two frames.
  await page.waitForTimeout(100);
  await page.evaluate(() => new Promise(requestAnimationFrame));
  await page.waitForTimeout(lateness);
  await page.keyboard.press("Enter");
  const timing = await page.evaluate(() => window.obeyed);
  await button(page, "Undo").click();
  await button(page, "Reset").click();
  await page.locator(lit, { hasText: "Probe" }).waitFor({ state: "detached" });
  return timing;
}

async function reportEdits(bench, title, page, atMost) {
  const timings = [];
  for (let edit = 0; edit < EDITS; edit++) timings.push(await timeEdit(page, (edit / EDITS) * FRAME_MS));
  const times = timings.map(({ milliseconds }) => milliseconds / FRAME_MS);
  bench.report(`${title}: median time`, median(times), "frames", { atMost });
  bench.report(`${title}: longest time`, Math.max(...times), "frames");
  const drawn = Math.max(...timings.map(({ frames }) => frames));
  bench.report(`${title}: most frames drawn, up to the one that obeys`, drawn, "frames", { atMost });
}

/** The median milliseconds from a key in a guard until the frame that shows it is drawn. */
async function timeTyping(page) {
  await cell(page, "Row 1, when").dblclick();
  await page.evaluate(() => {
    window.waits = [];
    addEventListener(
      "keydown",
      ({ timeStamp }) =>
        requestAnimationFrame(() => setTimeout(() => window.waits.push(performance.now() - timeStamp))),
      { capture: true },
    );
  });
  await page.keyboard.type("hp > 3 and distance(pointer) < 30", { delay: 80 });
  const waits = await page.evaluate(() => window.waits);
  await page.keyboard.press("Escape");
  return median(waits);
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
        await reportEdits(bench, scene.title, await show(withProbe(scene)), 1);
      }
      await reportEdits(bench, "2,000 rows", await show(sceneOf(2000)), 6);
    }),

  "a table of 10,000 rows": (bench) =>
    withPlayground(async (show) => {
      const page = await show(sceneOf(10_000));
      await reportEdits(bench, "from an edit to agents obeying it", page);
      await editCell(page, "Row 1, when", "hp < 0");
      bench.report("from a key to the frame that shows it, straight after an edit", await timeTyping(page), "ms");
      await laidOut(page);
      for (const [pace, pixels] of [
        ["three rows", 90],
        ["a screenful", 600],
      ]) {
        const times = await frameTimes(page, 180, pixels);
        const rate = (1000 * times.length) / times.reduce((sum, time) => sum + time);
        bench.report(`scrolling ${pace} in each frame`, rate, "frames a second", { atLeast: 57 });
      }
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
