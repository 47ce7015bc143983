// What must hold for every control of the page, the embed and the dialogs.
import { expect, test } from "@playwright/test";
import { button, cell, editCell, linkTo, open, showTab } from "./playground.js";
import { SENTRY } from "./sentry.js";
import { chooseFromMenu } from "./workbench.js";

test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

/** Runs in the page. Lists the controls that are too small for a finger, and the fields that a keyboard would correct. */
function findFaults() {
  const TARGETS = `button, a[href], input, select, textarea, summary, .cell, .diagram-handle,
    [role=option], [role=treeitem], [role=slider], [role=separator][tabindex]`;
  const FIELDS = "input:not([type]), input[type=text], input[type=search], textarea, [contenteditable=true]";
  const VERBATIM = { autocorrect: "off", autocapitalize: "off", spellcheck: "false" };
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((it) => it.checkVisibility());
  const nameOf = (it) =>
    `${it.localName}.${it.classList[0]} "${(it.ariaLabel ?? (it.closest("label") ?? it).textContent).slice(0, 30)}"`;
  // A link in a sentence takes the size of its words.
  const isInProse = (it) => it.matches("p a, li a");
  const small = shown(TARGETS).flatMap((it) => {
    const { width, height } = (it.closest("label") ?? it).getBoundingClientRect();
    return Math.min(width, height) < 43.5 && !isInProse(it) ? `${nameOf(it)} is ${width | 0} by ${height | 0}` : [];
  });
  const isLesson = (it) => it.labels?.[0]?.textContent.startsWith("Lesson");
  const corrected = shown(FIELDS)
    .filter((it) => !it.readOnly && !isLesson(it))
    .filter((it) => Object.entries(VERBATIM).some(([name, value]) => it.getAttribute(name) !== value))
    .map((it) => `${nameOf(it)} is open to autocorrect`);
  return [...new Set([...small, ...corrected])];
}

async function inspect(page, view, landmark) {
  await expect(page.locator(landmark).first()).toBeVisible();
  expect.soft(await page.evaluate(findFaults), view).toEqual([]);
  expect.soft(await page.evaluate(() => document.documentElement.scrollWidth), view).toBe(page.viewportSize().width);
}

test("in the editors, every control is 44 px and no field is autocorrected", async ({ page }) => {
  await open(page);
  await button(page, "Pause").tap();
  await page.locator(".diagram-state[data-state=Chase]").tap();
  await inspect(page, "the first view", ".diagram-handle");
  await editCell(page, "Row 2, when", "mana < 5 or stamina < 5");
  await editCell(page, "Row 1, to", "Chase2");
  await button(page, "Add variable mana").tap();
  await inspect(page, "a mistake and a hint", ".hint");
  await cell(page, "Row 3, to").tap();
  await inspect(page, "an open cell", "[role=option]");
  await page.keyboard.press("Escape");
  await button(page, "Undo").tap();
  await button(page, "Undo").tap();
  await editCell(page, "Row 2, when", "false");
  await inspect(page, "a warning", ".problems summary");
  await showTab(page, "Matrix");
  await page.getByLabel("New event’s name").fill("knock");
  await button(page, "Add event").tap();
  await inspect(page, "Matrix", ".matrix .spare");
  await showTab(page, "States");
  await page.getByRole("treeitem", { name: "Chase" }).tap();
  await inspect(page, "States", ".state-form");
  await showTab(page, "JSON");
  await inspect(page, "JSON", ".cm-content");
});

test("in Scene and the debugger, every control is 44 px and no field is autocorrected", async ({ page }) => {
  await open(page);
  await expect(page.locator(".cell-from .active").first()).toBeVisible();
  await button(page, "Pause").tap();
  for (const [tab, landmark] of [
    ["Why", ".row-link"],
    ["Log", ".notebook [role=tabpanel] > *"],
    ["Timeline", ".notebook [role=tabpanel] > *"],
    ["Scene", ".scene-sections"],
  ]) {
    await showTab(page, tab);
    await page.locator(landmark).first().waitFor();
    await page.locator("details").evaluateAll((all) => all.forEach((each) => (each.open = true)));
    await inspect(page, tab, landmark);
  }
  for (const section of await page.locator(".scene-sections").getByRole("button").all()) {
    await section.tap();
    const folded = page.locator(".scene-panel [aria-expanded=false]:not([aria-haspopup])");
    if ((await folded.count()) > 0) await folded.first().tap();
    await inspect(page, await section.textContent(), ".scene-panel");
  }
});

test("with functions and typed values, every control is 44 px and no field is autocorrected", async ({ page }) => {
  await open(page, linkTo(SENTRY));
  await showTab(page, "Why");
  await inspect(page, "Why", ".watch.of-place");
  await showTab(page, "Scene");
  for (const name of [/^can_see/, /^give item/]) await page.locator(".scene-panel").getByRole("button", { name }).tap();
  await inspect(page, "Scene", ".scene-typed");
});

test("in menus and dialogs, every control is 44 px and no field is autocorrected", async ({ page }) => {
  await open(page);
  await editCell(page, "Row 1, when", "hp < 1");
  await button(page, "File").tap();
  await inspect(page, "File", "[role=menuitem]");
  await page.keyboard.press("Escape");
  for (const [name, show] of [
    ...["Examples", "Share", "Embed"].map((name) => [name, () => button(page, name).tap()]),
    ...[/My scenes/, /Import from text/, /Use in my game/, /Unity/].map((item) => [
      item,
      () => chooseFromMenu(page, "File", item),
    ]),
  ]) {
    await show();
    await inspect(page, String(name), "dialog[open] > :nth-child(2)");
    await button(page.getByRole("dialog"), "Close").first().tap();
  }
});

test("in an embed, every control is 44 px", async ({ page }) => {
  await open(page, "./embed.html?example=guard&panels=canvas,diagram,table,lesson,timeline");
  await inspect(page, "the embed", ".diagram-state");
});

test("on a tablet, every control is 44 px", async ({ page }) => {
  await page.setViewportSize({ width: 1024, height: 768 });
  await open(page);
  await inspect(page, "two columns", ".diagram-state");
});
