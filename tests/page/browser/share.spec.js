import { pathToFileURL } from "node:url";
import { deflateSync } from "node:zlib";
import { expect } from "@playwright/test";
import { Cli, DOOR } from "../../package/cli/cli.js";
import { handout, LAMP, saveDownload, test } from "./article.js";
import { host } from "./host.js";
import { button, cell, editCell, linkTo, open } from "./playground.js";

const MARKUP = `</script><!--<script>"'><img src="/stolen" onerror="window.stolen = true">`;
const UNTRUSTED = {
  format: 1,
  title: MARKUP,
  machines: {
    [MARKUP]: {
      states: [{ name: MARKUP, note: MARKUP }, "追击"],
      transitions: [{ from: MARKUP, on: MARKUP, to: "追击" }],
    },
  },
  groups: [{ name: MARKUP, machine: MARKUP }],
  controls: [{ label: MARKUP, send: MARKUP }],
  lesson: `${MARKUP}\n\n![picture](/stolen) [link](javascript:window.stolen=true) <style>@import "/stolen"</style>`,
};

function requestsOf(page) {
  const urls = [];
  page.on("request", (request) => urls.push(request.url()));
  return urls;
}

test("a link carries an edited scene to another browser, from a plain host and a sub-path", async ({
  page,
  browser,
}) => {
  const site = await host({ prefix: "/some/path/" });
  const requests = requestsOf(page);
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await open(page, `${site.url}?example=guard`);
  await editCell(page, "Row 1, when", "hp < 42 // 追击 đuổi 추격");
  await handout(page, "Share", "Link");
  await button(page, "Copy link").click();
  await expect(button(page, "Copied")).toBeVisible();

  const reader = await browser.newPage();
  await open(reader, `${await page.evaluate(() => navigator.clipboard.readText())}).`);
  await expect(cell(reader, "Row 1, when")).toHaveText("hp < 42 // 追击 đuổi 추격");
  expect(requests.filter((url) => !url.startsWith(site.url))).toEqual([]);
  await reader.close();
  site.close();
});

test("a link that is cut off, altered, newer or too big says so, and the draft is kept", async ({ page }) => {
  await open(page);
  await editCell(page, "Row 1, when", "hp < 42");
  const whole = linkTo(LAMP);
  const spaces = `./#scene=1.${deflateSync(Buffer.alloc(200 * 2 ** 20, " ")).toString("base64url")}`;
  for (const [link, message] of [
    [whole.slice(0, -3), "cut off or damaged"],
    [whole.slice(0, 60) + (whole[60] === "A" ? "B" : "A") + whole.slice(61), "cut off or damaged"],
    ["./#scene=", "cut off or damaged"],
    [whole.replace("=1.", "=3."), "link version 3"],
    [spaces, "over the limit of 16 MB"],
  ]) {
    await page.goto("about:blank");
    await open(page, link.replace("./", "./?example=guard"));
    await expect(page.getByText(message)).toBeVisible();
    await expect(cell(page, "Row 1, when")).toHaveText("hp < 42");
  }
});

test("a scene's text stays text on the page, in both snippets and in the offline file", async ({
  page,
  article,
}, info) => {
  const requests = requestsOf(page);
  async function expectHarmless(root) {
    await expect(cell(root, "Row 1, from")).toHaveText(MARKUP);
    await expect(root.locator('img[src="/stolen"], [href^="javascript"]')).toHaveCount(0);
    for (const frame of page.frames()) expect(await frame.evaluate(() => window.stolen)).toBeUndefined();
  }
  await open(page, article.site.url + linkTo(UNTRUSTED).slice(2));
  await expect(page.locator(".lesson")).toContainText("picture");
  await expectHarmless(page);

  const code = await handout(page, "Embed", "Code for your page");
  for (const panel of ["Diagram", "Lesson", "Timeline"]) await page.getByRole("checkbox", { name: panel }).check();
  await expect(code).toHaveValue(/lesson/);
  const snippets = [await code.inputValue()];
  await page.getByRole("combobox", { name: "Form" }).selectOption("element");
  snippets.push(await code.inputValue());
  const file = await saveDownload(page, "Download as HTML", info.outputPath("scene.html"));

  for (const snippet of snippets) {
    await article.publish(snippet);
    await expect(article.embed.locator(".lesson")).toContainText("picture");
    await expectHarmless(article.embed);
  }
  await page.goto(file);
  await expectHarmless(page);
  expect(requests.filter((url) => url.endsWith("/stolen"))).toEqual([]);
});

test("the Embed dialog previews its options, and its snippet needs no special header", async ({ page, article }) => {
  const site = await host({ prefix: "/plain/" });
  await open(page, `${site.url}?example=guard`);
  const code = await handout(page, "Embed", "Code for your page");
  await page.getByRole("checkbox", { name: "Table" }).uncheck();
  await page.getByRole("checkbox", { name: "Diagram" }).check();
  await page.getByRole("combobox", { name: "Readers can edit" }).selectOption("none");
  await expect(page.frameLocator('iframe[title="Preview"]').locator(".diagram")).toContainText("Patrol");
  await expect(code).toHaveValue(
    /^<iframe .*embed\.html\?example=guard&amp;panels=canvas,diagram&amp;edit=none"><\/iframe>$/,
  );

  await article.publish(await code.inputValue());
  await expect(article.embed.locator(".diagram")).toContainText("Patrol");
  site.close();
});

test("the HTML download is one file that runs, and can be edited, with no network", async ({ page, browser }, info) => {
  await open(page, linkTo(LAMP));
  await handout(page, "Share", "Link");
  const downloading = page.waitForEvent("download");
  await button(page, "Download as HTML").click();
  const download = await downloading;
  expect(download.suggestedFilename()).toBe("lamp.html");
  await download.saveAs(info.outputPath("lamp.html"));

  const reader = await browser.newPage({ offline: true, locale: "en-US" });
  const requests = requestsOf(reader);
  const file = pathToFileURL(info.outputPath("lamp.html")).href;
  await open(reader, file);
  await cell(reader, "Row 1, when").dblclick();
  await reader.keyboard.press("ControlOrMeta+a");
  await reader.keyboard.type("pow");
  await expect(reader.getByRole("option", { name: /^power/ })).toBeVisible();
  await reader.keyboard.type("er == 1");
  await reader.keyboard.press("Enter");
  await button(reader, "Pause").click();
  await button(reader, "flip").click();
  await expect(reader.locator(".cell-from .state-chip.active")).toHaveText("On");
  expect(requests.filter((url) => !url.startsWith("data:"))).toEqual([file]);
  await reader.close();
});

test("`stateyard serve` opens a file and follows it, in any format", async ({ page }) => {
  const cli = new Cli();
  try {
    await page.goto(await cli.serve(cli.write("door.txt", DOOR)));
    await expect(cell(page, "Row 1, to")).toHaveText("Open");
    cli.write("door.txt", "from,on,to\nShut,push,Ajar\n");
    await expect(cell(page, "Row 1, to")).toHaveText("Ajar");
  } finally {
    cli.remove();
  }
});
