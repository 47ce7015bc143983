import { expect, test } from "@playwright/test";
import { readFileSync } from "node:fs";
import { button, column, editCell } from "./playground.js";
import { chooseFromMenu, downloaded, enter, expectAccessible, expectSaved, setting, openTab } from "./workbench.js";

const editor = (page) => page.getByRole("textbox", { name: "The scene as JSON" });
const states = (page) => page.locator(".diagram-name");
const scene = (to) =>
  JSON.stringify({
    format: 1,
    machines: { m: { states: ["甲", "B"], transitions: [{ from: "甲", on: "go", to }] } },
    groups: [{ name: "g", machine: "m" }],
  });

async function replaceText(page, text) {
  await editor(page).press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

test.beforeEach(async ({ page }) => {
  await page.goto("./?example=guard");
  await openTab(page, "JSON");
});

test("it follows the rest of the page, and the page follows it", async ({ page }) => {
  await openTab(page, "Scene", "Title and lesson");
  await enter(setting(page, "Title"), "Sentry");
  await openTab(page, "JSON");
  await expect(editor(page)).toContainText('"title": "Sentry"');
  await button(page, "Undo").click();
  await expect(editor(page)).toContainText('"title": "Guard"');

  await replaceText(page, scene("B"));
  await expect(states(page)).toHaveText(["甲", "B"]);
  await expect(editor(page)).toHaveText(scene("B"));
  await button(page, "Undo").click();
  await expect(editor(page)).toContainText('"title": "Guard"');
});

test("states keep their colours, which join the text once it is left", async ({ page }) => {
  const colorOf = (name) => page.locator(".census .state-chip", { hasText: name }).getAttribute("style");
  async function write(names) {
    const text = JSON.stringify({ ...JSON.parse(scene("B")), machines: { m: { states: names } } });
    await replaceText(page, text);
    await expect(page.locator(".census .state-chip")).toHaveText(names);
    await expect(editor(page)).toHaveText(text);
  }
  await write(["A", "B"]);
  const colors = [await colorOf("A"), await colorOf("B")];
  await write(["C", "A", "B"]);
  colors.push(await colorOf("C"));
  await write(["B", "D", "C", "A"]);
  expect([await colorOf("A"), await colorOf("B"), await colorOf("C")]).toEqual(colors);
  expect(colors).not.toContain(await colorOf("D"));
  await editor(page).blur();
  await expect(editor(page)).toContainText('"colors"');
});

test("a mistake is underlined where it is", async ({ page }) => {
  await replaceText(page, scene("Nowhere"));
  await expect(page.locator(".cm-lintRange-error")).toHaveText(/^"?Nowhere"?$/);
  await expectSaved(page, ({ machines }) => machines.m?.transitions[0].to).toBe("Nowhere");
});

test("text that is not JSON changes nothing, outlives a reload, and can be discarded", async ({ page }) => {
  await replaceText(page, '{\n"title": "Mine"，\n}');
  await expect(page.locator(".json-view .callout")).toContainText("line 2, column 16");
  await page.reload();
  await expect(states(page).first()).toHaveText("Patrol");
  await openTab(page, "JSON");
  await expect(editor(page)).toContainText('"Mine"，');
  const { bytes } = await downloaded(page, () => page.keyboard.press("Control+s"));
  expect(JSON.parse(bytes).title).toBe("Guard");
  await button(page, "Discard this text").click();
  await expect(editor(page)).toContainText('"title": "Guard"');
  await button(page, "Bring it back").click();
  await expect(editor(page)).toContainText('"Mine"，');
  await expect(button(page, "Discard this text")).toBeVisible();
});

/** Types the guard with a change, after a comma that keeps it from being JSON. */
async function leaveTypo(page, change) {
  const guard = readFileSync("www/examples/guard.json", "utf8");
  await replaceText(page, `,${change(guard)}`);
  await expect(button(page, "Discard this text")).toBeVisible();
  await openTab(page, "Table");
}

async function fixTypo(page) {
  await openTab(page, "JSON");
  await editor(page).press("ControlOrMeta+Home");
  await page.keyboard.press("Delete");
}

test("what is edited elsewhere while text waits is kept when the text is mended, after a reload too", async ({
  page,
}) => {
  await leaveTypo(page, (text) => text.replace('"title": "Guard"', '"title": "Typed"'));
  const rows = await column(page, "from").count();
  await button(page, "Add row").click();
  await page.keyboard.press("Escape");
  await expectSaved(page, ({ machines }) => machines.guard.transitions.length).toBe(rows + 1);
  await page.reload();
  await fixTypo(page);
  await expectSaved(page, ({ title, machines }) => [title, machines.guard.transitions.length]).toEqual([
    "Typed",
    rows + 1,
  ]);
  await expect(page.locator(".json-view .callout")).toBeHidden();
});

test("a cell that was edited in both is settled by the user", async ({ page }) => {
  await leaveTypo(page, (text) => text.replace("<= notice", "<= 1").replace('"title": "Guard"', '"title": "Typed"'));
  await editCell(page, "Row 1, when", "distance(target) <= 2");
  await fixTypo(page);
  await expect(page.locator(".json-view .callout")).toContainText("guard › Row 1, when");
  await button(page, "The other edit").click();
  await expectSaved(page, ({ title, machines }) => [title, machines.guard.transitions[0].when]).toEqual([
    "Typed",
    "distance(target) <= 2",
  ]);
});

test("the editors, a file, a link and an export each say that waiting text is left out", async ({ page }) => {
  const notice = (within) => page.locator(within).getByText("Text in the JSON tab is not applied yet");
  await leaveTypo(page, (text) => text);
  await expect(notice(".workbench")).toBeVisible();
  await downloaded(page, () => page.keyboard.press("Control+s"));
  const { bytes } = await downloaded(page, () => button(page, "Save that text too").click());
  expect(bytes.toString()).toMatch(/^,\{/);
  for (const show of [() => button(page, "Share").click(), () => chooseFromMenu(page, "File", "Export SCXML…")]) {
    await show();
    await expect(notice("dialog")).toBeVisible();
    await page.keyboard.press("Escape");
  }
});

test("on a phone, the reason that text is not applied is in view", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 720 });
  await page.locator(".cm-line").nth(2).click();
  await page.keyboard.press("End");
  await page.keyboard.type("x");
  await page.locator(".json-view").evaluate((view) => view.scrollIntoView());
  await expect(button(page, "Discard this text")).toBeInViewport();
});

test("broken text stays with its own scene when another is opened", async ({ page }) => {
  await replaceText(page, "{ oops");
  await button(page, "New").click();
  await openTab(page, "JSON");
  await expect(editor(page)).toContainText('"format": 1');
  const drafts = await page.evaluate(() => Object.values(localStorage).map((text) => JSON.parse(text)));
  expect(drafts).toMatchObject([{ example: "guard", json: "{ oops", scene: { title: "Guard" } }]);
});

test("a bare machine becomes a scene, and any other value is refused", async ({ page }) => {
  await replaceText(page, "[1]");
  await expect(page.locator(".json-view .callout")).toContainText("A scene starts with {");
  await replaceText(page, '{"transitions": [{"from": "Off", "on": "flip", "to": "On"}]}');
  await expect(states(page)).toHaveText(["Off", "On"]);
});

for (const colorScheme of ["light", "dark"]) {
  test(`it is accessible in ${colorScheme}`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await editor(page).press("x");
    await expect(button(page, "Discard this text")).toBeVisible();
    await expectAccessible(page, ".json-view");
  });
}
