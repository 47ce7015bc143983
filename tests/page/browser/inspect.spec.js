/* global closeIt, create_crowd, create_machine, crowd, inspect, keys, m -- in the game's page */
import { readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { expect, test } from "@playwright/test";
import { SENTRY } from "./sentry.js";

const GUARD = {
  name: "guard",
  vars: { gap: 100, hp: 100, angry: false },
  params: { notice: 30 },
  states: ["Patrol", { name: "Combat", states: ["Chase", "Attack"] }, "Dead"],
  transitions: [
    { from: "*", on: "hit", do: "hp -= event.damage" },
    { from: "Patrol", when: "gap <= notice and not angry", to: "Combat" },
    { from: "Combat", when: "gap > 35", to: "Patrol" },
    { from: "Chase", when: "gap < 20", to: "Attack" },
    { from: "Patrol", on: "hit", when: "hp < 10", to: "Dead" },
    { from: "Patrol", after: 4, do: "emit('yawn')" },
  ],
};

/** A game's page, with styles that would spoil anything they reach. It gets the package as published. */
const GAME = `<!doctype html><html lang="en"><meta name="viewport" content="width=device-width"><title>Game</title>
<style>* { color: rgb(120, 0, 0); font-size: 31px; letter-spacing: 4px; box-sizing: content-box }</style>
<main><h1>Game</h1><p class="button">Start</p><div id="dock" style="height: 560px"></div></main>
<script type="module">
  import * as stateyard from "./pkg/index.js";
  import { inspect } from "./pkg/inspect.js";
  await stateyard.init();
  Object.assign(window, stateyard, { inspect, keys: [] });
  addEventListener("keydown", ({ key }) => keys.push(key));
</script>`;

test.beforeEach(async ({ page }) => {
  await page.route("**/game/", (route) => route.fulfill({ contentType: "text/html", body: GAME }));
  await page.route("**/game/pkg/**", (route) => route.fulfill({ path: route.request().url().split("/game/")[1] }));
  await page.goto("./game/");
  await page.waitForFunction(() => window.inspect);
});

const inspectMachine = (page) =>
  page.evaluate((definition) => void (window.closeIt = inspect((window.m = create_machine(definition)))), GUARD);

async function edit(page, cell, text) {
  await page.getByRole("gridcell", { name: cell }).dblclick();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.type(text);
  await page.keyboard.press("Enter");
}

test("says why not, sets variables, sends events and logs them", async ({ page }) => {
  await inspectMachine(page);
  await expect(page.getByText("this row can never win")).toBeVisible();
  await page.evaluate(() => (m.set("gap", 34.24), m.tick(1)));
  await page.getByRole("tab", { name: "Why" }).click();
  const rows = page.getByRole("list", { name: "Rows that apply now" }).getByRole("listitem");
  await expect(rows.nth(1)).toContainText("gap <= notice34.2 <= 30false");
  await expect(rows.nth(3)).toContainText("1.0 of 4 s");

  await page.getByRole("textbox", { name: "damage" }).fill("95");
  await page.getByRole("button", { name: "Send" }).click();
  await expect(page.getByRole("textbox", { name: "hp" })).toHaveValue("5");
  await expect(rows.nth(2)).toContainText("row 1 takes “hit” first");
  await page.getByRole("textbox", { name: "gap" }).fill("２５");
  await page.keyboard.press("Enter");
  await expect(rows.nth(1)).toContainText("fires");
  await page.evaluate(() => (m.tick(1), m.send("boo")));
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);

  await page.getByRole("tab", { name: "Log" }).click();
  await expect(page.getByRole("list", { name: "Log" }).getByRole("listitem")).toContainText([
    "Dropped boo",
    "gap <= notice25 <= 30true",
    "on hit (damage: 95)",
  ]);
});

test("edits go through update, keep what the game has set, and can be copied", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await inspectMachine(page);
  await page.evaluate(() => m.set("notice", 60));
  await edit(page, "Row 2, when", "gap <= notice * 2");
  expect(await page.evaluate(() => (m.tick(0), [m.state, m.get("notice"), keys]))).toEqual(["Chase", 60, []]);
  await page.getByRole("button", { name: "Copy JSON" }).click();
  const copied = JSON.parse(await page.evaluate(() => navigator.clipboard.readText()));
  expect(copied.transitions).toEqual(GUARD.transitions.with(1, { ...GUARD.transitions[1], when: "gap <= notice * 2" }));

  await page.evaluate(() => m.update({ transitions: [{ from: "Nap", on: "wake", to: "Play" }] }));
  await expect(page.getByRole("gridcell", { name: "Row 1, from" })).toHaveText("Nap");
  await page.evaluate(() => m.dispose());
  await expect(page.getByText("has been disposed")).toBeVisible();
  await page.getByRole("button", { name: "Close" }).click();
  await expect(page.locator("stateyard-inspector")).toHaveCount(0);
});

test("States edits a state's actions, and refuses to rename one that the game may ask for", async ({ page }) => {
  await inspectMachine(page);
  await page.getByRole("tab", { name: "States" }).click();
  await page.getByRole("treeitem", { name: "Patrol" }).click();
  await page.locator(".state-action textarea").nth(1).fill("hp -= 7");
  await page.keyboard.press("Enter");
  expect(await page.evaluate(() => (m.tick(0.1), m.get("hp")))).toBe(93);

  const name = page.locator(".name-field input");
  await name.fill("Stroll");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("“Patrol” stays as it is");
  await expect(name).toHaveValue("Patrol");
  await page.getByRole("button", { name: "Undo" }).click();
  expect(await page.evaluate(() => (m.tick(0.1), [m.state, m.get("hp")]))).toEqual(["Patrol", 93]);
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
});

test("a slider follows what the game sets, and sets the param in the game and in the table", async ({ page }) => {
  const params = { notice: { value: 30, min: 10, max: 50 }, deaf: false };
  await page.evaluate((definition) => void inspect((window.m = create_machine(definition))), { ...GUARD, params });
  const slider = page.getByRole("slider", { name: "notice" });
  await page.evaluate(() => m.set("notice", 40));
  await expect(slider).toHaveValue("40");
  await slider.press("ArrowRight");
  await page.getByRole("checkbox", { name: "deaf" }).click();
  const both = () => page.evaluate(() => [m.get("notice"), m.get("deaf"), m.definition.params]);
  expect(await both()).toEqual([41, true, { notice: { ...params.notice, value: 41 }, deaf: true }]);
  await page.getByRole("button", { name: "Undo" }).click();
  await page.getByRole("button", { name: "Undo" }).click();
  expect(await both()).toEqual([30, false, params]);
});

for (const width of [1280, 360]) {
  test(`the whole diagram of a large machine is in view at ${width} px`, async ({ page }) => {
    await page.setViewportSize({ width, height: 740 });
    const states = ["A", "B", "C", "D", "E", "F"].map((name) => ({
      name: `Phase${name}`,
      states: ["Windup", "Strike", "Recover", "Taunt", "Retreat"].map((step) => step + name),
    }));
    const ring = (names) => names.map((from, at) => ({ from, after: 1, to: names[(at + 1) % names.length] }));
    const transitions = [states.map(({ name }) => name), ...states.map((state) => state.states)].flatMap(ring);
    const definition = { states, transitions };
    await page.evaluate((definition) => void inspect((window.m = create_machine(definition))), definition);
    await expect(page.locator(".diagram-canvas")).toHaveAttribute("aria-busy", "false");
    for (const name of await page.evaluate(() => m.state_names)) {
      await expect(page.locator(`.diagram-state[data-state="${name}"]`)).toBeInViewport({ ratio: 0.99 });
    }
  });
}

test("shows a game's agents, text and places, and what its functions return", async ({ page }) => {
  await page.evaluate((definition) => {
    class Sprite {}
    const hero = Object.assign(new Sprite(), { x: 1, y: 2 });
    hero.scene = { hero };
    const functions = { noise: () => 2, can_see: () => false, play: () => {} };
    inspect((window.m = create_machine(definition, { functions })));
    window.give = () => m.send("give", { item: "hat", giver: hero, at: hero });
  }, SENTRY.machines.sentry);
  await page.getByRole("tab", { name: "Why" }).click();
  await expect(page.getByRole("list", { name: "Rows that apply now" })).toContainText("noise()→ 2");
  await page.evaluate(() => window.give());
  await expect(page.getByRole("status", { name: "foe" })).toHaveText("‹Sprite›");
  await expect(page.getByRole("textbox", { name: "home" })).toHaveValue("1, 2");
  await page.getByRole("textbox", { name: "mood" }).fill("12");
  await page.keyboard.press("Enter");
  expect(await page.evaluate(() => m.get("mood"))).toBe("12");
  await page.getByRole("tab", { name: "Log" }).click();
  await expect(page.getByRole("list", { name: "Log" })).toContainText("giver: ‹Sprite›");

  await page.getByRole("tab", { name: "Table" }).click();
  await edit(page, "Row 1, do", "dance()");
  await page.getByRole("button", { name: "Declare it" }).click();
  await expect(page.getByRole("alert")).toContainText("dance(");
  expect(await page.evaluate(() => m.definition.transitions[0].do)).toBe("play('run')");
});

test("the guard of the examples is watched and edited in a game, with its target and goal", async ({ page }) => {
  const { guard } = JSON.parse(readFileSync("www/examples/guard.json", "utf8")).machines;
  await page.evaluate((definition) => {
    const hero = { name: "hero", x: 40, y: 0 };
    const idle = ["move_to", "face", "shoot", "despawn", "nearest", "send_to"].map((name) => [name, () => null]);
    const functions = { ...Object.fromEntries(idle), player: () => hero, random_waypoint: () => ({ x: 5, y: 6 }) };
    inspect((window.m = create_machine(definition, { self: { x: 0, y: 0 }, functions })));
  }, guard);
  await page.getByRole("tab", { name: "Why" }).click();
  await expect(page.getByRole("status", { name: "target" })).toHaveText("‹hero›");
  await expect(page.getByRole("textbox", { name: "goal" })).toHaveValue("5, 6");
  await expect(page.getByRole("list", { name: "Rows that apply now" })).toContainText("40 <= 30");
  await page.getByRole("tab", { name: "Table" }).click();
  await edit(page, "Row 1, when", "distance(target) <= notice * 2");
  expect(await page.evaluate(() => (m.tick(0), m.state))).toBe("Chase");
});

test("flags flicker that it sees", async ({ page }) => {
  await inspectMachine(page);
  await page.getByRole("tab", { name: "Log" }).click();
  const swing = (dt) => page.evaluate((dt) => [10, 50, 10, 50].forEach((gap) => (m.set("gap", gap), m.tick(dt))), dt);
  await swing(3);
  await expect(page.getByRole("list", { name: "Log" }).getByRole("listitem")).toHaveCount(4);
  await expect(page.getByText("flicker")).toHaveCount(0);
  await swing(0.1);
  await expect(page.getByText("Rows 2 and 3 were seen to flicker between Patrol and Combat")).toBeVisible();
});

test("picks agents in a crowd, inside a given element", async ({ page }) => {
  await page.evaluate((definition) => {
    window.crowd = create_crowd(definition, 1000);
    crowd.remove(1);
    crowd.set(700, "gap", 25);
    crowd.tick(0);
    inspect(crowd, document.querySelector("#dock"));
  }, GUARD);
  const id = page.locator("#dock").getByRole("textbox", { name: "Agent" });
  await page.getByRole("button", { name: "Next agent" }).click();
  await expect(id).toHaveValue("2");
  await page.getByRole("button", { name: "Pick by state" }).click();
  await page.getByRole("menuitem", { name: "Chase" }).click();
  await expect(id).toHaveValue("700");
  await page.getByRole("tab", { name: "Why" }).click();
  await expect(page.getByRole("textbox", { name: "gap" })).toHaveValue("25");
  await page.evaluate(() => crowd.remove(700));
  await expect(page.getByText("Pick an agent")).toBeVisible();
});

test("leaks no styles either way, and fits a phone", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  const styleOf = (locator) => locator.evaluate((element) => [...element.computedStyleMap()].join());
  const before = await styleOf(page.locator("p.button"));
  await inspectMachine(page);
  const tab = page.getByRole("tab", { name: "Table" });
  await expect(tab).toHaveCSS("font-size", "14px");
  await expect(tab).toHaveCSS("letter-spacing", "normal");
  expect(await styleOf(page.locator("p.button"))).toBe(before);
  await expect(page.getByRole("button", { name: "Copy JSON" })).toBeInViewport({ ratio: 1 });
  await expect(page.getByRole("tab", { name: "Log" })).toBeInViewport({ ratio: 1 });
  await page.evaluate(() => closeIt());
  await expect(tab).toHaveCount(0);
});

test("no edit takes away a state that the game may ask for", async ({ page }) => {
  const transitions = [
    { from: "Nap", on: "wake", to: "Play" },
    { from: "Play", on: "scare", to: "Hide" },
  ];
  await page.evaluate((transitions) => void inspect((window.m = create_machine({ transitions }))), transitions);
  const running = () => page.evaluate(() => [m.is("Nap"), m.is("Play"), m.is("Hide"), m.definition.transitions.length]);
  await edit(page, "Row 2, to", "Run");
  await expect.poll(() => page.evaluate(() => m.state_names)).toEqual(["Nap", "Play", "Hide", "Run"]);
  await page.getByRole("button", { name: "Undo" }).click();
  for (const left of [1, 0]) {
    await page.getByRole("gridcell", { name: "Row 1, on" }).click();
    await page.getByRole("button", { name: "Delete row" }).click();
    await expect.poll(running).toEqual([true, false, false, left]);
  }

  await page.locator(".diagram-state", { hasText: "Hide" }).click();
  await page.keyboard.press("Delete");
  await expect(page.getByRole("alert")).toContainText("“Hide” stays as it is");
  expect(await running()).toEqual([true, false, false, 0]);
});

test("a crowd's params outlast an edit after the watched agent has gone, and its heir has an empty Log", async ({
  page,
}) => {
  await page.evaluate((definition) => void inspect((window.crowd = create_crowd(definition, 1))), GUARD);
  await page.getByRole("tab", { name: "Log" }).click();
  const log = page.getByRole("list", { name: "Log" }).getByRole("listitem");
  await page.evaluate(() => [10, 50].forEach((gap) => (crowd.set(0, "gap", gap), crowd.tick(3))));
  await expect(log).toHaveCount(2);
  await page.evaluate(() => (crowd.remove(0), crowd.send(crowd.add(), "boo")));
  await expect(log).toContainText(["Dropped boo"]);
  await expect(log).toHaveCount(1);

  await page.evaluate(() => (crowd.set("notice", 60), crowd.remove(0)));
  await page.getByRole("tab", { name: "Table" }).click();
  await edit(page, "Row 3, when", "gap > 99");
  expect(await page.evaluate(() => [crowd.definition.transitions[2].when, crowd.get("notice")])).toEqual([
    "gap > 99",
    60,
  ]);
});

test("a click on the game gives it the keyboard back, even if it prevents the click's default", async ({ page }) => {
  await page.evaluate(() => {
    const canvas = document.querySelector("h1").appendChild(document.createElement("canvas"));
    for (const type of ["pointerdown", "mousedown"])
      canvas.addEventListener(type, (event) => (event.preventDefault(), event.stopPropagation()));
  });
  await inspectMachine(page);
  const canvas = page.locator("h1 canvas");
  await page.getByRole("gridcell", { name: "Row 3, when" }).dblclick();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.type("gap > 99");
  await canvas.click();
  await expect.poll(() => page.evaluate(() => m.definition.transitions[2].when)).toBe("gap > 99");
  await page.keyboard.press("w");
  expect(await page.evaluate(() => keys)).toEqual(["w"]);

  await canvas.evaluate((canvas) => (canvas.tabIndex = 0));
  await page.getByRole("tab", { name: "Why" }).click();
  await canvas.click();
  await expect(canvas).toBeFocused();
});

test("it works, checks included, under the policy that the docs give", async ({ page }) => {
  const [, policy] = /^Content-Security-Policy: (.*)$/m.exec(readFileSync("docs/inspector.md", "utf8"));
  const [, script] = /<script type="module">(.*)<\/script>/s.exec(GAME);
  const headers = { "Content-Security-Policy": policy };
  const body = '<!doctype html><script type="module" src="game.js"></script>';
  await page.route("**/game/", (route) => route.fulfill({ contentType: "text/html", headers, body }));
  await page.route("**/game/game.js", (route) => route.fulfill({ contentType: "text/javascript", body: script }));
  await page.addInitScript(() => {
    window.refused = [];
    addEventListener("securitypolicyviolation", (event) => window.refused.push(event.violatedDirective));
  });
  await page.reload();
  await expect.poll(() => page.evaluate(() => "inspect" in window)).toBe(true);
  await inspectMachine(page);
  await expect(page.getByText("this row can never win")).toBeVisible();
  await edit(page, "Row 3, when", "gapp > 99");
  await expect(page.getByRole("button", { name: "Use gap" })).toBeVisible();
  for (const name of ["Why", "Log"]) await page.getByRole("tab", { name }).click();
  expect(await page.evaluate(() => window.refused)).toEqual([]);
});
