import AxeBuilder from "@axe-core/playwright";
import { expect, test } from "@playwright/test";
import { button, cell, editCell, open, showTab } from "./playground.js";

async function seriousFindings(page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`));
}

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 360],
]) {
  test(`axe finds nothing serious, ${colorScheme} at ${width} px`, async ({ page }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await page.setViewportSize({ width, height: 800 });
    await open(page);
    await button(page, "Pause").click();
    await editCell(page, "Row 2, when", "distance(targt) < 5");
    await cell(page, "Row 1, to").dblclick();
    expect(await seriousFindings(page)).toEqual([]);
    await page.keyboard.press("Escape");
    for (const tabs of [
      ["Matrix", "Why"],
      ["States", "Log"],
      ["Scene", "Timeline"],
      ["JSON", "Lesson"],
    ]) {
      for (const tab of tabs) await showTab(page, tab);
      await expect(page.locator(".tab-panel:empty")).toHaveCount(0);
      expect(await seriousFindings(page), tabs.join()).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth), tabs.join()).toBe(width);
    }
    await button(page, "Examples").click();
    expect(await seriousFindings(page)).toEqual([]);
  });
}

test("with reduced motion, a row that fires is lit and does not fade", async ({ page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await open(page, "./?example=beacon");
  await expect(page.locator(".diagram-canvas")).toHaveAttribute("aria-busy", "false");
  const looks = await button(page, "Off").evaluate(async (off) => {
    off.click();
    await new Promise(requestAnimationFrame);
    return document.getAnimations().map((animation) => {
      const { target } = animation.effect;
      const [first, last] = [0, 0.99].map((share) => {
        animation.currentTime = share * animation.effect.getTiming().duration;
        const { backgroundColor, opacity } = getComputedStyle(target);
        return `${backgroundColor} ${opacity}`;
      });
      return `${target.closest("svg") ? "diagram" : "table"} ${first === last ? "holds" : "fades"}`;
    });
  });
  expect(new Set(looks)).toEqual(new Set(["table holds", "diagram holds"]));
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

  test("no tool covers the canvas, and the lesson is in view with its buttons", async ({ page }) => {
    await open(page, "./?example=beacon");
    await editCell(page, "Row 1, to", "Dark");
    await showTab(page, "Scene");
    const canvas = await page.locator(".stage").boundingBox();
    for (const name of ["Undo", "Draw walls"]) {
      await expect(button(page, name)).toBeInViewport();
      expect((await button(page, name).boundingBox()).y, name).toBeGreaterThanOrEqual(canvas.y + canvas.height);
    }
    await expect(page.locator(".stage").getByRole("button")).toHaveCount(0);
    await showTab(page, "Table");
    await page.locator(".lesson").evaluate((lesson) => lesson.scrollIntoView());
    for (const name of ["Toggle", "Toggle right"]) await expect(button(page, name)).toBeInViewport({ ratio: 1 });
    await expect(page.locator(".lesson")).toBeInViewport({ ratio: 1 });
  });
});

test.describe("in a Korean browser", () => {
  test.use({ locale: "ko-KR" });

  test("on a phone, the File menu is on screen, with each item on one line", async ({ page }) => {
    await page.setViewportSize({ width: 360, height: 740 });
    await open(page);
    await button(page, "파일").click();
    await expect(page.getByRole("menuitem", { name: /Unity/ })).toBeVisible();
    const heights = await page.getByRole("menuitem").evaluateAll((items) => items.map((item) => item.offsetHeight));
    await expect(page.getByRole("menu")).toBeInViewport({ ratio: 1 });
    expect(new Set(heights).size).toBe(1);
  });

  test("the language follows the browser, then the address, then the menu", async ({ page }) => {
    await open(page);
    await expect(button(page, "일시 정지")).toBeVisible();
    await open(page, "./?lang=zh-CN");
    await expect(cell(page, "第 1 行，when")).toBeVisible();
    await button(page, "语言和主题").click();
    await page.getByRole("menuitemcheckbox", { name: "Tiếng Việt" }).click();
    await expect(cell(page, "Hàng 1, when")).toBeVisible();
    await expect(button(page, "Ví dụ")).toBeVisible();
    await expect(page.locator("html")).toHaveAttribute("lang", "vi");
  });
});

test("an unknown example is named, and the first one opens", async ({ page }) => {
  await open(page, "./?example=dragon");
  await expect(page.getByRole("alert")).toContainText('No example is named "dragon"');
  await expect(page).toHaveTitle("Guard · Stateyard");
});
