// The sample game, in which Phaser moves the guards of www/examples/guard.json.
import { expect, test } from "@playwright/test";

// The first guard to come near does so by chance, and a busy machine draws slowly.
const PATIENT = { timeout: 60_000 };

/** Opens the game. Returns the errors of the page, which grow, and a function that gives every score line so far. */
async function start(page) {
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  await page.addInitScript(() => {
    window.lines = [];
    addEventListener("DOMContentLoaded", () => {
      const observer = new MutationObserver((changes) =>
        window.lines.push(...changes.flatMap(({ addedNodes }) => [...addedNodes].map((text) => text.data))),
      );
      observer.observe(document.querySelector("#score"), { childList: true });
    });
  });
  await page.goto("sample/index.html");
  return { errors, lines: () => page.evaluate(() => window.lines) };
}

test("a guard patrols, chases and attacks, then falls and is relieved", async ({ page }) => {
  const { errors, lines } = await start(page);
  const score = page.locator("#score");
  // The hero stands still, far from every guard, so only a guard that walks can notice it and come in range.
  await expect(score).toContainText(/Health: [1-9]0 /, PATIENT);
  const states = (await lines()).map((line) => line.split("Guards: ")[1].split(", "));
  const stories = [0, 1, 2].map((guard) => [...new Set(states.flatMap((all) => all[guard] ?? []))].join(" "));
  expect(stories).toContain("Patrol Chase Attack");

  await expect(async () => {
    await page.locator("#game canvas").click({ clickCount: 4 });
    await expect(score).toContainText(/Beaten: [1-9]/, { timeout: 500 });
  }).toPass(PATIENT);
  await expect
    .poll(async () => (await lines()).join("\n"), PATIENT)
    .toMatch(/Dead[^]*Guards: (\w+(, \w+)?)?\n[^]*Guards: \w+, \w+, \w+/);
  await expect(page.locator("stateyard-inspector")).toHaveCount(1);
  expect(errors).toEqual([]);
});

test("the inspector explains a guard and edits its table, and the page fits a phone", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 700 });
  const { errors, lines } = await start(page);
  const inspector = page.locator("stateyard-inspector");
  await inspector.getByRole("tab", { name: "Why" }).click();
  await expect(inspector).toContainText("distance(target)");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);

  await page.setViewportSize({ width: 1280, height: 800 });
  await inspector.getByRole("tab", { name: "Table" }).click();
  await inspector.getByRole("gridcell", { name: "Row 8, when" }).dblclick();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText("hp <= 100");
  await page.keyboard.press("Enter");
  await expect.poll(async () => (await lines()).join("\n")).toContain("Guards: Dead");
  expect(errors).toEqual([]);
});
