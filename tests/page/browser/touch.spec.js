// The page under a finger.
import { expect, test } from "@playwright/test";
import { button, cell, column, linkTo, open, showTab } from "./playground.js";
import { holdAndDrag, middleOf, swipe } from "./workbench.js";

test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

const NAMES = ["A", "B", "C", "D", "E", "F"];
const RING = { states: NAMES, transitions: NAMES.map((from, at) => ({ from, on: `e${at}`, to: NAMES[(at + 1) % 6] })) };

const number = (page, row) => page.getByRole("rowheader", { name: `Row ${row}` });

/** Puts it just under the canvas, which stays in view. */
const bringUp = (target) => target.evaluate((element) => scrollBy(0, element.getBoundingClientRect().top - 320));

async function expectScrollFrom(page, target) {
  await bringUp(target);
  const [from, top] = [await middleOf(target), await page.evaluate(() => scrollY)];
  await swipe(page, [from, { x: from.x, y: from.y + 180 }]);
  await expect.poll(() => page.evaluate(() => scrollY), String(target)).toBeLessThan(top - 100);
  await expect(button(page, "Undo")).toBeDisabled();
}

test("a swipe scrolls the page and edits nothing, wherever it starts", async ({ page }) => {
  await open(page, linkTo(RING));
  await expect(page.locator(".diagram-canvas")).toHaveAttribute("aria-busy", "false");
  await expectScrollFrom(page, number(page, 1));
  await expect(page.getByRole("row", { selected: true })).toHaveCount(0);
  await number(page, 2).tap();
  await expectScrollFrom(page, number(page, 2));

  const box = page.locator('.diagram-state[data-state="A"]');
  await expectScrollFrom(page, box);
  await box.tap();
  await expectScrollFrom(page, box);
  await expectScrollFrom(page, page.locator(".diagram-handle"));

  await showTab(page, "Matrix");
  await expectScrollFrom(page, cell(page, "A, e0"));
  await expectScrollFrom(page, page.getByRole("rowheader").first());
  await showTab(page, "States");
  await expectScrollFrom(page, page.getByRole("treeitem").first());
  await expectScrollFrom(page, page.getByLabel("Inside", { exact: true }));
});

test("a finger that rests on a row's number picks the row up", async ({ page }) => {
  await open(page, linkTo(RING));
  await bringUp(number(page, 1));
  const [from, top] = [await middleOf(number(page, 2)), await page.evaluate(() => scrollY)];
  const to = { x: from.x, y: (await number(page, 1).boundingBox()).y + 5 };
  await holdAndDrag(page, from, to, page.locator("[data-lifted]"));
  await expect(column(page, "from")).toHaveText(["B", "A", "C", "D", "E", "F"]);
  expect(await page.evaluate(() => scrollY)).toBe(top);
});

/** In the viewport, and under neither the canvas nor the bar of mistakes. */
async function expectInPlainView(target) {
  const isOnTop = (element) => {
    const { x, top, bottom, width } = element.getBoundingClientRect();
    return [top + 3, bottom - 3].every((y) => element.contains(document.elementFromPoint(x + width / 2, y)));
  };
  await expect.poll(() => target.evaluate(isOnTop)).toBe(true);
}

for (const [place, mistake] of Object.entries({
  "a row": { transitions: [...RING.transitions, { from: "A", when: "oops" }] },
  "a row of a long table": { transitions: [...Array(90).fill(RING.transitions[0]), { from: "A", when: "oops" }] },
  "a state": { states: [...NAMES, { name: "G", exit: "oops = 1" }] },
  "a variable": { vars: { ...Object.fromEntries(NAMES.map((name) => [`v${name}`, 0])), hp: ["oops"] } },
})) {
  test(`Show scrolls to the message of a mistake in ${place}`, async ({ page }) => {
    const scene = { format: 1, machines: { ring: { ...RING, ...mistake } }, groups: [] };
    await open(page, linkTo(scene));
    for (let times = 0; times < 2; times++) {
      await button(page, "Show").tap();
      await expectInPlainView(page.locator(".workbench .tab-panel").getByRole("alert"));
      await page.evaluate(() => scrollBy(0, -400));
    }
  });
}

test("a row's number in Why leads to the row, from any tab", async ({ page }) => {
  await open(page);
  await button(page, "Pause").tap();
  await showTab(page, "States");
  await showTab(page, "Why");
  const link = page.locator(".row-link").last();
  const row = await link.textContent();
  await link.tap();
  await expectInPlainView(number(page, row));
});
