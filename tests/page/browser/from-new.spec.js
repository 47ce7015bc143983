import { expect, test } from "@playwright/test";
import { button, cell, editCell, field, freezeClock, open, showTab, watch } from "./playground.js";

const ROWS = [
  { from: "Patrol", when: "distance(player) < 40", to: "Chase" },
  { from: "Chase", when: "distance(player) < 15", to: "Attack" },
  { from: "Attack", when: "distance(player) > 25", to: "Chase" },
  { from: "Attack", on: "every 0.5", do: "shoot(player, 0.3, 10)" },
];

const TICKS = {
  Patrol: "if distance(goal) < 1 { goal = random_point(40) }; move_to(goal, 10)",
  Chase: "move_to(player, 30)",
  Attack: "face(player)",
};

async function buildGuard(page, { choose, openCell }) {
  await open(page);
  await choose(button(page, "New"));
  await showTab(page, "States");
  await field(page, "Whole machine, enter").fill("goal = random_point(40)");
  await choose(page.getByRole("treeitem", { name: "Idle" }));
  await field(page, "State name").fill("Patrol");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("treeitem", { name: "Patrol" })).toBeVisible();

  await showTab(page, "Table");
  for (const [at, { from, ...rest }] of ROWS.entries()) {
    await choose(button(page, "Add row"));
    await choose(page.getByRole("option", { name: from }));
    for (const [key, text] of Object.entries(rest)) {
      await openCell(cell(page, `Row ${at + 1}, ${key}`));
      await field(page, `Row ${at + 1}, ${key}`).fill(text);
      await page.keyboard.press("Enter");
    }
  }

  await showTab(page, "States");
  for (const [state, tick] of Object.entries(TICKS)) {
    await choose(page.getByRole("treeitem", { name: state }));
    await field(page, `${state}, tick`).fill(tick);
  }
  await showTab(page, "Table");
  await expect(page.getByRole("alert")).toHaveCount(0);

  await freezeClock(page);
  await choose(button(page, "Reset"));
  expect((await watch(page, 10)).followed.join(" ")).toMatch(/^Patrol Chase Attack/);
}

test("a patrol, chase and attack scene is built from New with the controls alone", ({ page }) =>
  buildGuard(page, { choose: (target) => target.click(), openCell: (target) => target.dblclick() }));

test("the first row that a new scene suggests fires with no input", async ({ page }) => {
  await open(page);
  await button(page, "New").click();
  await button(page, "Add row").click();
  await page.keyboard.press("Enter");
  await editCell(page, "Row 1, when", await page.locator(".lesson code").first().textContent());
  await editCell(page, "Row 1, to", "Chase");
  await freezeClock(page);
  await button(page, "Reset").click();
  expect((await watch(page, 10)).occupied).toEqual(["Chase", "Idle"]);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 720 }, hasTouch: true, isMobile: true });

  test("the same scene is built by touch, in one column", async ({ page }) => {
    await buildGuard(page, { choose: (target) => target.tap(), openCell: (target) => target.tap() });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });
});
