import { existsSync, readFileSync, readdirSync } from "node:fs";
import { fileURLToPath, pathToFileURL } from "node:url";
import AxeBuilder from "@axe-core/playwright";
import { expect, test } from "@playwright/test";
import { inRoot } from "../../../scripts/shell.mjs";

const pageNames = () => readdirSync(inRoot("www/dist/docs")).filter((name) => name.endsWith(".html"));

test("every link and image in the docs leads somewhere, and nothing is loaded from elsewhere", () => {
  const faults = pageNames().flatMap((name) => {
    const page = pathToFileURL(inRoot("www/dist/docs", name));
    return [...readFileSync(page, "utf8").matchAll(/<\w+ [^>]*?(href|src)="([^"]*)"/g)].flatMap(([, kind, address]) => {
      const url = new URL(address, page);
      if (url.protocol !== "file:") return kind === "src" ? `${name}: ${address}` : [];
      const file = fileURLToPath(url);
      const anchor = decodeURIComponent(url.hash.slice(1));
      const isThere = existsSync(file) && (!anchor || readFileSync(file, "utf8").includes(` id="${anchor}"`));
      return isThere ? [] : `${name}: ${address}`;
    });
  });
  expect(faults).toEqual([]);
});

test("the playground leads to the docs, whose embeds all run", async ({ page }) => {
  await page.goto("./");
  await page.goto(await page.getByRole("link", { name: "Docs" }).evaluate(({ href }) => href));
  await expect(page.locator("#pages a")).toHaveCount(pageNames().length);

  const live = pageNames().filter((name) =>
    readFileSync(inRoot("www/dist/docs", name), "utf8").includes("<stateyard-embed"),
  );
  expect(live).toContain("tutorial.html");
  for (const name of live) {
    await page.goto(`docs/${name}`);
    for (const element of await page.locator("stateyard-embed").all()) {
      await element.scrollIntoViewIfNeeded();
      await expect(element.frameLocator("iframe").getByRole("button", { name: "Reset" })).toBeVisible();
      await expect(element.frameLocator("iframe").getByRole("alert")).toHaveCount(0);
    }
  }
});

test("no page is wider than a phone, and axe finds nothing serious", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 700 });
  for (const name of pageNames()) {
    await page.goto(`docs/${name}`);
    expect(await page.evaluate(() => document.documentElement.scrollWidth), name).toBeLessThanOrEqual(360);
  }
  await page.goto("docs/packaging.html");
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.filter(({ impact }) => impact === "serious" || impact === "critical")).toEqual([]);
});
