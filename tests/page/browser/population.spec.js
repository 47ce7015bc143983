// The slider over the number of agents says how many are running, and the scene keeps what it was set to.
import { expect } from "@playwright/test";
import { test } from "./article.js";
import { button, countOf, editCell, linkTo, open, showTab } from "./playground.js";

const HERD = {
  format: 1,
  population: { min: 10, max: 1000 },
  machines: { cow: { transitions: [{ from: "Graze", on: "moo", to: "Look" }] } },
  groups: [{ name: "cows", machine: "cow", count: 100 }],
};

const slider = (page) => page.locator(".sliders").getByRole("slider");

async function expectAgents(page, count) {
  await expect(countOf(page, "Graze")).toHaveText(count);
  await expect(slider(page)).toHaveAttribute("aria-valuetext", count);
}

test("it outlasts a tab switch, Reset and a reload, and Undo takes it back", async ({ page }) => {
  await open(page, linkTo(HERD));
  await slider(page).fill("2.7");
  await expectAgents(page, "500");
  await showTab(page, "Why");
  await showTab(page, "Lesson");
  await button(page, "Reset").click();
  await expectAgents(page, "500");
  await button(page, "Undo").click();
  await expectAgents(page, "100");
  await button(page, "Redo").click();
  await expectAgents(page, "500");
  await page.reload();
  await expectAgents(page, "500");
});

test("it works while the table has a mistake", async ({ page }) => {
  await open(page, linkTo(HERD));
  await editCell(page, "Row 1, when", "1 +");
  await slider(page).fill("2.3");
  await expectAgents(page, "200");
  await editCell(page, "Row 1, when", "true");
  await expectAgents(page, "200");
});

test("an embed's Open in playground carries it", async ({ page, article }) => {
  await article.show(linkTo(HERD).slice(2));
  const link = article.embed.getByRole("link", { name: "Open in playground" });
  await expect(link).toHaveAttribute("href", /scene=/);
  const before = await link.getAttribute("href");
  await slider(article.embed).fill("2.7");
  await expectAgents(article.embed, "500");
  await expect(link).not.toHaveAttribute("href", before);
  await open(page, await link.getAttribute("href"));
  await expectAgents(page, "500");
});
