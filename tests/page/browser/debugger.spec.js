import AxeBuilder from "@axe-core/playwright";
import { expect, test } from "@playwright/test";
import { button, cell, countOf, editCell, field, linkTo, open, showTab } from "./playground.js";

const DOOR = {
  name: "door",
  vars: { knocks: 0 },
  transitions: [
    { from: "Shut", on: "knock", do: "knocks += 1" },
    { from: "Shut", when: "knocks >= 2", do: "knocks = 0", to: "Open" },
    { from: "Open", after: 0.5, to: "Shut" },
    { from: "Open", on: "slam", to: "Shut" },
  ],
};

const slider = (page) => page.getByRole("slider", { name: "Rewind" });
const clock = (page) => page.getByRole("timer", { name: "Time" });
const lit = (page) => page.locator(".cell-from .state-chip.active").first();
const entries = (page) => page.getByRole("list", { name: "Log" }).getByRole("listitem");

async function step(page, count) {
  await button(page, "Step").evaluate((element, count) => Array.from({ length: count }, () => element.click()), count);
}

/** Paused at step 60 of a door that was knocked on twice at step 10, and so was open from 11 to 41. */
async function knockedDoor(page) {
  await open(page, linkTo(DOOR));
  await slider(page).waitFor();
  await button(page, "Pause").click();
  await button(page, "Reset").click();
  await step(page, 10);
  await showTab(page, "Why");
  await button(page, "Send").dblclick();
  await step(page, 50);
  await expect(clock(page)).toHaveText("0:01.00");
}

test("Why shows a guard's values, and follows a variable that is set", async ({ page }) => {
  await knockedDoor(page);
  const row = page.getByRole("list", { name: "Rows that apply now" }).getByRole("listitem").nth(1);
  await expect(row).toContainText("knocks >= 20 >= 2false");
  await field(page, "knocks").fill("3");
  await page.keyboard.press("Enter");
  await expect(row).toContainText("firesknocks >= 23 >= 2true");
});

test("the log leads back in time, and an edit there replays beside the old run", async ({ page }) => {
  await knockedDoor(page);
  await showTab(page, "Log");
  await expect(entries(page)).toContainText(["0:00.68", "2 >= 2true", "knocks = 2", "knocks = 1"]);
  await button(page, "0:00.18").click();
  await expect(lit(page)).toHaveText("Open");
  await button(page, "Step back").click();
  await expect(lit(page)).toHaveText("Shut");

  await editCell(page, "Row 2, when", "knocks >= 3");
  await button(page, "Back to now").click();
  await showTab(page, "Timeline");
  await expect(page.getByRole("img", { name: "Agent 0: Shut", exact: true })).toBeVisible();
  await expect(page.getByRole("img", { name: "Old run: Shut, Open, Shut" })).toBeVisible();
  await expect(clock(page)).toHaveText("0:01.00");
});

test("a click on a time in Log loses no entry, and row numbers follow the table", async ({ page }) => {
  await knockedDoor(page);
  await showTab(page, "Log");
  await button(page, "0:00.16").last().click();
  await expect(clock(page)).toHaveText("0:00.16");
  await expect(entries(page)).toHaveCount(4);
  await expect(page.locator(".log-entry.ahead")).toHaveCount(2);

  await button(page, "Back to now").click();
  await cell(page, "Row 3, to").click();
  await page.keyboard.press("Alt+ArrowUp");
  await expect(page.locator(".log .row-link")).toHaveText(["2", "3", "1", "1"]);
});

test("at a breakpoint met by an agent that was not followed, Log has all that agent's past", async ({ page }) => {
  const sleeper = {
    params: { nap: 1000 },
    transitions: [
      { from: "Awake", on: "night", to: "Asleep" },
      { from: "Asleep", after: "nap", to: "Up" },
    ],
  };
  const groups = [
    { name: "owls", machine: "sleeper" },
    { name: "larks", machine: "sleeper", params: { nap: 0.5 } },
  ];
  await open(page, linkTo({ format: 1, machines: { sleeper }, groups, controls: [{ label: "Night", send: "night" }] }));
  await showTab(page, "Timeline");
  await button(page, "Pause on entering Up").click();
  await showTab(page, "Log");
  await button(page, "Night").click();
  await expect(page.getByText("Paused: agent 1 entered Up.")).toBeVisible();
  await expect(entries(page)).toHaveText([/Asleep→Up/, /Awake→Asleepon night/]);
  await expect(page.locator(".log > p")).toHaveCount(0);
});

test("a mouse that leaves the canvas during a breakpoint's pause hands the player back to its route", async ({
  page,
}) => {
  const transitions = [
    { from: "Alone", when: "distance(player) < 30", to: "Visited" },
    { from: "Visited", when: "distance(player) > 60", to: "Left" },
  ];
  await open(
    page,
    linkTo({
      format: 1,
      arena: { waypoints: { home: [[155, 50]] } },
      pointer: { route: "home" },
      machines: { host: { transitions }, player: { states: [{ name: "Walk", tick: "move_to(pointer, 100)" }] } },
      groups: [
        { name: "hosts", machine: "host", start: [80, 50] },
        { name: "you", machine: "player", player: true, start: [155, 50] },
      ],
    }),
  );
  await showTab(page, "Timeline");
  await button(page, "Pause on entering Visited").click();
  await page.locator("canvas").first().hover();
  await expect(page.getByText("Paused: agent 0 entered Visited.")).toBeVisible();
  await button(page, "Play").click();
  await expect(countOf(page, "Left")).toHaveText("1");
});

test("Why shows how long a `held` has held", async ({ page }) => {
  await open(
    page,
    linkTo({ vars: { seen: true }, transitions: [{ from: "Calm", when: "held(seen, 100)", to: "Alert" }] }),
  );
  await button(page, "Pause").click();
  await button(page, "Reset").click();
  await step(page, 90);
  await showTab(page, "Why");
  await expect(page.locator(".verdict .timer")).toHaveText("1.5 of 100 s");
  await page.getByRole("checkbox", { name: "seen" }).uncheck();
  await step(page, 1);
  await expect(page.locator(".verdict .timer")).toHaveText("0.0 of 100 s");
});

test("going back over an edit leaves the document alone, and Reset runs the current table", async ({ page }) => {
  await knockedDoor(page);
  await editCell(page, "Row 2, when", "knocks >= 0");
  await slider(page).fill("5");
  await expect(page.getByText("an older table was running")).toBeVisible();
  await expect(cell(page, "Row 2, when")).toHaveText("knocks >= 0");
  await button(page, "Reset").click();
  await step(page, 1);
  await expect(lit(page)).toHaveText("Open");
});

test("it pauses on a row and on a state, but not while seeking", async ({ page }) => {
  await knockedDoor(page);
  await showTab(page, "Timeline");
  await expect(page.locator(".fire-count")).toHaveText(["2", "1", "1", "never"]);
  await button(page, "Pause on entering Open").click();
  await button(page, "Pause when row 3 fires").first().click();
  await slider(page).fill("50");
  await expect(clock(page)).toHaveText("0:00.83");
  await slider(page).fill("0");
  await button(page, "Play").click();
  await expect(page.getByText("Paused: agent 0 entered Open.")).toBeVisible();
  await expect(clock(page)).toHaveText("0:00.18");
  await button(page, "Play").click();
  await expect(page.getByText("Paused: agent 0 fired row 3.")).toBeVisible();
  await expect(clock(page)).toHaveText("0:00.68");
});

test("a mouse that crosses the canvas does not change the past", async ({ page }) => {
  await open(page);
  await button(page, "Pause").click();
  await step(page, 60);
  await slider(page).fill("30");
  await page.locator("canvas").first().hover();
  await expect(page.getByText("This is the past")).toBeVisible();
  await button(page, "Take over").click();
  await expect(page.getByText("This is the past")).toHaveCount(0);
});

test("another scene gets a recording of its own, even after one with nobody in it", async ({ page }) => {
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  await open(page, linkTo({ format: 1, machines: { door: DOOR }, groups: [] }));
  await slider(page).waitFor();
  await button(page, "New").click();
  await showTab(page, "Timeline");
  await expect(page.getByRole("img", { name: "Agent 0: Idle" })).toBeVisible();
  expect(errors).toEqual([]);
});

test("check's warnings follow the edits", async ({ page }) => {
  await open(page);
  await expect(page.getByRole("grid").getByText("rows 1 and 3 can flicker")).toBeVisible();
  await editCell(page, "Row 3, when", "distance(target) > lose + 5");
  await expect(page.getByText("can flicker")).toHaveCount(0);
  await editCell(page, "Row 2, when", "distance(target) < 0");
  await expect(page.getByText("this guard can never be true")).toBeVisible();
});

test("the panels fit a phone and pass axe", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await knockedDoor(page);
  await slider(page).fill("20");
  for (const [tab, panel] of Object.entries({ Why: ".why", Log: ".log", Timeline: ".timeline" })) {
    await showTab(page, tab);
    expect(
      await page.locator(panel).evaluate((it) => it.scrollWidth - it.parentElement.clientWidth),
    ).toBeLessThanOrEqual(0);
    expect((await new AxeBuilder({ page }).include(panel).include(".transport").analyze()).violations).toEqual([]);
  }
});

test("the notice of the past covers no control", async ({ page }) => {
  await knockedDoor(page);
  await slider(page).fill("20");
  for (const width of [1280, 360]) {
    await page.setViewportSize({ width, height: 740 });
    await button(page, "Back to now").click({ trial: true });
    for (const name of ["knock", "slam", "Step"]) await button(page.locator(".theatre"), name).click({ trial: true });
  }
});

test("on a phone, a row's number in Why brings that row into view", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await knockedDoor(page);
  for (const tab of ["Table", "States"]) {
    await showTab(page, tab);
    await button(page.locator(".why"), "Show row 2").click();
    await expect(cell(page, "Row 2, from")).toBeInViewport({ ratio: 1 });
    // Nor is it under the canvas, which stays in view.
    const isOnTop = (element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    };
    await expect.poll(() => cell(page, "Row 2, from").evaluate(isOnTop)).toBe(true);
  }
});
