// Follows docs/tutorial.md in the playground, taking its samples and rows from the page itself.
import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { marked } from "marked";
import { button, cell, editCell, field, freezeClock, linkTo, open, showTab, watch } from "./playground.js";
import { enter, openTab, setting } from "./workbench.js";

const tokens = marked.lexer(readFileSync(new URL("../../docs/tutorial.md", import.meta.url), "utf8"));
const [, CAT, GUARD] = tokens.filter(({ type }) => type === "code").map(({ text }) => JSON.parse(text));
const [HUNGER, ATTACK, DAMAGE, STRIKE] = tokens.filter(({ type }) => type === "table");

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

async function addRows(page, { header, rows }, first) {
  await showTab(page, "Table");
  for (const [at, row] of rows.entries()) {
    const [from, ...texts] = row.map(({ text }) => text.replaceAll("`", ""));
    await button(page, "Add row").click();
    await enter(field(page, `Row ${first + at}, from`), from);
    for (const [column, text] of texts.entries()) {
      const name = `Row ${first + at}, ${header[column + 1].text.toLowerCase()}`;
      if (text && !name.endsWith("what you see")) await editCell(page, name, text);
    }
  }
  await expect(page.getByRole("alert")).toHaveCount(0);
}

async function story(page, seconds) {
  await button(page, "Reset").click();
  return (await watch(page, seconds)).followed.join(" ");
}

test("the cat learns to eat", async ({ page }) => {
  await open(page, linkTo(CAT));
  await addVariable(page, "hunger", "35");
  await showTab(page, "States");
  await page.getByRole("treeitem", { name: "Whole machine" }).click();
  await field(page, "Whole machine, tick").fill("hunger += 3 * dt");
  await addState(page, "Eat", "hunger -= 25 * dt");
  await addRows(page, HUNGER, 4);
  await freezeClock(page);
  expect(await story(page, 16)).toMatch(/Idle Play Sleep Idle Eat Idle/);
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
  await button(page, "Reset").click();
  await expect(async () => {
    expect((await watch(page, 0.2)).occupied).toEqual(["Attack"]);
  }).toPass({ intervals: [0] });
  for (let strikes = 0; strikes < 4; strikes++) await page.getByRole("button", { name: /^strike/ }).click();
  expect((await watch(page, 0.4)).occupied).toContain("Dead");
});
