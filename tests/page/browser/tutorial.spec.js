// Follows docs/tutorial.md in the playground, as a reader would: with pauses, and never pressing Reset.
import { expect, test } from "@playwright/test";
import { ATTACK, CAT, DAMAGE, EAT_TICK, GUARD, HUNGER, HUNGER_TICK, STRIKE } from "../scene/tutorial.js";
import { button, cell, countOf, editCell, field, freezeClock, linkTo, open, showTab, watch } from "./playground.js";
import { enter, openTab, setting } from "./workbench.js";

async function addVariable(page, name, value) {
  await openTab(page, "Scene", "Variables");
  await enter(setting(page, "New variable’s name"), name);
  await enter(setting(page, `Value of ${name}`), value);
}

async function addState(page, name, tick) {
  await showTab(page, "States");
  await button(page, "Add state").click();
  await enter(field(page, "State name"), name);
  if (tick) await field(page, `${name}, tick`).fill(tick);
}

async function addRows(page, rows, first) {
  await showTab(page, "Table");
  for (const [at, { from, ...cells }] of rows.entries()) {
    await button(page, "Add row").click();
    await enter(field(page, `Row ${first + at}, from`), from);
    for (const [column, text] of Object.entries(cells)) await editCell(page, `Row ${first + at}, ${column}`, text);
  }
  await expect(page.getByRole("alert")).toHaveCount(0);
}

/** Lets the scene run on while the reader does nothing. tests/page/scene has pauses of half an hour. */
async function pause(page, seconds) {
  await page.clock.pauseAt(await page.evaluate(() => Date.now() + 60_000));
  const seen = await watch(page, seconds);
  await page.clock.resume();
  return seen;
}

test("the cat learns to eat", async ({ page }) => {
  await page.clock.install();
  await open(page, linkTo(CAT));
  await addVariable(page, "hunger", "35");
  await showTab(page, "States");
  await page.getByRole("treeitem", { name: "Whole machine" }).click();
  await field(page, "Whole machine, tick").fill(HUNGER_TICK);
  await addState(page, "Eat", EAT_TICK);
  await addRows(page, HUNGER.slice(0, 1), 4);
  await pause(page, 30);
  await expect(countOf(page, "Eat")).toHaveText("1");
  await addRows(page, HUNGER.slice(1), 5);
  expect((await pause(page, 24)).followed.join(" ")).toMatch(/Eat Idle/);
});

test("the guard learns to attack, and to die", async ({ page }) => {
  await open(page, linkTo(GUARD));
  await addState(page, "Attack", "face(player)");
  await addRows(page, ATTACK, 3);
  await addVariable(page, "hp", "100");
  await addState(page, "Dead");
  await page.getByRole("combobox", { name: "Type" }).selectOption("Final");
  await addRows(page, DAMAGE, 6);
  await openTab(page, "Scene", "Controls");
  await enter(setting(page, "Event to send"), "strike");
  await button(page, "hero").click();
  await addRows(page, STRIKE, 1);
  await button(page, "guard").click();
  await expect(cell(page, "Row 7, to")).toContainText("Dead");

  await freezeClock(page);
  await expect(async () => {
    expect((await watch(page, 0.2)).occupied).toEqual(["Attack"]);
  }).toPass({ intervals: [0] });
  for (let strikes = 0; strikes < 4; strikes++) await page.getByRole("button", { name: /^strike/ }).click();
  expect((await watch(page, 0.4)).occupied).toContain("Dead");
});
