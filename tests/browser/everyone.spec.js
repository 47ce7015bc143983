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

test.describe("in a Korean browser", () => {
  test.use({ locale: "ko-KR" });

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
