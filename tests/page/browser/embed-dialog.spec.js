import { randomBytes } from "node:crypto";
import { expect } from "@playwright/test";
import { edit, handout, LAMP, test } from "./article.js";
import { button, cell, linkTo, open } from "./playground.js";
import { openFile } from "./workbench.js";

const previewOf = (page) => page.frameLocator('iframe[title="Preview"]');

test("the code has the edits made in the preview, mistakes too, and they outlast a change of options", async ({
  page,
  article,
}) => {
  await open(page, `${article.site.url}?example=guard`);
  await button(page, "Pause").click();
  const before = await cell(page, "Row 1, when").textContent();
  const code = await handout(page, "Embed", "Code for your page");
  await button(previewOf(page), "Pause").click();
  await edit(previewOf(page), "Row 1, when", "hp < 42");
  await expect(code).toHaveValue(/embed\.html#scene=1\./);
  await button(previewOf(page), "Undo my edits").click();
  await expect(code).toHaveValue(/embed\.html\?example=guard"/);

  await edit(previewOf(page), "Row 1, when", "hpp < 42");
  await expect(page.getByRole("dialog")).toContainText("the last good version will run");
  await expect(code).toHaveValue(/#scene=2\./);
  await page.keyboard.press("ControlOrMeta+z");
  await expect(code).toHaveValue(/example=guard"/);

  await edit(previewOf(page), "Row 1, when", "hp < 43");
  await expect(code).toHaveValue(/#scene=1\./);
  await page.getByRole("combobox", { name: "Theme" }).selectOption("dark");
  await expect(previewOf(page).locator("html")).toHaveCSS("color-scheme", "dark");
  await expect(cell(previewOf(page), "Row 1, when")).toHaveText("hp < 43");
  await expect(code).toHaveValue(/theme=dark#scene=1\./);
  const snippet = await code.inputValue();
  await page.getByRole("dialog").getByRole("button", { name: "Close" }).click();
  await expect(cell(page, "Row 1, when")).toHaveText(before);
  await button(page, "Embed").click();
  await expect(cell(previewOf(page), "Row 1, when")).toHaveText("hp < 43");
  await button(page, "Drop those edits").click();
  await expect(cell(previewOf(page), "Row 1, when")).toHaveText(before);

  await article.publish(snippet);
  await expect(cell(article.embed, "Row 1, when")).toHaveText("hp < 43");
});

test("the iframe shows everything with no scrolling, on a phone and on a desktop", async ({
  page,
  article,
  browser,
}) => {
  await open(page, `${article.site.url}?example=guard`);
  await button(page, "Pause").click();
  const code = await handout(page, "Embed", "Code for your page");
  await page.getByRole("checkbox", { name: "Play at once" }).uncheck();
  for (const gauge of await page.locator(".embedding-gauges iframe").all()) {
    await expect(gauge.contentFrame().locator(".sheet-row").first()).toBeAttached();
  }
  await expect(previewOf(page).getByRole("grid")).toBeVisible();
  await article.publish(`<main style="max-width: 720px; padding: 0 16px">${await code.inputValue()}</main>`);

  for (const [width, isMobile] of [
    [360, true],
    [430, true],
    [1280, false],
  ]) {
    const reader = await browser.newPage({ viewport: { width, height: 740 }, isMobile, hasTouch: isMobile });
    await reader.goto(page.url());
    const embed = reader.frameLocator("iframe");
    await expect(embed.getByRole("grid")).toBeVisible();
    const { hidden, canvas } = await embed.locator("html").evaluate((html) => ({
      hidden: html.scrollHeight - innerHeight,
      canvas: html.querySelector(".embed-canvas").getBoundingClientRect().toJSON(),
    }));
    expect(hidden, `at ${width} px`).toBe(0);
    // The canvas takes up what is left over, and that is not much.
    expect(canvas.height, `at ${width} px`).toBeLessThan(canvas.width);
    await reader.close();
  }
});

test("a scene that is too big for a link can still be copied", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await open(page, linkTo(LAMP));
  const note = randomBytes(1_700_000).toString("base64");
  const scene = {
    format: 1,
    title: "Big",
    machines: { lamp: { ...LAMP, note } },
    groups: [{ name: "lamps", machine: "lamp" }],
  };
  await openFile(page, JSON.stringify(scene));
  await expect(page.getByRole("heading", { level: 1 })).toContainText("Big");
  for (const dialog of ["Share", "Embed"]) {
    await button(page, dialog).click();
    await button(page, "Copy JSON").click();
    await expect(button(page, "Copied")).toBeVisible();
    const copied = JSON.parse(await page.evaluate(() => navigator.clipboard.readText()));
    expect(copied.machines.lamp.note === note).toBe(true);
    await page.evaluate(() => navigator.clipboard.writeText(""));
    await page.keyboard.press("Escape");
  }
});
