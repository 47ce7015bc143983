import { expect, test } from "@playwright/test";
import { button, countOf, editCell, linkTo, open } from "./playground.js";

const DOOR = { transitions: [{ from: "Shut", on: "push", to: "Open" }] };
const buttons = (page) => page.locator(".controls > button");

test("a key presses every control that has it", async ({ page }) => {
  const transitions = [
    { from: "Shut", on: "unlock", to: "Unlocked" },
    { from: "Unlocked", on: "push", to: "Open" },
  ];
  const controls = [
    { label: "Unlock", key: "d", send: "unlock" },
    { label: "Push", key: "KeyD", send: "push" },
  ];
  const groups = [{ name: "doors", machine: "door" }];
  await open(page, linkTo({ format: 1, machines: { door: { transitions } }, groups, controls }));
  await page.keyboard.press("d");
  await expect(countOf(page, "Open")).toHaveText("1");
});

test("a bare machine's buttons follow its events, through undo and a reload", async ({ page }) => {
  await open(page, linkTo(DOOR));
  await editCell(page, "Row 1, on", "kick");
  await expect(buttons(page)).toHaveText([/^kick/]);
  await button(page, "Undo").click();
  await expect(buttons(page)).toHaveText([/^push/]);
  await button(page, "Redo").click();

  await page.reload();
  await editCell(page, "Row 1, on", "knock, ring");
  await expect(buttons(page)).toHaveText([/^knock/, /^ring/]);
  await buttons(page).last().click();
  await expect(countOf(page, "Open")).toHaveText("1");
});

test("in an embed too, and a row that looks for the player brings one", async ({ page }) => {
  await open(page, linkTo(DOOR).replace("./", "embed.html?panels=canvas,table"));
  await editCell(page, "Row 1, on", "kick");
  await expect(buttons(page)).toHaveText([/^kick/]);
  await editCell(page, "Row 1, when", "distance(player) < 500");
  await buttons(page).click();
  await expect(page.locator(".cell-from .state-chip.active")).toHaveCount(0);
});
