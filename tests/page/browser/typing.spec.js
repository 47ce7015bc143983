// What happens while text is still in a field.
import { expect, test } from "@playwright/test";
import { button, cell, column, editCell, field, linkTo, open, showTab } from "./playground.js";
import { downloaded, enter, expectAccessible, expectSaved, openFile, openTab, setting } from "./workbench.js";

const DOOR = {
  name: "door",
  vars: { pushes: 0 },
  states: ["Shut", "Open"],
  transitions: [
    { from: "Shut", on: "push", to: "Open", do: "pushes += 1" },
    { from: "Open", on: "pull", to: "Shut" },
  ],
};

const expectDoor = (page) => expectSaved(page, (scene) => scene.machines.door);

test.beforeEach(async ({ page }) => {
  await open(page, linkTo(DOOR));
  await page.locator(".token-number").waitFor();
});

test("a mistake is underlined once its word is finished, and is fixed without leaving the field", async ({ page }) => {
  await cell(page, "Row 2, when").click();
  await page.keyboard.type("pushs");
  await expect(page.locator(".field-text")).toHaveText("pushs");
  await expect(page.locator(".underline-error")).toHaveCount(0);
  await page.keyboard.type(" > ");
  await expect(page.locator(".underline-error")).toHaveText("pushs");
  await expectAccessible(page, ".suggestions");
  await button(page, "Use pushes").click();
  await page.keyboard.type("2\n");
  await expect(cell(page, "Row 2, when")).toHaveText("pushes > 2");
});

test("a draft has what is being typed in any field, until Escape drops it", async ({ page }) => {
  async function typeThenDrop(input, text, wanted) {
    await input.fill(text);
    await expectDoor(page).toMatchObject(wanted);
    await input.press("Escape");
    await expectDoor(page).toEqual(DOOR);
  }
  await cell(page, "Row 1, when").dblclick();
  await typeThenDrop(field(page, "Row 1, when"), "pushes <", { transitions: [{ when: "pushes <" }, {}] });
  await showTab(page, "Matrix");
  await cell(page, "Shut, push").dblclick();
  await typeThenDrop(field(page, "Shut, push"), "Aj", { transitions: [{ to: "Aj" }, {}] });
  await showTab(page, "States");
  await typeThenDrop(field(page, "Open, tick"), "say(", { states: ["Shut", { tick: "say(" }] });
  await typeThenDrop(field(page, "State name"), "Wide", { transitions: [{ to: "Wide" }, { from: "Wide" }] });
  await openTab(page, "Scene", "Variables");
  await typeThenDrop(setting(page, "Value of pushes"), "12", { vars: { pushes: 12 } });
  await typeThenDrop(setting(page, "Name of pushes"), "tries", { transitions: [{ do: "tries += 1" }, {}] });
});

test("a reload in the middle of a guard, or of a new name, loses neither", async ({ page }) => {
  await openTab(page, "Scene", "Variables");
  await field(page, "New variable’s name").fill("kno");
  await showTab(page, "Table");
  await cell(page, "Row 2, when").click();
  await page.keyboard.type("pushes <");
  await page.reload();
  await expect(cell(page, "Row 2, when")).toHaveText("pushes <");
  await expect(page.locator(".census li")).toHaveText(["Shut 1", "Open 0"]);
  await openTab(page, "Scene", "Variables");
  await expect(field(page, "New variable’s name")).toHaveValue("kno");
});

test("Ctrl+S in an open cell saves what is being typed there", async ({ page }) => {
  await cell(page, "Row 1, when").click();
  await page.keyboard.type("pushes > 1");
  const { bytes } = await downloaded(page, () => page.keyboard.press("Control+s"));
  expect(JSON.parse(bytes).machines.door.transitions[0].when).toBe("pushes > 1");
  await expect(field(page, "Row 1, when")).toBeFocused();
});

test("what is being typed stays with its own scene when a file is opened", async ({ page }) => {
  const sceneWith = (pushes) => ({ format: 1, machines: { door: { ...DOOR, vars: { pushes } } }, groups: [] });
  const drafts = () => page.evaluate(() => Object.values(localStorage).map((text) => JSON.parse(text).scene));
  await cell(page, "Row 1, when").click();
  await page.keyboard.type("pushes > 1");
  await openFile(page, sceneWith(1));
  await expect(field(page, "Row 1, when")).toBeHidden();
  await openTab(page, "Scene", "Variables");
  await setting(page, "Value of pushes").fill("7");
  await openFile(page, sceneWith(2));
  await expect(setting(page, "Value of pushes")).toHaveValue("2");
  await expect
    .poll(async () =>
      (await drafts()).map(({ machines: { door } }) => [door.vars.pushes, door.transitions[0].when]).sort(),
    )
    .toEqual([
      [0, "pushes > 1"],
      [2, undefined],
      [7, undefined],
    ]);
});

test("Ctrl+Z in a field undoes the edit that was just committed there", async ({ page }) => {
  await openTab(page, "Scene", "Variables");
  await enter(setting(page, "Value of pushes"), "5");
  await page.keyboard.press("Control+z");
  await expect(button(page, "Undo")).toBeDisabled();
  await showTab(page, "States");
  await enter(field(page, "Whole machine, enter"), "pushes = 1");
  await page.keyboard.press("Control+z");
  await expect(button(page, "Undo")).toBeDisabled();
  await expect(field(page, "Whole machine, enter")).toHaveValue("");
});

test("an unknown name becomes a variable or a param of the type that its use needs", async ({ page }) => {
  await editCell(page, "Row 2, do", "pushes = limit; pushes -= limit");
  await editCell(page, "Row 2, when", "oiled");
  await button(page, "Add param limit").click();
  await page.keyboard.type("3\n");
  await button(page, "Add variable oiled").click();
  await button(page, "true").click();
  await expectDoor(page).toMatchObject({ vars: { oiled: true }, params: { limit: 3 } });
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("an unknown function or group is not offered as a variable", async ({ page }) => {
  await editCell(page, "Row 2, when", "creaks(1) or count('ghosts') > 0 or oiled");
  await expect(page.getByRole("alert")).toHaveCount(3);
  await expect(page.getByRole("button", { name: /^Add variable/ })).toHaveText(["Add variable oiled"]);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 720 }, hasTouch: true, isMobile: true });

  test("a card's message stands under its lines", async ({ page }) => {
    await cell(page, "Row 1, do").tap();
    await page.keyboard.type(" +\n");
    await page.keyboard.press("Escape");
    const [line, message] = await Promise.all(
      [cell(page, "Row 1, do"), page.getByRole("alert")].map((each) => each.boundingBox()),
    );
    expect(message.y).toBeGreaterThan(line.y);
  });

  test("a double tap opens the cell that it began on, though the card grows under it", async ({ page }) => {
    await cell(page, "Row 1, do").dblclick();
    await expect(field(page, "Row 1, do")).toBeFocused();
  });

  test("typing replaces a name or a number, and Undo stays in reach", async ({ page }) => {
    await button(page, "Add row").tap();
    await page.keyboard.type("Locked\n");
    await expect(column(page, "from")).toHaveText(["Shut", "Open", "Locked"]);
    await openTab(page, "Scene", "Variables");
    await setting(page, "Value of pushes").tap();
    await page.keyboard.type("7");
    await expect(setting(page, "Value of pushes")).toHaveValue("7");
    await expect(button(page, "New")).not.toBeInViewport();
    await expect(button(page, "Undo")).toBeInViewport();
  });
});
