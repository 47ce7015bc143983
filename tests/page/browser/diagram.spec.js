import { expect, test } from "@playwright/test";
import { randomMachine } from "../diagram/machines.mjs";
import { button, linkTo } from "./playground.js";
import {
  chooseFromMenu,
  downloaded,
  drag,
  expectAccessible,
  expectSaved,
  holdAndDrag,
  middleOf,
  openFile,
  swipe,
} from "./workbench.js";

const EXAMPLES = ["guard", "cat", "beacon", "soldiers", "animals", "rusher", "turret", "swarm"];
const DOOR = {
  name: "door",
  states: ["Shut", "Open", "Locked"],
  transitions: [
    { from: "Shut", on: "push", to: "Open" },
    { from: "Open", on: "pull", to: "Shut" },
    { from: "Shut", on: "lock", to: "Locked" },
  ],
};

const canvas = (page) => page.locator(".diagram-canvas");
const state = (page, name) => page.locator(`.diagram-state[data-state="${name}"]`);
const nameOf = (page, name) => state(page, name).locator(".diagram-name");
const settled = (page) => expect(canvas(page)).toHaveAttribute("aria-busy", "false");
const expectRows = (page) => expectSaved(page, (scene) => scene.machines.door.transitions.slice(3));

async function openMachine(page, machine) {
  await page.goto(linkTo(machine));
  await settled(page);
}

/** Pairs of texts that overlap as the browser drew them, and texts that the frame cuts off. */
function clashes(page) {
  return canvas(page).evaluate((svg) => {
    const frame = svg.getBoundingClientRect();
    const texts = [...svg.querySelectorAll("text")].map((text) => {
      const { left, right, top, height } = text.getBoundingClientRect();
      // A font's box is a good deal taller than its letters.
      return { text: text.textContent, left, right, top: top + height * 0.2, bottom: top + height * 0.8 };
    });
    return texts.flatMap((a, index) => [
      ...(a.left < frame.left || a.right > frame.right || a.top < frame.top || a.bottom > frame.bottom ? [a.text] : []),
      ...texts
        .slice(0, index)
        .filter((b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom)
        .map((b) => `${a.text} on ${b.text}`),
    ]);
  });
}

for (const width of [1280, 360]) {
  test(`every machine of every example is readable at ${width} px`, async ({ page }) => {
    await page.setViewportSize({ width, height: 800 });
    for (const example of EXAMPLES) {
      await page.goto(`./?example=${example}`);
      await button(page, "Pause").click();
      for (const machine of await page.getByRole("group", { name: "Machines" }).getByRole("button").all()) {
        await machine.click();
        await settled(page);
        expect(await clashes(page), example).toEqual([]);
        const scale = await page
          .locator(".diagram-name")
          .first()
          .evaluate((text) => text.getCTM().a);
        expect(scale, example).toBeGreaterThan(0.6);
        const entries = await page.locator(".diagram-entry").count();
        const worded = await page.locator(".diagram-entry:has(text:not(.diagram-number))").count();
        expect(worded, example).toBe(entries);
      }
    }
  });
}

test("labels in four scripts do not overlap in the browser's own fonts", async ({ page }) => {
  await openMachine(page, DOOR);
  await button(page, "Enlarge the diagram").click();
  for (let seed = 1; seed <= 5; seed++) {
    await openFile(page, { format: 1, machines: { [`random${seed}`]: randomMachine(seed, 7, 12) }, groups: [] });
    await expect(button(page, `random${seed}`)).toBeAttached();
    await settled(page);
    expect(await page.locator(".diagram-entry").count()).toBeGreaterThan(8);
    expect(await clashes(page), `seed ${seed}`).toEqual([]);
  }
});

test("the active state is lit in its colour, and the arrow that fires flashes", async ({ page }) => {
  await openMachine(page, DOOR);
  await expect(state(page, "Shut")).toHaveClass(/active/);
  await page.evaluate(() => {
    const animate = Element.prototype.animate;
    window.flashed = [];
    Element.prototype.animate = function (...options) {
      if (this.matches(".diagram-arrow *")) window.flashed.push(this.parentElement.dataset.to);
      return animate.apply(this, options);
    };
  });
  await page.getByRole("button", { name: /^push/ }).click();
  await expect(page.locator(".diagram-state.active")).toHaveAttribute("data-state", "Open");
  expect(await page.evaluate(() => window.flashed)).toEqual(["Open"]);
  const chip = page.locator(".state-chip", { hasText: "Open" }).first();
  const color = await chip.evaluate((element) => getComputedStyle(element, "::before").backgroundColor);
  await expect(state(page, "Open").locator(".diagram-shape")).toHaveCSS("stroke", color);
});

test("selection is shared with the table", async ({ page }) => {
  await openMachine(page, DOOR);
  await page.locator('.diagram-entry[data-row="2"]').click();
  await expect(page.getByRole("row", { selected: true })).toContainText("lock");
  await page.getByLabel("Row 2, when").click();
  await expect(page.locator(".diagram-arrow.selected")).toHaveAttribute("data-from", "Open");
});

test("a dragged state is kept in the scene, and Undo and Arrange afresh take it back", async ({ page }) => {
  await openMachine(page, DOOR);
  const apart = async () => {
    const [a, b] = await Promise.all(["Open", "Shut"].map((name) => nameOf(page, name).getAttribute("y")));
    return a - b;
  };
  const before = await apart();
  const from = await middleOf(nameOf(page, "Open"));
  await drag(page, from, { x: from.x, y: from.y + 40 });
  await expectSaved(page, (scene) => Object.keys(scene.layout?.door ?? {})).toEqual(["Shut", "Open", "Locked"]);
  await settled(page);
  const after = await apart();
  expect(after - before).toBeGreaterThan(30);
  await button(page, "Undo").click();
  await expect.poll(apart).toBeCloseTo(before);
  await button(page, "Redo").click();
  await page.reload();
  await expect.poll(apart).toBeCloseTo(after);
  await chooseFromMenu(page, "Diagram options", "Arrange afresh");
  await expectSaved(page, (scene) => scene.layout).toBeUndefined();
  await expect.poll(apart).toBeCloseTo(before);
});

test("dragging a state or its handle onto a state adds a row", async ({ page }) => {
  await openMachine(page, DOOR);
  await drag(page, await middleOf(nameOf(page, "Locked")), await middleOf(nameOf(page, "Open")));
  await expectRows(page).toEqual([{ from: "Locked", to: "Open" }]);
  await settled(page);
  await nameOf(page, "Open").hover();
  await drag(page, await middleOf(page.locator(".diagram-handle")), await middleOf(nameOf(page, "Open")));
  await expectRows(page).toEqual([
    { from: "Locked", to: "Open" },
    { from: "Open", to: "Open" },
  ]);
  await expectSaved(page, (scene) => scene.layout).toBeUndefined();
});

test("the keyboard selects, adds and deletes rows, moves states and zooms", async ({ page }) => {
  await openMachine(page, DOOR);
  const caption = page.locator(".diagram-caption");
  await canvas(page).press("ArrowRight");
  await expect(caption).toHaveText("Shut (initial)");
  const [from, to] = await Promise.all(["Shut", "Open"].map((name) => middleOf(nameOf(page, name))));
  const toward = to.x - from.x > to.y - from.y ? "ArrowRight" : "ArrowDown";
  for (const key of ["Enter", toward]) await page.keyboard.press(key);
  await expect(caption).toHaveText("New row: Shut → Open");
  await page.keyboard.press("Enter");
  await expectRows(page).toEqual([{ from: "Shut", to: "Open" }]);
  await canvas(page).press("Delete");
  await expectRows(page).toEqual([]);

  for (const key of ["ArrowRight", "Shift+ArrowLeft"]) await page.keyboard.press(key);
  await expectSaved(page, (scene) => Object.keys(scene.layout ?? {})).toEqual(["door"]);
  const scale = () => nameOf(page, "Shut").evaluate((text) => text.getCTM().a);
  await settled(page);
  await page.keyboard.press("0");
  const fitted = await scale();
  await page.keyboard.press("+");
  await expect.poll(scale).toBeCloseTo(fitted * 1.3);
});

test("the wheel zooms about the pointer, and dragging the background pans", async ({ page }) => {
  await openMachine(page, DOOR);
  const name = nameOf(page, "Open");
  const [before, { width }] = [await middleOf(name), await name.boundingBox()];
  await page.mouse.move(before.x, before.y);
  await page.mouse.wheel(0, -120);
  await expect.poll(async () => (await name.boundingBox()).width).toBeGreaterThan(width * 1.2);
  expect(Math.abs((await middleOf(name)).x - before.x)).toBeLessThan(2);
  const corner = await canvas(page).boundingBox();
  await drag(page, { x: corner.x + 3, y: corner.y + 3 }, { x: corner.x + 33, y: corner.y + 3 });
  await expect.poll(async () => Math.round(((await middleOf(name)).x - before.x) / 10)).toBe(3);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

  test("a finger draws a row, taps draw another, and two fingers zoom", async ({ page }) => {
    await openMachine(page, DOOR);
    await canvas(page).scrollIntoViewIfNeeded();
    const [from, to] = [await middleOf(nameOf(page, "Locked")), await middleOf(nameOf(page, "Open"))];
    await holdAndDrag(page, from, to, page.locator(".diagram-outline"));
    await expectRows(page).toEqual([{ from: "Locked", to: "Open" }]);
    await settled(page);
    for (const target of [nameOf(page, "Locked"), page.locator(".diagram-handle"), nameOf(page, "Shut")])
      await target.tap();
    await expectRows(page).toContainEqual({ from: "Locked", to: "Shut" });

    await canvas(page).scrollIntoViewIfNeeded();
    await settled(page);
    const { width } = await nameOf(page, "Shut").boundingBox();
    const { x, y } = await middleOf(canvas(page));
    await swipe(
      page,
      [
        { x: x - 30, y },
        { x: x - 60, y },
      ],
      [
        { x: x + 30, y },
        { x: x + 60, y },
      ],
    );
    await expect.poll(async () => (await nameOf(page, "Shut").boundingBox()).width / width).toBeCloseTo(2, 1);
  });
});

test("it saves as an SVG that needs nothing else, and as a PNG", async ({ page, context }) => {
  const odd = '<script>"&\u0001';
  await openMachine(page, { name: "门 door", transitions: [{ from: "关", on: "推", to: odd }] });
  const svg = await downloaded(page, () => chooseFromMenu(page, "Diagram options", "Save as SVG"));
  expect(svg.name).toBe("门-door.svg");
  expect(svg.bytes.toString()).not.toMatch(/var\(|class=|<script/);
  const read = await page.evaluate((text) => {
    const root = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
    return {
      width: Number(root.getAttribute("width")),
      texts: [...root.querySelectorAll("text")].map((it) => it.textContent),
    };
  }, svg.bytes.toString());
  expect(read.texts).toEqual(["关", '<script>"& ', "1", "推"]);

  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await chooseFromMenu(page, "Diagram options", "Copy as SVG");
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(svg.bytes.toString());

  const png = await downloaded(page, () => chooseFromMenu(page, "Diagram options", "Save as PNG"));
  expect(png.bytes.subarray(1, 4).toString()).toBe("PNG");
  expect(Math.abs(png.bytes.readUInt32BE(16) - 2 * read.width)).toBeLessThanOrEqual(2);
});

test("a huge machine draws only what is in view, and the page takes input while it is laid out", async ({ page }) => {
  const transitions = Array.from({ length: 6000 }, (_, row) => ({
    from: `S${row >> 1}`,
    on: `e${row}`,
    to: `S${(row * 7) % 3000}`,
  }));
  await openMachine(page, { transitions });
  expect(await page.locator(".diagram-state").count()).toBeLessThan(320);
  await expect(state(page, "S0")).toBeInViewport();

  await button(page, "Diagram options").click();
  const busyAtEachTurn = await page.getByText("Row numbers only").evaluate(async (item) => {
    // By this clock every step of the layout uses up its slice, however fast the computer is.
    let now = performance.now();
    performance.now = () => (now += 1000);
    const { port1, port2 } = new MessageChannel();
    const turn = () =>
      new Promise((resolve) => {
        port1.onmessage = resolve;
        port2.postMessage(null);
      });
    const isBusy = () => document.querySelector(".diagram-canvas").getAttribute("aria-busy") === "true";
    item.click();
    const seen = [];
    while (seen.length < 5) seen.push(await turn().then(isBusy));
    delete performance.now;
    return seen;
  });
  expect(busyAtEachTurn).toEqual([true, true, true, true, true]);
  await settled(page);
  await button(page, "Show the whole diagram").click();
  await expect(page.locator(".diagram-sketch")).toBeVisible();
});

for (const [colorScheme, lang, title] of [
  ["light", "zh", "状态图"],
  ["dark", "vi", "Sơ đồ trạng thái"],
]) {
  test(`it is accessible in ${colorScheme} and ${lang}`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await page.goto(`./?example=turret&lang=${lang}`);
    await settled(page);
    await page.getByRole("application", { name: title }).press("ArrowRight");
    await expectAccessible(page, ".diagram");
  });
}
