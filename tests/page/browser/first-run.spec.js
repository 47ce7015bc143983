import { expect, test } from "@playwright/test";
import { button, cell, countOf, editCell, field, freezeClock, linkTo, open, showTab, watch } from "./playground.js";

test("a guard patrols, chases and attacks, until its first row cannot fire", async ({ page }) => {
  await open(page);
  await freezeClock(page);
  await button(page, "Reset").click();
  expect((await watch(page, 12)).followed.join(" ")).toMatch(/^Patrol .*Chase Attack/);

  // The same seed and the same route, so only the edit differs.
  await button(page, "Reset").click();
  await editCell(page, "Row 1, when", "false");
  expect(await watch(page, 20)).toEqual({ followed: ["Patrol"], occupied: ["Patrol"] });
});

test("the page opens already moving, and agents obey an edit without a restart", async ({ page }) => {
  await open(page, "./");
  await expect(countOf(page, "Patrol")).not.toHaveText("3");
  await button(page, "Pause").click();
  const before = await page.locator(".census").textContent();
  await editCell(page, "Row 8, when", "true");
  await expect(page.locator(".census")).toHaveText(before);
  await button(page, "Step").click();
  await expect(countOf(page, "Dead")).toHaveText("3");
});

test("a bad edit shows its message at the cell, and the last good table runs on", async ({ page }) => {
  await open(page);
  await editCell(page, "Row 1, when", "distance(target) <= notise");
  const row = page.getByRole("row").filter({ has: cell(page, "Row 1, when") });
  await expect(row.getByRole("alert")).toContainText('named "notise"');
  await button(page, "Reset").click();
  await expect(countOf(page, "Patrol")).not.toHaveText("3");
  await row.getByRole("button", { name: "Use notice" }).click();
  await expect(cell(page, "Row 1, when")).toHaveText("distance(target) <= notice");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a row that loops without end stops the scene, which goes on once it is put right", async ({ page }) => {
  await open(page);
  await editCell(page, "Row 7, on", "always");
  await expect(page.locator(".stage").getByRole("alert")).toContainText("Stopped");
  await expect(button(page, "Play")).toBeVisible();
  await editCell(page, "Row 7, when", "hp > 100");
  await expect(button(page, "Pause")).toBeVisible();
  await expect(page.getByRole("alert")).toHaveCount(0);
});

const LAMPS = {
  format: 1,
  arena: { size: [100, 50] },
  machines: {
    lamp: {
      params: { limit: { value: 5, min: 0, max: 10 } },
      transitions: [
        { from: "Off", on: "toggle", to: "On" },
        { from: "On", on: "toggle", to: "Off" },
        { from: "Off", when: "limit > 5", to: "On" },
      ],
    },
    rock: { states: ["Still"] },
  },
  groups: [
    { name: "lamps", machine: "lamp", start: [20, 25] },
    { name: "rocks", machine: "rock", start: [50, 25], body: { radius: 5 } },
  ],
  controls: [{ label: "Toggle", key: "KeyT", send: "toggle" }],
};

test("clicking an agent follows it, also after a pan", async ({ page }) => {
  await open(page, linkTo(LAMPS));
  const { x, y, width, height } = await page.locator(".stage canvas").first().boundingBox();
  await page.mouse.move(x + width / 2, y + 20);
  await page.mouse.down();
  await page.mouse.move(x + width / 2 + 100, y + 20, { steps: 4 });
  await page.mouse.up();
  await expect(page.locator(".following")).toHaveText("Following lamps #0");
  await page.mouse.click(x + width / 2 + 100, y + height / 2);
  await expect(page.locator(".following")).toHaveText("Following rocks #1");
  await expect(button(page, "rock")).toHaveAttribute("aria-pressed", "true");
});

test("a control works by button and by key, but not while typing, and its row flashes", async ({ page }) => {
  await open(page, linkTo(LAMPS));
  await page.evaluate(() => {
    window.flashed = [];
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (...how) {
      if (this.matches(".sheet-row")) window.flashed.push(this.dataset.row);
      return animate.apply(this, how);
    };
  });
  await button(page, "Toggle").click();
  await expect(countOf(page, "On")).toHaveText("1");
  await page.keyboard.press("t");
  await expect(countOf(page, "Off")).toHaveText("1");
  await cell(page, "Row 1, when").click();
  await page.keyboard.type("tt");
  await expect(field(page, "Row 1, when")).toHaveValue("tt");
  expect(await page.evaluate(() => window.flashed)).toEqual(["0", "1"]);
});

test("a slider changes the running scene and the document, and undoes", async ({ page }) => {
  await open(page, linkTo(LAMPS));
  await page.getByRole("slider", { name: "limit" }).fill("6");
  await expect(countOf(page, "On")).toHaveText("1");
  await button(page, "Undo").click();
  await expect(page.getByRole("slider", { name: "limit" })).toHaveValue("5");
});

test("a paused page asks for no frames", async ({ page }) => {
  await open(page);
  await freezeClock(page);
  await page.evaluate(() => {
    const request = window.requestAnimationFrame;
    window.requestAnimationFrame = (callback) => (window.requested++, request(callback));
  });
  async function framesIn(milliseconds) {
    await page.evaluate(() => (window.requested = 0));
    await page.clock.runFor(milliseconds);
    return page.evaluate(() => window.requested);
  }
  expect(await framesIn(1000)).toBeGreaterThan(50);
  await button(page, "Pause").click();
  await framesIn(1000);
  expect(await framesIn(5000)).toBe(0);
});

test("frames that come too seldom slow the scene, and the page says so", async ({ page }) => {
  await open(page);
  await freezeClock(page);
  for (let frame = 0; frame < 10; frame++) await page.clock.fastForward(1000);
  await expect(page.getByText("Slowed down")).toBeVisible();
  await watch(page, 5);
  await expect(page.getByText("Slowed down")).toBeHidden();
});

test("the gallery opens each example, with its lesson and no mistakes", async ({ page }) => {
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  await open(page);
  for (const title of ["Cat", "Beacon", "Soldiers", "Animals", "Rusher", "Turret", "Swarm"]) {
    await button(page, "Examples").click();
    await page.getByRole("link", { name: title }).click();
    await expect(page).toHaveURL(new RegExp(`example=${title.toLowerCase()}`));
    await expect(page.locator(".lesson li").first()).toBeVisible();
    await expect(page.getByRole("alert")).toHaveCount(0);
  }
  await showTab(page, "Matrix");
  await expect(page.getByRole("grid", { name: "States and events" })).toBeVisible();
  expect(errors).toEqual([]);
});

test("a lesson never becomes markup, script or a request", async ({ page, baseURL }) => {
  const requests = [];
  page.on("request", (request) => request.url().includes("lesson-asset") && requests.push(request.url()));
  const lesson = [
    "**Bold** and `On`.",
    '<img src="lesson-asset.png"> <b>raw</b>',
    "![a picture](lesson-asset.png)",
    `[script](javascript:void(0)) [web](${baseURL})`,
  ].join("\n\n");
  await open(page, linkTo({ ...LAMPS, lesson }));
  const shown = page.locator(".lesson");
  await expect(shown).toContainText('<img src="lesson-asset.png"> <b>raw</b>');
  await expect(shown).toContainText("a picture");
  const tags = await shown
    .locator("*")
    .evaluateAll((all) => [...new Set(all.map(({ localName }) => localName))].sort());
  expect(tags).toEqual(["a", "p", "span", "strong"]);
  await expect(shown.getByRole("link")).toHaveText(["web"]);
  expect(requests).toEqual([]);
});
