// What the tests of the diagram, the Scene tab, the JSON view and drafts have in common.
import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { button, showTab } from "./playground.js";

export const setting = (page, name) => page.locator(".scene-panel").getByLabel(name, { exact: true });

export async function openTab(page, tab, section) {
  await showTab(page, tab);
  if (section) await button(page.locator(".scene-sections"), section).click();
}

export async function enter(input, text) {
  await input.fill(text);
  await input.press("Enter");
}

export async function chooseFromMenu(page, menu, item) {
  await button(page, menu).click();
  await page.getByRole("menu").getByText(item).click();
}

export async function openFile(page, content, name = "scene.json") {
  const buffer = Buffer.from(typeof content === "string" ? content : JSON.stringify(content));
  await page.locator("input[type=file]").setInputFiles({ name, mimeType: "application/json", buffer });
}

/** Expects something of the scene as this tab has saved it. */
export function expectSaved(page, pick) {
  return expect.poll(async () => {
    const text = await page.evaluate(() => localStorage.getItem(`stateyard.draft.${history.state?.draft}`));
    if (text === null) return "no draft";
    try {
      return pick(JSON.parse(text).scene);
    } catch (error) {
      // An earlier draft may lack what is picked, and a poll that throws is not tried again.
      return String(error);
    }
  });
}

export async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

export async function drag(page, from, to) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 4 });
  await page.mouse.up();
}

/** Each finger is [from, to]. */
export function swipe(page, ...fingers) {
  return touch(page, fingers, () => {});
}

/** A finger rests until the page shows `inHand`, and then drags. */
export function holdAndDrag(page, from, to, inHand) {
  return touch(page, [[from, to]], () => expect(inHand).toBeVisible());
}

async function touch(page, fingers, rest) {
  const session = await page.context().newCDPSession(page);
  const at = (share) =>
    fingers.map(([from, to], id) => ({ id, x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share }));
  // Not waited for: on a busy computer, the wait would be a long press.
  const pressed = session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: at(0) });
  await rest();
  for (const share of [0.25, 0.5, 0.75, 1]) {
    await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: at(share) });
  }
  await pressed;
  // A finger that lifts at speed makes a fling, and the browser takes the next tap for stopping that.
  await page.waitForTimeout(120);
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

export async function downloaded(page, start) {
  const [download] = await Promise.all([page.waitForEvent("download"), start()]);
  return {
    name: download.suggestedFilename(),
    bytes: Buffer.concat(await (await download.createReadStream()).toArray()),
  };
}

export async function expectAccessible(page, selector) {
  const { violations } = await new AxeBuilder({ page }).include(selector).analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
}
