// Declared functions, typed fields and variables of text, agents and places, on the page.
import { expect, test } from "@playwright/test";
import { button, countOf, editCell, field, linkTo, open, showTab } from "./playground.js";
import { chooseFromMenu, downloaded, enter, expectAccessible, expectSaved, openTab, setting } from "./workbench.js";
import { SENTRY } from "./sentry.js";

const machineSaved = (page, key) => expectSaved(page, (scene) => scene.machines.sentry[key]);
const log = (page) => page.getByRole("list", { name: "Log" });

test("an unknown call is declared to fit, a sense is set by hand, and an action is logged", async ({ page }) => {
  await open(page, linkTo({ name: "sentry", transitions: [{ from: "Idle", when: "false", to: "Alert" }] }));
  await editCell(page, "Row 1, when", "hears(self, 12)");
  await button(page, "Declare it").click();
  await editCell(page, "Row 1, do", "play('run')");
  await button(page, "Declare it").click();
  await machineSaved(page, "functions").toEqual({
    hears: { args: { who: "agent", amount: "number" }, returns: "boolean" },
    play: { args: { text: "text" } },
  });
  await expect(page.locator(".mistakes")).toHaveCount(0);
  await expect(countOf(page, "Idle")).toHaveText("1");

  await showTab(page, "Why");
  await page.getByRole("checkbox", { name: "hears()" }).click();
  await expect(countOf(page, "Alert")).toHaveText("1");
  await showTab(page, "Log");
  await expect(log(page)).toContainText("Called play(text: 'run')");
});

test("an unknown name becomes a variable of the type that fits", async ({ page }) => {
  await open(page, linkTo({ name: "sentry", transitions: [{ from: "Idle", on: "go", to: "Alert" }] }));
  await editCell(page, "Row 1, do", "foe = self");
  await button(page, "Add variable foe").click();
  await editCell(page, "Row 1, when", "mood == 'cross'");
  await button(page, "Add variable mood").click();
  await enter(field(page, "Value of mood at the start"), "12");
  await machineSaved(page, "vars").toEqual({ foe: { type: "agent" }, mood: "12" });
  await expect(page.locator(".mistakes")).toHaveCount(0);
});

test("Why shows what calls return, and sets and sends values of every type", async ({ page }) => {
  await open(page, linkTo(SENTRY));
  await showTab(page, "Why");
  const rows = page.getByRole("list", { name: "Rows that apply now" });
  await expect(rows).toContainText("noise() + 1 > 51 > 5false");
  await enter(field(page, "noise()"), "3");
  await expect(rows).toContainText("noise()→ 3");
  await enter(field(page, "mood"), "졸림");
  await expect(rows).toContainText("'졸림' == 'cross'");
  await enter(field(page, "home"), "nowhere");
  await expect(page.getByRole("alert")).toContainText("“nowhere” is not a place");
  await enter(field(page, "home"), "３，4");
  await expect(field(page, "home")).toHaveValue("3, 4");

  await field(page, "item").fill("hat");
  await field(page, "giver").fill("1");
  await field(page, "at").fill("7 8");
  await page.getByRole("checkbox", { name: "kindly" }).check();
  await button(page, "Send").click();
  await expect(field(page, "foe")).toHaveValue("1");
  await expectAccessible(page, ".why");
  await showTab(page, "Log");
  await expect(log(page)).toContainText(/then mood\s=\s'hat', foe\s=\sAgent 1, home\s=\s\(7, 8\)/);
});

test("a sense that was set by hand is replayed after a rewind", async ({ page }) => {
  await open(page, linkTo(SENTRY));
  await showTab(page, "Why");
  await enter(field(page, "noise()"), "9");
  await expect(countOf(page, "Alert")).toHaveText("1");
  const rewind = page.getByRole("slider", { name: "Rewind" });
  await button(page, "Pause").click();
  await rewind.press("Home");
  await expect(field(page, "noise()")).toHaveValue("0");
  await rewind.press("End");
  await expect(field(page, "noise()")).toHaveValue("9");
  await expect(countOf(page, "Alert")).toHaveText("1");
});

test("the Scene tab writes a function and an event, and renames follow through", async ({ page }) => {
  await open(page, linkTo({ name: "sentry", transitions: [{ from: "Idle", when: "false", to: "Alert" }] }));
  await openTab(page, "Scene");
  await button(page, "Functions of your game").click();
  await enter(setting(page, "New function’s name"), "near");
  await setting(page, "Returns").selectOption("boolean");
  await enter(setting(page, "New argument’s name"), "spot");
  await setting(page, "Type of spot").selectOption("place");
  await enter(setting(page, "near, Stand-in"), "distanse(spot) < 1");
  await button(page, "Use distance").click();
  await enter(setting(page, "Name of spot"), "where");
  await button(page, "Types of events’ fields").click();
  await enter(setting(page, "Event’s name"), "wear");
  await enter(setting(page, "New field’s name"), "item");
  await setting(page, "Type of item").selectOption("text");
  await expectAccessible(page, ".scene-panel");
  await machineSaved(page, "events").toEqual({ wear: { item: "text" } });

  await showTab(page, "Table");
  await editCell(page, "Row 1, when", "near(self)");
  await expect(countOf(page, "Alert")).toHaveText("1");
  await showTab(page, "Scene");
  await page.getByRole("button", { name: /^near/ }).click();
  await enter(setting(page, "Name of near"), "close_to");
  await machineSaved(page, "functions").toEqual({
    close_to: { returns: "boolean", args: { where: "place" }, stand_in: "distance(where) < 1" },
  });
  await machineSaved(page, "transitions").toMatchObject([{ when: "close_to(self)" }]);
  await button(page, "Delete close_to").click();
  await expect(page.getByRole("dialog")).toContainText("Row 1, when");
});

test("start values, a group's own values and a control's fields take text and places", async ({ page }) => {
  await open(page, linkTo(SENTRY));
  await openTab(page, "Scene");
  await enter(setting(page, "Value of mood"), "12");
  await enter(setting(page, "Value of home"), "5, 6");
  await enter(setting(page, "New variable’s name"), "hat");
  await enter(setting(page, "Value of hat"), "straw");
  await expect(page.getByRole("alert")).toContainText("For text, choose Text");
  await chooseFromMenu(page, "More for hat", "Text");
  await enter(setting(page, "Value of hat"), "straw");
  await machineSaved(page, "vars").toEqual({
    mood: "12",
    foe: { type: "agent" },
    home: { type: "place", value: [5, 6] },
    hat: "straw",
  });
  await showTab(page, "Why");
  await expect(field(page, "mood")).toHaveValue("12");
  await expect(field(page, "home")).toHaveValue("5, 6");

  await openTab(page, "Scene", "Groups");
  const card = page.getByRole("button", { name: /^sentries/ });
  if ((await card.getAttribute("aria-expanded")) === "false") await card.click();
  await enter(setting(page, "home"), "1, 2");
  await expect(field(page.locator(".why"), "home")).toHaveValue("1, 2");

  await openTab(page, "Scene", "Controls");
  await enter(setting(page, "Event to send"), "give");
  await enter(setting(page, "New field’s name"), "item");
  await enter(setting(page, "Value of item"), "true");
  await button(page.locator(".controls"), /^give/).click();
  await expect(field(page.locator(".why"), "mood")).toHaveValue("true");
});

test("Use in my game gives the module for the chosen group, or the mistakes in its way", async ({ page }) => {
  const groups = [...SENTRY.groups, { name: "grumps", machine: "sentry", vars: { mood: "grumpy" } }];
  await open(page, linkTo({ ...SENTRY, groups }));
  await button(page, "Use in my game").click();
  const code = field(page, "Starter code");
  await expect(code).toHaveValue(/"mood": "calm"[^]*play\(self, clip\) \{\}/);
  await page.getByLabel("With the values of the group").selectOption("grumps");
  await expect(code).toHaveValue(/"mood": "grumpy"/);
  await expectAccessible(page, "dialog[open]");
  const { name, bytes } = await downloaded(page, () => button(page, "Download").click());
  expect([name, bytes.toString()]).toEqual(["sentry.mjs", await code.inputValue()]);
  await page.keyboard.press("Escape");

  await editCell(page, "Row 1, when", "nonsense");
  await chooseFromMenu(page, "File", "Use in my game");
  await expect(page.getByRole("dialog")).toContainText("sentry › Row 1, when");
});
