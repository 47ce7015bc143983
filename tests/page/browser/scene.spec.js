import { expect, test } from "@playwright/test";
import { button, editCell, linkTo } from "./playground.js";
import {
  chooseFromMenu,
  drag,
  enter,
  expectAccessible,
  expectSaved,
  setting,
  middleOf,
  openTab,
  swipe,
} from "./workbench.js";

const card = (page, name) => page.getByRole("group", { name, exact: true });
const piece = (page, path) => page.locator(`[data-piece="${path}"]`);
const mistakes = (page) => page.locator(".mistakes");

const YARD = {
  format: 1,
  title: "Yard",
  arena: {
    size: [160, 100],
    waypoints: {
      round: [
        [40, 30],
        [120, 70],
      ],
    },
  },
  machines: { dog: { states: ["Sit"] } },
  groups: [{ name: "dogs", machine: "dog", start: [80, 50] }],
};

/** Opens the yard for editing, and returns where its points are on the page. */
async function openYard(page) {
  await page.goto(linkTo(YARD));
  await openTab(page, "Scene", "Arena");
  await page.evaluate(() => scrollTo(0, 0));
  const [a, b] = await Promise.all([0, 1].map((at) => middleOf(piece(page, `arena.waypoints.round[${at}]`))));
  return (x, y) => ({ x: a.x + ((x - 40) * (b.x - a.x)) / 80, y: a.y + ((y - 30) * (b.y - a.y)) / 40 });
}

test("two armies are set up from New with the panel alone", async ({ page }) => {
  await page.goto("./?example=guard");
  await button(page, "New").click();
  await openTab(page, "Scene", "Variables");
  await enter(setting(page, "New variable’s name"), "hp");
  await expect(setting(page, "Value of hp")).toBeFocused();
  await page.keyboard.type("100\n");
  await enter(setting(page, "New variable’s name"), "angry");
  await chooseFromMenu(page, "More for angry", "True or false");
  await setting(page, "Value of angry").check();
  await enter(setting(page, "New param’s name"), "speed");
  for (const [name, text] of [
    ["Value of speed", "５０"],
    ["speed, min", "0,5"],
    ["speed, max", "80"],
  ])
    await enter(setting(page, name), text);
  await expect(page.getByRole("slider", { name: "speed" })).toHaveValue("50");

  await openTab(page, "Scene", "Groups");
  await card(page, "agents").getByRole("button", { expanded: false }).click();
  for (const [name, text] of [
    ["Count", "6"],
    ["Team", "red"],
    ["Turn rate (°/s)", "360"],
    ["speed", "40"],
    ["Name", "reds"],
  ])
    await enter(setting(page, name), text);
  await setting(page, "Starts").selectOption("In an area");
  await setting(page, "Ring at speed").check();
  await button(page, "Duplicate reds").click();
  for (const [name, text] of [
    ["Team", "blue"],
    ["Start, x", "120"],
    ["Name", "blues"],
  ])
    await enter(setting(page, name), text);

  await openTab(page, "Scene", "Controls");
  await enter(setting(page, "Event to send"), "hit");
  await setting(page, "Sent to").selectOption("blue");
  await enter(setting(page, "New field’s name"), "damage");
  await enter(setting(page, "Value of damage"), "25");
  await openTab(page, "Scene", "Title and lesson");
  await page.getByRole("textbox", { name: "Lesson" }).fill("Watch the **reds**.");
  await expect(page.locator(".lesson strong")).toHaveText("reds");

  const army = { machine: "agent", count: 6, body: { turn_rate: 360 }, params: { speed: 40 }, rings: ["speed"] };
  await expectSaved(page, (scene) => scene).toMatchObject({
    machines: { agent: { vars: { hp: 100, angry: true }, params: { speed: { value: 50, min: 0.5, max: 80 } } } },
    groups: [
      { ...army, name: "reds", team: "red", start: { area: [8, 20, 32, 60] } },
      { name: "you" },
      { ...army, name: "blues", team: "blue", start: { area: [120, 20, 32, 60] } },
    ],
    controls: [{ label: "hit", key: "Space", send: "hit", to: "blue", with: { damage: 25 } }],
    lesson: "Watch the **reds**.",
  });
  await expect(mistakes(page)).toBeHidden();
});

test("renaming reaches every use, and a name that is taken is refused", async ({ page }) => {
  await page.goto("./?example=guard");
  await openTab(page, "Scene", "Variables");
  await enter(setting(page, "Name of notice"), "视野");
  await expectSaved(page, (scene) => scene.machines.guard.transitions[0].when).toContain("视野");
  await expectSaved(page, (scene) => scene.groups[0].rings).toContain("视野");
  await enter(setting(page, "Name of 视野"), "hp");
  await expect(page.locator(".scene-value").getByRole("alert")).toContainText('"hp" is taken');
  await expect(setting(page, "Name of 视野")).toHaveValue("视野");
  await enter(setting(page, "Name of 视野"), "sight");
  await expect(page.getByRole("alert")).toHaveCount(0);

  await openTab(page, "Scene", "Machines");
  await enter(setting(page, "Name of guard"), "sentry");
  await expectSaved(page, (scene) => scene.groups[0].machine).toBe("sentry");
  await expect(mistakes(page)).toBeHidden();
});

test("mistakes show in place under names that have a space in them", async ({ page }) => {
  await page.goto("./?example=guard");
  await openTab(page, "Scene", "Machines");
  await enter(setting(page, "Name of guard"), "night guard");
  await openTab(page, "Table");
  await editCell(page, "Row 1, when", "distance(target) < notic");
  await openTab(page, "JSON");
  await button(mistakes(page), "Show").click();
  await button(page, "Use notice").click();
  await expect(mistakes(page)).toBeHidden();

  await openTab(page, "Scene", "Variables");
  await enter(setting(page, "New variable’s name"), "top speed");
  await expect(page.locator(".scene-value").getByRole("alert")).toContainText("can't be written");
});

test("a variable becomes a param, and the keyboard keeps its place", async ({ page }) => {
  await page.goto("./?example=guard");
  await openTab(page, "Scene", "Variables");
  await chooseFromMenu(page, "More for reload", "Make it a param");
  await expectSaved(page, (scene) => scene.machines.guard.params.reload).toBe(0);
  await expect(page.locator(".scene-section")).toBeFocused();
});

test("deleting says what goes with it, and undoes as one", async ({ page }) => {
  await page.goto("./?example=guard");
  await openTab(page, "Scene", "Variables");
  await button(page, "Delete notice").click();
  await expect(page.getByRole("dialog")).toContainText("guard › Row 1, when");
  await button(page, "Cancel").click();

  await openTab(page, "Scene", "Machines");
  await button(page, "Delete hero").click();
  await expect(page.getByRole("dialog").getByRole("listitem")).toContainText(["you", "Strike"]);
  await button(page.getByRole("dialog"), "Delete").click();
  const parts = ({ machines, groups, controls = [] }) => [Object.keys(machines), groups.length, controls.length];
  await expectSaved(page, parts).toEqual([["guard", "post"], 2, 0]);
  await button(page, "Undo").click();
  await expect(setting(page, "Name of hero")).toBeVisible();
  await expect(button(page, "Undo")).toBeDisabled();
});

test("a bad value stays in its field with the reason, until it is put right", async ({ page }) => {
  await page.goto("./?example=guard");
  await openTab(page, "Scene", "Groups");
  await card(page, "guards").getByRole("button", { expanded: false }).click();
  await enter(setting(page, "Count"), "1,000");
  await expect(card(page, "guards").getByRole("alert")).toContainText("count");
  await expect(setting(page, "Count")).toHaveValue("1,000");
  await enter(setting(page, "Count"), "5");
  await expect(mistakes(page)).toBeHidden();
});

test("Enter that ends an input method's composition adds nothing", async ({ page }) => {
  await page.goto("./?example=guard");
  await openTab(page, "Scene", "Variables");
  const input = setting(page, "New variable’s name");
  await input.focus();
  const session = await page.context().newCDPSession(page);
  await session.send("Input.imeSetComposition", { text: "ti", selectionStart: 2, selectionEnd: 2 });
  await session.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Enter", windowsVirtualKeyCode: 229 });
  await session.send("Input.insertText", { text: "体力" });
  await expect(input).toHaveValue("体力");
  await input.press("Enter");
  await expectSaved(page, (scene) => Object.keys(scene.machines.guard.vars).slice(-2)).toEqual(["reload", "体力"]);
});

test("walls are drawn, moved, resized and deleted on the canvas", async ({ page }) => {
  const at = await openYard(page);
  const expectWalls = () => expectSaved(page, ({ arena }) => arena.walls);
  await button(page, "Draw walls").click();
  await drag(page, at(110, 40), at(100, 20));
  await expectWalls().toEqual([[100, 20, 10, 20]]);
  await button(page, "Move things").click();
  await drag(page, at(105, 30), at(125, 30));
  await expectWalls().toEqual([[120, 20, 10, 20]]);
  await drag(page, at(130, 40), at(140, 50));
  await page.keyboard.press("ArrowUp");
  await expectWalls().toEqual([[120, 19, 20, 30]]);
  await expect(setting(page, "Wall 1, height")).toHaveValue("30");
  await page.keyboard.press("Delete");
  await expectWalls().toBeUndefined();
});

test("waypoints are dragged and added, and a dragged agent starts where it was put", async ({ page }) => {
  const at = await openYard(page);
  await drag(page, at(40, 30), at(30, 60));
  await button(page, "Place waypoints").click();
  await page.mouse.click(at(140, 20).x, at(140, 20).y);
  await expectSaved(page, ({ arena }) => arena.waypoints).toEqual({
    round: [
      [30, 60],
      [120, 70],
      [140, 20],
    ],
  });
  await button(page, "Move things").click();
  await drag(page, at(80, 50), at(60, 80));
  await expectSaved(page, ({ groups }) => groups[0].start).toEqual([60, 80]);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

  test("a finger draws a wall and drags a waypoint", async ({ page }) => {
    const at = await openYard(page);
    await swipe(page, [at(120, 70), at(100, 80)]);
    await button(page, "Draw walls").tap();
    await expect(button(page, "Draw walls")).toHaveAttribute("aria-pressed", "true");
    await swipe(page, [at(100, 30), at(110, 60)]);
    await expectSaved(page, ({ arena }) => [arena.walls, arena.waypoints.round[1]]).toEqual([
      [[100, 30, 10, 30]],
      [100, 80],
    ]);
  });
});

for (const [lang, colorScheme, width] of [
  ["en", "light", 1280],
  ["zh", "dark", 1280],
  ["ko", "light", 360],
  ["vi", "dark", 360],
]) {
  test(`every section can be used in ${lang}, ${colorScheme}, at ${width} px`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    await page.goto(`./?example=guard&lang=${lang}`);
    await page.locator(".workbench").getByRole("tab").nth(3).click();
    const sections = page.locator(".scene-sections button");
    await expect(sections).toHaveCount(6);
    for (const section of await sections.all()) {
      await section.click();
      const cards = page.locator(".scene-card-head > [aria-expanded]");
      if ((await cards.count()) > 0) await cards.first().click();
      expect(await page.locator(".scene-panel").evaluate((panel) => panel.scrollWidth - panel.clientWidth)).toBe(0);
      if (lang === "en" || lang === "vi") await expectAccessible(page, ".scene-panel");
    }
    await expectAccessible(page, ".scene-tools");
  });
}

test("notes, a ring at a distance and hidden bars need no JSON, and a copied group starts apart", async ({ page }) => {
  await openYard(page);
  await button(page, "Add a note: Arena").click();
  await page.keyboard.type("Fenced\n");
  await openTab(page, "Scene", "Variables");
  for (const name of ["hp", "spare"]) await enter(setting(page, "New variable’s name"), name);
  await expect(page.getByText("not used yet").first()).toBeVisible();
  await expect(page.locator(".scene-panel .callout")).toHaveCount(0);
  await openTab(page, "Scene", "Groups");
  await button(page, "Duplicate dogs").click();
  await enter(setting(page, "Distance of a new ring"), "12.5");
  await setting(page, "No bars").check();
  await expectSaved(page, ({ arena, groups: [, { start, rings, bars }] }) => [arena.note, start, rings, bars]).toEqual([
    "Fenced",
    [93, 58],
    [12.5],
    {},
  ]);
  await expect(mistakes(page)).toHaveCount(0);
});
