// A scene that is handed on with a mistake in it, and edits made in an offline file.
import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { expect } from "@playwright/test";
import { edit, handout, LAMP, saveDownload, test } from "./article.js";
import { button, cell, countOf, linkTo, open, showTab } from "./playground.js";

const TYPO = "powr > 0";
const BROKEN = { ...LAMP, transitions: [{ ...LAMP.transitions[0], when: TYPO }, LAMP.transitions[1]] };
const RUNNING = "One mistake to fix. Until then the last good version keeps running.";
const NOT_RUNNING = "One mistake to fix. Until then nothing runs.";

async function openWithTypo(page, article) {
  await open(page, article.site.url + linkTo(LAMP).slice(2));
  await edit(page, "Row 1, when", TYPO);
}

async function expectGoodVersionWithTypo(root) {
  await expect(cell(root, "Row 1, when")).toHaveText(TYPO);
  await expect(root.getByText(RUNNING)).toBeVisible();
  await button(root, "Pause").click();
  await button(root, "flip").click();
  await expect(countOf(root, "On")).toHaveText("1");
}

test("Share says that there is a mistake, and its link and file run the last good version", async ({
  page,
  article,
  browser,
}, info) => {
  await openWithTypo(page, article);
  const link = await (await handout(page, "Share", "Link")).inputValue();
  await expect(page.getByRole("dialog")).toContainText("the last good version will run");
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("Row 1, when");
  const file = await saveDownload(page, "Download as HTML", info.outputPath("lamp.html"));

  for (const address of [link, link.replace("#", "embed.html#"), file]) {
    const reader = await browser.newPage({ locale: "en-US" });
    await open(reader, address);
    await expectGoodVersionWithTypo(reader);
    await edit(reader, "Row 1, when", "power > 5");
    await expect(reader.getByText(RUNNING)).toHaveCount(0);
    await reader.close();
  }

  await button(page, "Close").click();
  await button(page, "Undo").click();
  await expect(await handout(page, "Share", "Link")).toHaveValue(/#scene=1\./);
  await expect(page.getByRole("dialog")).not.toContainText("mistake");
});

test("both dialogs say when text in the JSON tab is left out", async ({ page }) => {
  await open(page, linkTo(LAMP));
  await showTab(page, "JSON");
  await page.getByRole("textbox", { name: "The scene as JSON" }).pressSequentially("oops");
  for (const dialog of ["Share", "Embed"]) {
    await button(page, dialog).click();
    await expect(page.getByRole("dialog").getByRole("status")).toContainText("JSON");
    await page.keyboard.press("Escape");
  }
});

test("both snippets carry the last good version, and so does Open in playground", async ({ page, article }) => {
  await openWithTypo(page, article);
  const code = await handout(page, "Embed", "Code for your page");
  await expect(page.getByRole("dialog")).toContainText("the last good version will run");
  const snippets = [await code.inputValue()];
  await page.getByRole("combobox", { name: "Form" }).selectOption("element");
  snippets.push(await code.inputValue());
  for (const snippet of snippets) {
    await article.publish(snippet);
    await expectGoodVersionWithTypo(article.embed);
  }

  const opening = page.context().waitForEvent("page");
  await article.embed.getByRole("link", { name: "Open in playground" }).click();
  const playground = await opening;
  await expectGoodVersionWithTypo(playground);
});

test("Undo my edits goes back to the link's good version, and not the reader's", async ({ page, article }) => {
  const data = JSON.stringify({ text: JSON.stringify(BROKEN), good: JSON.stringify(LAMP) });
  await open(page, `${article.site.url}embed.html#scene=2.${deflateSync(data).toString("base64url")}`);
  await edit(page, "Row 1, when", "power > 5");
  await button(page, "Undo my edits").click();
  await expectGoodVersionWithTypo(page);
});

test("a link with no good version says that nothing runs, and is shared on as it came", async ({ page, article }) => {
  await article.show(`?panels=canvas${linkTo(BROKEN).slice(2)}`);
  await expect(article.embed.getByText(NOT_RUNNING)).toBeVisible();
  await expect(article.embed.getByRole("alert")).toContainText('Did you mean "power"');
  expect(await article.heard("error")).toHaveLength(1);

  await open(page, linkTo(BROKEN));
  await expect(page.getByText(NOT_RUNNING)).toBeVisible();
  await expect(await handout(page, "Share", "Link")).toHaveValue(/#scene=1\./);
  await expect(page.getByRole("dialog")).toContainText("nothing will run");
  await button(page, "Close").click();
  await edit(page, "Row 1, when", "power > 0");
  await expect(countOf(page, "Off")).toHaveText("1");
});

test("a stored link of version 2 opens whole, in the playground and in an embed", async ({ page }) => {
  const hash = readFileSync(new URL("../../stored/link-version-2.txt", import.meta.url), "utf8").trim();
  for (const address of [`./${hash}`, `./embed.html${hash}`]) {
    await open(page, address);
    await expect(cell(page, "Row 6, do")).toHaveText("hp += event.size; fedd = true");
    await expect(page.getByText(RUNNING)).toBeVisible();
  }
});

test("an offline file saves its edits as a new file, or copies them, and asks before it loses them", async ({
  page,
}, info) => {
  await open(page, linkTo(LAMP));
  await handout(page, "Share", "Link");
  await open(page, await saveDownload(page, "Download as HTML", info.outputPath("first.html")));
  const asksBeforeLeaving = () => page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  expect(await asksBeforeLeaving()).toBe(false);
  await edit(page, "Row 2, do", "power = 7");
  await edit(page, "Row 1, when", TYPO);
  await expect.poll(asksBeforeLeaving).toBe(true);

  // As in a browser that has no clipboard to offer.
  await page.evaluate(() => delete Navigator.prototype.clipboard);
  await button(page, "Copy JSON").click();
  const json = page.getByRole("dialog").getByRole("textbox");
  await expect(json).toBeFocused();
  const selected = await json.evaluate(({ value, selectionStart, selectionEnd }) =>
    value.slice(selectionStart, selectionEnd),
  );
  expect(JSON.parse(selected).machines.lamp.transitions).toMatchObject([{ when: TYPO }, { do: "power = 7" }]);
  await button(page, "Close").click();

  const second = await saveDownload(page, "Save as a new file", info.outputPath("second.html"));
  await expect.poll(asksBeforeLeaving).toBe(false);
  await open(page, second);
  await expect(cell(page, "Row 2, do")).toHaveText("power = 7");
  await expectGoodVersionWithTypo(page);
  await expect(button(page, "Save as a new file")).toHaveCount(0);
});
