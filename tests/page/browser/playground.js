// What a user does on the playground, for the tests of its editors.
import { expect } from "@playwright/test";
import { deflateSync } from "node:zlib";

export const button = (page, name) => page.getByRole("button", { name, exact: true });
/** A cell's name is its place, and then its text if it has any: "Row 1, when: hp < 30". */
export const cell = (page, place) =>
  page.getByRole("gridcell", { name: new RegExp(`^${place.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")}($|: |：)`) });
export const field = (page, name) => page.getByRole("textbox", { name, exact: true });
export const showTab = (page, name) => page.getByRole("tab", { name, exact: true }).click();

/** The address of a shared scene or machine. */
export function linkTo(document) {
  return `./#scene=1.${deflateSync(JSON.stringify(document)).toString("base64url")}`;
}

export async function open(page, address = "./?example=guard") {
  await page.goto(address);
  await expect(page.getByRole("grid")).toBeVisible();
}

export async function editCell(page, name, text) {
  await cell(page, name).dblclick();
  await field(page, name).fill(text);
  await page.keyboard.press("Enter");
}

/** The text of one column of the table, from top to bottom. */
export function column(page, key) {
  return page.locator(`.sheet-row .cell-${key}`);
}

/** How many agents of the machine on show are in this state. */
export function countOf(page, state) {
  const census = page.getByRole("list", { name: "Agents in each state" });
  return census
    .getByRole("listitem")
    .filter({ has: page.getByText(state, { exact: true }) })
    .locator("b");
}

/** From now on, time passes on the page only in `watch`. */
export async function freezeClock(page) {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
}

/**
 * Lets this many seconds pass on a page whose clock is frozen. Returns the states that the table lit for the followed
 * agent, in order, and every state that any agent was seen in.
 */
export async function watch(page, seconds) {
  await page.evaluate(() => {
    const seen = (window.seen = { followed: [], occupied: new Set() });
    function look() {
      const lit = document.querySelector(".cell-from .state-chip.active")?.textContent;
      if (lit && lit !== seen.followed.at(-1)) seen.followed.push(lit);
      for (const item of document.querySelectorAll(".census li")) {
        if (item.querySelector("b").textContent !== "0") seen.occupied.add(item.firstChild.textContent);
      }
    }
    look();
    window.watcher = new MutationObserver(look);
    window.watcher.observe(document.body, { subtree: true, attributes: true, characterData: true });
  });
  // Long frames, each of several steps, spare the test most of the drawing.
  for (let frame = 0; frame < seconds * 5; frame++) await page.clock.fastForward(200);
  return page.evaluate(() => {
    window.watcher.disconnect();
    return { followed: window.seen.followed, occupied: [...window.seen.occupied].sort() };
  });
}
