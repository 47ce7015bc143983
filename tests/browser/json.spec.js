import { expect, test } from "@playwright/test";
import { button } from "./playground.js";
import { downloaded, enter, expectAccessible, expectSaved, setting, openTab } from "./workbench.js";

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
  await expect(page.locator(".json-view .callout")).toBeHidden();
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
