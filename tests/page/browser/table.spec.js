import { expect, test } from "@playwright/test";
import { button, cell, column, countOf, editCell, field, linkTo, open, showTab } from "./playground.js";

const DOOR = {
  vars: { pushes: 0 },
  states: ["Shut", "Open", "Locked"],
  transitions: [
    { from: "Shut", on: "push", to: "Open", do: "pushes += 1" },
    { from: "Open", on: "pull", when: "pushes < 9", to: "Shut" },
    { from: "Shut", on: "lock", to: "Locked" },
  ],
};

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

test.describe("a small table", () => {
  test.beforeEach(({ page }) => open(page, linkTo(DOOR)));

  test("moves and edits like a spreadsheet", async ({ page }) => {
    await cell(page, "Row 1, from").click();
    await press(page, "ArrowDown", "ArrowRight", "Tab");
    await expect(cell(page, "Row 2, when")).toBeFocused();
    await page.keyboard.type("pushes > 1");
    await press(page, "Escape");
    await expect(cell(page, "Row 2, when")).toHaveText("pushes < 9");
    await page.keyboard.type("pushes > 2");
    await press(page, "Tab");
    await page.keyboard.type("lo");
    await press(page, "ArrowDown", "Tab", "Tab");
    await expect(cell(page, "Row 2, when")).toHaveText("pushes > 2");
    await expect(cell(page, "Row 2, to")).toHaveText("Locked");
    await expect(cell(page, "Row 3, from")).toBeFocused();
    await press(page, "Control+z", "Control+z");
    await expect(cell(page, "Row 2, when")).toHaveText("pushes < 9");
    await press(page, "Control+Shift+z");
    await expect(cell(page, "Row 2, when")).toHaveText("pushes > 2");
    await press(page, "Escape", "Tab");
    await expect(button(page, "Add row")).toBeFocused();
  });

  test("rows are duplicated, reordered and deleted, by key and by drag", async ({ page }) => {
    await cell(page, "Row 1, on").click();
    await press(page, "Control+d", "Alt+ArrowDown");
    await expect(column(page, "on")).toHaveText(["push", "pull", "push", "lock"]);
    await press(page, "Shift+ArrowUp", "Delete");
    await expect(column(page, "on")).toHaveText(["push", "lock"]);
    await button(page, "Undo").click();
    const handle = (row) => page.getByRole("rowheader", { name: `Row ${row}` });
    await handle(4).dragTo(handle(1), { targetPosition: { x: 20, y: 3 } });
    await expect(column(page, "on")).toHaveText(["lock", "push", "pull", "push"]);
    await button(page, "Actions for row 2").click();
    await page.getByRole("menuitem", { name: "Delete row" }).click();
    await expect(column(page, "on")).toHaveText(["lock", "pull", "push"]);
  });

  test("rows and cells are copied and pasted", async ({ page, context }) => {
    await context.grantPermissions(["clipboard-read", "clipboard-write"]);
    await expect(page.locator(".token-number").first()).toBeVisible();
    await cell(page, "Row 2, when").click();
    await press(page, "Control+c", "ArrowDown", "Control+v");
    await expect(cell(page, "Row 3, when")).toHaveText("pushes < 9");
    await press(page, "Shift+ArrowUp", "Control+c");
    expect(await page.evaluate(() => navigator.clipboard.readText())).toContain("Open\tpull\tpushes < 9\tShut");
    await press(page, "Control+v");
    await expect(column(page, "on")).toHaveText(["push", "pull", "lock", "pull", "lock"]);
  });

  test("expressions are completed, and mistakes underlined and fixed", async ({ page }) => {
    await cell(page, "Row 3, when").click();
    await page.keyboard.type("dista");
    await expect(page.getByRole("option", { name: /^distance/ })).toBeVisible();
    await expect(page.locator(".suggestion-help")).not.toBeEmpty();
    await press(page, "ArrowDown", "Tab");
    await page.keyboard.type("pointer");
    await press(page, "End");
    await page.keyboard.type(" < pushs + reach");
    await press(page, "Enter");
    await expect(page.locator(".underline-error").first()).toHaveText("pushs");
    await button(page, "Use pushes").click();
    await button(page, "Add variable reach").click();
    await page.keyboard.type("5\n");
    await expect(cell(page, "Row 3, when")).toHaveText("distance(pointer) < pushes + reach");
    await expect(page.getByRole("alert")).toHaveCount(0);
  });

  test("Enter during composition commits nothing, while the scene runs on", async ({ page, context }) => {
    const devtools = await context.newCDPSession(page);
    await cell(page, "Row 1, to").dblclick();
    await devtools.send("Input.imeSetComposition", { text: "xun", selectionStart: 3, selectionEnd: 3 });
    await devtools.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Enter", windowsVirtualKeyCode: 229 });
    await button(page, "lock").dispatchEvent("click");
    await expect(countOf(page, "Locked")).toHaveText("1");
    await expect(field(page, "Row 1, to")).toBeFocused();
    await devtools.send("Input.insertText", { text: "巡逻" });
    await press(page, "Enter");
    await expect(cell(page, "Row 1, to")).toHaveText("巡逻");
    await expect(countOf(page, "巡逻")).toHaveText("0");
  });

  test("the matrix shows and edits the same rows", async ({ page }) => {
    await showTab(page, "Matrix");
    await expect(cell(page, "Shut, push")).toHaveText("Open");
    await editCell(page, "Locked, pull", "Shut");
    await cell(page, "Shut, lock").press("Delete");
    await showTab(page, "Table");
    await expect(column(page, "from")).toHaveText(["Shut", "Open", "Locked"]);
    await expect(column(page, "to")).toHaveText(["Open", "Shut", "Shut"]);
  });

  test("an event added to the matrix waits for its first row, across tabs and a reload", async ({ page }) => {
    const events = page.locator(".matrix-head .code");
    const name = field(page, "New event’s name");
    await showTab(page, "Matrix");
    for (const event of ["kick", "knok", "knock"]) await name.fill(event).then(() => name.press("Enter"));
    await button(page, "Remove knok").click();
    await editCell(page, "Shut, knock", "Open");
    await expect(events).toHaveText(["push", "pull", "lock", "kick", "knock"]);
    await name.fill("sla");
    await page.reload();
    await showTab(page, "Matrix");
    await expect(events).toHaveText(["push", "pull", "lock", "knock", "kick"]);
    await expect(name).toHaveValue("sla");

    await page.goto(linkTo({ states: ["Alone"] }));
    await expect(cell(page, "Alone, No event")).toBeVisible();
    await expect(events).toHaveCount(0);
    await expect(name).toHaveValue("");
  });

  test("renaming keeps agents where they are, and deleting says what goes", async ({ page }) => {
    await button(page, "push").click();
    await showTab(page, "States");
    await field(page, "Name of event pull").fill("slam");
    await page.getByRole("treeitem", { name: "Open" }).click();
    await field(page, "State name").fill("Shut");
    await press(page, "Enter");
    await expect(page.getByRole("alert")).toContainText("Shut");
    await field(page, "State name").fill("Ajar");
    await press(page, "Enter");
    await expect(countOf(page, "Ajar")).toHaveText("1");
    await button(page, "Delete state").click();
    await expect(page.getByRole("dialog")).toContainText("These rows go with it: 1, 2.");
    await button(page, "Delete").click();
    await showTab(page, "Table");
    await expect(column(page, "on")).toHaveText(["lock"]);
    await button(page, "Undo").click();
    await expect(column(page, "on")).toHaveText(["push", "slam", "lock"]);
    await expect(column(page, "to")).toHaveText(["Ajar", "Shut", "Locked"]);
  });
});

test("the keyboard keeps its place when a state is nested or deleted", async ({ page }) => {
  await open(page, linkTo(DOOR));
  await showTab(page, "States");
  await page.getByRole("treeitem", { name: "Locked" }).click();
  const inside = page.getByLabel("Inside", { exact: true });
  await inside.focus();
  await press(page, "ArrowDown", "ArrowDown");
  await expect(inside).toHaveValue("Open");
  await button(page, "Delete state").press("Enter");
  await button(page, "Delete").press("Enter");
  await expect(page.getByRole("treeitem", { name: "Whole machine" })).toBeFocused();
});

test("a table of 10,000 rows scrolls and edits with only the visible rows in the DOM", async ({ page }) => {
  const transitions = Array.from({ length: 10_000 }, (_, at) => ({
    from: `S${at % 20}`,
    when: `x == ${at + 1}`,
    to: `S${(at + 1) % 20}`,
  }));
  await open(page, linkTo({ vars: { x: 0 }, transitions }));
  await cell(page, "Row 1, when").click();
  await press(page, "Control+End");
  await expect(cell(page, "Row 10000, when")).toBeInViewport();
  await page.locator(".sheet-scroller").evaluate((list) => (list.scrollTop = list.scrollHeight / 2));
  await editCell(page, "Row 5001, when", "x == 0");
  await expect(countOf(page, "S1")).toHaveText("1");
  expect(await page.locator(".sheet-row").count()).toBeLessThan(30);
});

test("the matrix reaches every event, by its buttons and by the arrow keys", async ({ page }) => {
  const transitions = Array.from({ length: 90 }, (_, at) => ({ from: "A", on: `e${at + 1}`, to: "B" }));
  await open(page, linkTo({ transitions }));
  await showTab(page, "Matrix");
  await cell(page, "A, e40").click();
  await press(page, "ArrowRight", "ArrowRight");
  await expect(cell(page, "A, e41")).toBeFocused();
  await press(page, ...Array(12).fill("ArrowRight"), ...Array(8).fill("ArrowLeft"));
  const [names, current] = await Promise.all(
    [page.getByRole("rowheader").first(), cell(page, "A, e45")].map((each) => each.boundingBox()),
  );
  expect(current.x).toBeGreaterThanOrEqual(names.x + names.width - 1);
  await button(page, "Next").click();
  await expect(page.getByText("Events 81–90 of 90")).toBeVisible();
  await editCell(page, "B, e90", "A");
  await expect(cell(page, "B, e90")).toHaveText("A");
});

test("a machine starts in a chosen state of each region, and states keep their colours as they move", async ({
  page,
}) => {
  const regions = [
    { name: "Legs", states: ["Stand", "Walk"] },
    { name: "Arms", states: ["Rest", "Wave"] },
  ];
  await open(page, linkTo({ states: ["Off", { name: "On", type: "parallel", states: regions }] }));
  await showTab(page, "States");
  await page.getByLabel("Starts in").selectOption("Walk");
  const second = page.getByLabel("And in region 2");
  await expect(second.getByRole("option")).toHaveText(["The first state", "Arms", "Rest", "Wave"]);
  await second.selectOption("Wave");
  await button(page, "Reset").click();
  await expect(page.locator(".state-tree .active")).toHaveText(["On", "Legs", "Walk", "Arms", "Wave"]);

  const off = page.getByRole("treeitem", { name: "Off" });
  const color = await off.locator(".state-chip").getAttribute("style");
  await off.click();
  await button(page, "Move state down").click();
  await expect(page.getByRole("treeitem").last()).toHaveText("Off");
  await expect(off.locator(".state-chip")).toHaveAttribute("style", color);
});
