// Zooming and steering on the playground's canvas.
import { expect, test } from "@playwright/test";
import { button, countOf, field, linkTo, open } from "./playground.js";
import { middleOf, openTab, swipe } from "./workbench.js";

const SIDES = { East: "player.x > 84", West: "player.x < 76", South: "player.y > 54", North: "player.y < 46" };
const YARD = {
  format: 1,
  arena: {
    waypoints: {
      marks: [
        [60, 50],
        [100, 50],
      ],
    },
  },
  machines: {
    walker: {
      tick: "move_to(pointer, 500)",
      states: ["Middle", ...Object.keys(SIDES)],
      transitions: Object.entries(SIDES).map(([to, when]) => ({ from: "*", when, to })),
    },
  },
  groups: [{ name: "you", machine: "walker", player: true, start: [80, 50] }],
};

/** Where the two waypoints are on the page. */
const marks = (page) =>
  Promise.all([0, 1].map((at) => middleOf(page.locator(`[data-piece="arena.waypoints.marks[${at}]"]`))));
const gap = async (page) => marks(page).then(([left, right]) => right.x - left.x);

async function openMarks(page) {
  await open(page, linkTo(YARD));
  await openTab(page, "Scene");
  await page.evaluate(() => scrollTo(0, 0));
  return marks(page);
}

test("the wheel zooms about the pointer, and a button shows the whole arena again", async ({ page }) => {
  const [left, right] = await openMarks(page);
  await page.mouse.move(left.x, left.y + 60);
  await page.mouse.wheel(0, -100);
  await expect.poll(() => gap(page)).toBeGreaterThan(1.15 * (right.x - left.x));
  expect(Math.abs((await marks(page))[0].x - left.x)).toBeLessThan(2);
  await button(page, "Show the whole arena").click();
  await expect.poll(() => gap(page)).toBeCloseTo(right.x - left.x, 0);
});

test("each arrow key leads the player its way, but not from a field", async ({ page }) => {
  await open(page, linkTo(YARD));
  const canvas = page.locator(".stage > canvas");
  for (const [key, side] of Object.entries({ Right: "East", Left: "West", Down: "South", Up: "North" })) {
    await button(page, "Reset").click();
    await expect(countOf(page, "Middle")).toHaveText("1");
    await canvas.focus();
    await page.keyboard.down(`Arrow${key}`);
    await expect(countOf(page, side)).toHaveText("1");
    await page.keyboard.up(`Arrow${key}`);
  }
  await openTab(page, "States");
  await button(page, "Reset").click();
  await field(page, "Note").focus();
  await page.keyboard.down("ArrowRight");
  await expect(page.getByRole("timer")).toHaveText(/^0:0[1-9]/);
  await expect(countOf(page, "Middle")).toHaveText("1");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 720 }, hasTouch: true, isMobile: true });

  test("two fingers that spread to twice the distance zoom by two", async ({ page }) => {
    const [left, right] = await openMarks(page);
    const at = (dx) => ({ x: (left.x + right.x) / 2 + dx, y: left.y + 55 });
    await swipe(page, [at(-30), at(-60)], [at(30), at(60)]);
    await expect.poll(async () => (await gap(page)) / (right.x - left.x)).toBeCloseTo(2, 1);
  });
});
