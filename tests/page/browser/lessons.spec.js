// Does what the examples' lessons say to try, with the page's controls, and expects what they promise.
import { expect, test } from "@playwright/test";
import { button, column, countOf, editCell, freezeClock, open, watch } from "./playground.js";
import { chooseFromMenu } from "./workbench.js";

const slide = (page, name, value) => page.getByRole("slider", { name, exact: true }).fill(String(value));

/** Opens an example, and returns its lesson. */
async function begin(page, id) {
  await open(page, `./?example=${id}`);
  const lesson = await page.locator(".lesson").textContent();
  await freezeClock(page);
  await button(page, "Reset").click();
  return lesson;
}

async function untilIn(page, state) {
  for (let turn = 0; turn < 100 && (await countOf(page, state).textContent()) === "0"; turn++) await watch(page, 0.4);
  await expect(countOf(page, state)).not.toHaveText("0");
}

test("beacon: one event does different things, and the first matching row wins", async ({ page }) => {
  await begin(page, "beacon");
  async function press(...names) {
    for (const name of names) await button(page, name).click();
    await watch(page, 0.4);
    return page.locator(".census").textContent();
  }
  expect(await press("Toggle", "Off")).toBe("Steady 0Blink 0Dark 3");
  expect(await press("Toggle left", "Toggle")).toBe("Steady 2Blink 1Dark 0");
  await chooseFromMenu(page, "Actions for row 2", "Move up");
  expect(await press("Toggle", "Toggle")).toBe("Steady 3Blink 0Dark 0");
});

test("cat: the row that the lesson suggests cuts the first nap short", async ({ page }) => {
  const [when] = /hunger >= \d+/.exec(await begin(page, "cat"));
  await button(page, "Add row").click();
  await page.keyboard.type("Sleep\n");
  await editCell(page, "Row 7, when", when);
  await editCell(page, "Row 7, to", "Eat");
  await expect(column(page, "from").last()).toHaveText("Sleep");
  await button(page, "Reset").click();
  await untilIn(page, "Sleep");
  expect((await watch(page, 8)).followed.slice(0, 2)).toEqual(["Sleep", "Eat"]);
});

test("turret: history wakes it in Reload, and without history it wakes in Ready", async ({ page }) => {
  await begin(page, "turret");
  await slide(page, "stun", 1);
  for (const [to, wakesIn] of [
    ["Resume", "Reload"],
    ["Active", "Ready"],
  ]) {
    await editCell(page, "Row 2, to", to);
    await button(page, "Reset").click();
    await untilIn(page, "Reload");
    await button(page, "Stun").click();
    await watch(page, 1.2);
    await expect(countOf(page, wakesIn)).toHaveText("1");
  }
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

  test("guard: a tap beside the player keeps the guard's sliders, unless the scene is paused", async ({ page }) => {
    await begin(page, "guard");
    const lose = page.getByRole("slider", { name: "lose" });
    const canvas = page.locator(".stage > canvas");
    await watch(page, 0.2);
    await canvas.tap();
    await watch(page, 0.4);
    await expect(lose).toBeVisible();
    await button(page, "Pause").tap();
    await canvas.tap();
    await expect(lose).toHaveCount(0);
  });
});
