// Links, files and drafts that earlier versions saved.
import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { cell, open } from "./playground.js";
import { chooseFromMenu, downloaded, openFile, openTab } from "./workbench.js";

const sample = (name) => readFileSync(new URL(`../../stored/${name}`, import.meta.url), "utf8").trim();
const SCENE = JSON.parse(sample("scene-format-1.json"));

async function expectOpen(page, scene) {
  await expect(page.getByRole("heading", { level: 1 })).toContainText(scene.title);
  const { bytes } = await downloaded(page, () => page.keyboard.press("Control+s"));
  expect(JSON.parse(bytes)).toEqual(scene);
  await expect(page.locator(".diagram-state.active").first()).toBeVisible();
}

/** Comes back to a browser whose storage holds the sample, and returns the draft in it. */
async function comeBack(page, name) {
  const storage = JSON.parse(sample(name));
  await page.addInitScript((storage) => Object.assign(localStorage, storage), storage);
  await open(page, "./");
  return JSON.parse(Object.values(storage)[0]);
}

test("a link of version 1 opens whole, in the playground and in an embed", async ({ page }) => {
  await open(page, `./${sample("link-version-1.txt")}`);
  await expectOpen(page, SCENE);
  await open(page, `./embed.html${sample("link-version-1.txt")}`);
  await expect(cell(page, "Row 6, do")).toHaveText("hp += event.size; fed = true");
});

test("a file of format 1 opens whole", async ({ page }) => {
  await open(page);
  await openFile(page, sample("scene-format-1.json"));
  await expectOpen(page, SCENE);
});

test("a draft of format 1 opens whole", async ({ page }) => {
  await comeBack(page, "draft-format-1.json");
  await expectOpen(page, SCENE);
});

test("a broken draft of format 1 keeps its mistake and its half-typed JSON, and runs its last good version", async ({
  page,
}) => {
  const draft = await comeBack(page, "broken-draft-format-1.json");
  await expect(cell(page, "Row 4, do")).toContainText("lit = not (");
  await expectOpen(page, draft.scene);
  await openTab(page, "JSON");
  await expect(page.getByRole("textbox", { name: "The scene as JSON" })).toHaveText(draft.json);
  await chooseFromMenu(page, "File", "Back to the original example");
  await expect(page).toHaveURL(/example=beacon/);
});
