// The page keeps what the user meant, and says so when it has a doubt.
import { expect, test } from "@playwright/test";
import { button, cell, column, countOf, editCell, field, linkTo, open, showTab } from "./playground.js";
import { enter, expectAccessible, expectSaved, openTab } from "./workbench.js";

const DOOR = {
  name: "door",
  vars: { pushes: 0 },
  states: ["Locked", "추격", "Attack1"],
  transitions: [
    { from: "Locked", on: "hit_hard", to: "추격", do: "pushes += 1" },
    { from: "추격", on: "pull", to: "Attack1" },
  ],
};
const SCENE = { format: 1, machines: { door: DOOR }, groups: [{ name: "doors", machine: "door" }] };

const expectDoor = (page) => expectSaved(page, (scene) => scene.machines.door);
const hints = (page) => page.locator(".callout.hint");

test.beforeEach(async ({ page }) => {
  await open(page, linkTo(SCENE));
  await page.locator(".token-number").waitFor();
});

test("Tab keeps what was typed, unless a suggestion was chosen", async ({ page }) => {
  await cell(page, "Row 2, on").click();
  for (const [text, offered] of [
    ["hit", "hit_hard"],
    ["pu", "pushes"],
    ["Att", "Attack1"],
  ]) {
    await page.keyboard.type(text);
    await expect(page.getByRole("option", { name: offered })).toBeVisible();
    await page.keyboard.press("Tab");
  }
  await expectDoor(page).toMatchObject({ transitions: [{}, { on: "hit", when: "pu", to: "Att" }] });
});

test("a name like another's becomes a state, and the other is one click away", async ({ page }) => {
  for (const name of ["Unlocked", "공격", "Attack2"]) {
    await editCell(page, "Row 2, to", name);
    await expect(countOf(page, name)).toHaveText("0");
  }
  await expect(page.getByRole("alert")).toHaveCount(0);
  await expect(hints(page)).toContainText(["Attack2 is a new state. Did you mean Attack1?"]);
  await expectAccessible(page, ".sheet");
  await button(page, "Undo").click();
  await expect(hints(page)).toContainText(["공격"]);
  await button(page, "Redo").click();
  await button(page, "Use Attack1 instead").click();
  await expectDoor(page).toEqual({ ...DOOR, states: [...DOOR.states, "Unlocked", "공격"] });
});

test("a variable that a row is waiting for gets its value before the row can fire", async ({ page }) => {
  await editCell(page, "Row 1, when", "hp < 30 or mana < 5");
  await editCell(page, "Row 1, on", "");
  await button(page, "Reset").click();
  await button(page, "Add variable hp").click();
  await page.keyboard.type("full\n");
  await expect(page.getByText("Type a number")).toBeVisible();
  await expectAccessible(page, ".sheet");
  await enter(field(page, "Value of hp at the start"), "100");
  await openTab(page, "Scene", "Variables");
  await enter(field(page, "New variable’s name"), "mana");
  await page.keyboard.type("9\n");
  await expectDoor(page).toMatchObject({ vars: { hp: 100, mana: 9 } });
  await button(page, "Pause").click();
  await button(page, "Step").click();
  await expect(countOf(page, "Locked")).toHaveText("1");
});

test("the machine starts where it did after its first state is moved or nested", async ({ page }) => {
  await showTab(page, "States");
  await page.getByRole("treeitem", { name: "Locked" }).click();
  await button(page, "Move state down").click();
  await page.getByLabel("Inside", { exact: true }).selectOption("Attack1");
  await button(page, "Reset").click();
  await expect(page.locator(".state-tree .active")).toHaveText(["Attack1", "Locked"]);
  await button(page, "Delete state").click();
  await expect(page.getByRole("dialog")).toContainText("The machine will then start in 추격.");
});

test("timers, ticks and conditions under On do not become events", async ({ page }) => {
  const { from, to } = DOOR.transitions[1];
  for (const [key, text, keys] of [
    ["on", "After 2", { after: 2 }],
    ["after", "each tick", {}],
    ["on", "pushes < 40", { when: "pushes < 40" }],
  ]) {
    await editCell(page, `Row 2, ${key}`, text);
    await expectSaved(page, (scene) => scene.machines.door.transitions[1]).toEqual({ from, to, ...keys });
  }
  await editCell(page, "Row 2, on", "can_see(pointer, 40)");
  await button(page, "Move to When").click();
  await expect(cell(page, "Row 2, when")).toHaveText("(can_see(pointer, 40)) and (pushes < 40)");
  await expect(cell(page, "Row 2, on")).toHaveText("");
});

test("a new event that nothing sends gets a hint, but a bullet's does not", async ({ page }) => {
  await editCell(page, "Row 1, do", "shoot(pointer, 0.3, 10); pushes += 1");
  await editCell(page, "Row 1, on", "hit");
  await editCell(page, "Row 2, on", "player is near");
  await expect(hints(page)).toContainText(["Nothing sends the event player is near"]);
  await expect(hints(page)).toHaveCount(1);
});

test("the matrix takes a timer as a column, but not a condition", async ({ page }) => {
  await showTab(page, "Matrix");
  for (const text of ["After 2", "pushes > 3"]) await enter(field(page, "New event’s name"), text);
  await expect(page.getByRole("alert")).toContainText("pushes > 3 is a condition");
  await expect(page.locator(".matrix-head .code")).toHaveText(["hit_hard", "pull", "after 2"]);
  await editCell(page, "Attack1, after 2", "Locked");
  await expectSaved(page, (scene) => scene.machines.door.transitions[2]).toEqual({
    from: "Attack1",
    after: 2,
    to: "Locked",
  });
});

test("a matrix cell that a higher row beats shows the winner, also while there is a mistake", async ({ page }) => {
  const transitions = [
    { from: "Combat", on: "hit.*", to: "Flee" },
    { from: ["Chase", "Flee"], on: "hit.hard", to: "Idle" },
    { from: "*", on: "see", when: "time < 9", to: "Chase" },
    { from: "*", on: "see", when: "time >= 9", to: "Flee" },
    { from: "Idle", on: "see", to: "Combat" },
  ];
  await open(page, linkTo({ states: ["Idle", { name: "Combat", states: ["Chase"] }, "Flee"], transitions }));
  await showTab(page, "States");
  await page.getByRole("treeitem", { name: "Idle" }).click();
  await enter(field(page, "Idle, tick"), "oops(");
  await showTab(page, "Matrix");
  await expect(cell(page, "Chase, hit.hard")).toHaveAccessibleName("Chase, hit.hard: Flee Row 1; Idle never fires");
  await expect(cell(page, "Idle, see")).toHaveText("Chase [time < 9] Row 3 Flee [time >= 9] Row 4 Combat never fires");
  await expect(cell(page, "Flee, hit.hard")).toHaveAccessibleName("Flee, hit.hard: Idle");
  await expectAccessible(page, ".sheet");
});

test("the matrix renames and deletes a state, and keeps a column whose last cell has gone", async ({ page }) => {
  await showTab(page, "Matrix");
  await cell(page, "Locked, hit_hard").click();
  for (const key of ["ArrowLeft", "F2"]) await page.keyboard.press(key);
  await enter(field(page, "State name"), "Attack1");
  await expect(page.getByRole("alert")).toContainText("Attack1");
  await page.keyboard.press("Enter");
  await page.keyboard.type("Shut\n");
  await expect(countOf(page, "Shut")).toHaveText("1");

  await editCell(page, "Shut, hit_hard", "Attack1");
  await cell(page, "추격, pull").press("Delete");
  await button(page, "Actions for Attack1").click();
  await page.getByRole("menuitem", { name: "Delete state" }).click();
  await button(page, "Delete").click();
  await expectDoor(page).toMatchObject({ states: ["Shut", "추격"], transitions: [] });
  await page.reload();
  await page.getByRole("tab", { name: "Matrix" }).click();
  await button(page, "Remove pull").click();
  await expect(page.locator(".matrix-head .code")).toHaveText(["hit_hard"]);
  await editCell(page, "Shut, hit_hard", "추격");
  await showTab(page, "Table");
  await expect(column(page, "on")).toHaveText(["hit_hard"]);
});

test("a cell's name holds its text", async ({ page }) => {
  await editCell(page, "Row 1, when", "pushes < 30");
  await editCell(page, "Row 1, from", "Locked, Attack1");
  await button(page, "Actions for row 1").click();
  await page.getByRole("menuitemcheckbox", { name: /reenter/ }).click();
  await expect(cell(page, "Row 1, when")).toHaveAccessibleName("Row 1, when: pushes < 30");
  await expect(cell(page, "Row 2, when")).toHaveAccessibleName("Row 2, when");
  for (const tab of ["Table", "Matrix", "States"]) {
    await showTab(page, tab);
    await expect(page.locator(".tab-panel:empty")).toHaveCount(0);
    await expectAccessible(page, ".workbench");
  }
});
