// A finger that scrolls the page changes nothing on it. The touches are real ones, made by the browser itself.
import { expect } from "@playwright/test";
import { LAMP, test } from "./article.js";
import { button, linkTo, open, showTab } from "./playground.js";

test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

const slider = (page, name) => page.getByRole("slider", { name, exact: true });

/** Puts a finger down a share of the way along something, moves it by so many pixels, and lifts it. Returns the scroll. */
async function touch(page, target, share, [dx, dy], ending = "touchEnd") {
  await target.evaluate((element) => element.scrollIntoView({ block: "end" }));
  const { x, y, width, height } = await target.boundingBox();
  const devtools = await page.context().newCDPSession(page);
  const send = (type, ...touchPoints) => devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
  const at = (part) => ({ x: x + width * share + dx * part, y: y + height / 2 + dy * part });
  await send("touchStart", at(0));
  if (dx !== 0 || dy !== 0) {
    for (let move = 1; move <= 20; move++) await send("touchMove", at(move / 20));
    // A finger that has come to rest leaves the page no momentum.
    await page.waitForTimeout(150);
  }
  await send(ending);
  await devtools.detach();
  return y - (await target.boundingBox()).y;
}

/** Straight and slanting, from the track and from the thumb, which is at `thumb`. */
async function scrollFrom(page, target, thumb) {
  let pixels = 0;
  for (const [share, dx] of [
    [0.7, 0],
    [thumb, 0],
    [0.7, -50],
  ]) {
    pixels += await touch(page, target, share, [dx, -100]);
  }
  expect(pixels).toBeGreaterThan(0);
}

test("a param's slider is moved by a drag along it or a tap, and not by a scroll", async ({ page }) => {
  await open(page, linkTo(LAMP));
  const wait = slider(page, "wait");
  await scrollFrom(page, wait, 0.28);
  await expect(wait).toHaveValue("2");
  await expect(button(page, "Undo")).toBeDisabled();

  await touch(page, wait, 0.3, [150, 8], "touchCancel");
  await expect(wait).toHaveValue("2");
  await touch(page, wait, 0.3, [150, 8]);
  await expect(wait).toHaveValue("5");
  await touch(page, wait, 0.02, [0, 0]);
  await expect(wait).toHaveValue("1");
  await expect(button(page, "Undo")).toBeEnabled();
});

test("a scroll that starts on the rewind bar or on Timeline neither rewinds nor pauses", async ({ page }) => {
  await open(page);
  await showTab(page, "Timeline");
  await expect(page.getByRole("timer", { name: "Time" })).toHaveText(/0:0[2-9]/);
  for (const target of [slider(page, "Rewind"), page.locator(".tracks")]) {
    await scrollFrom(page, target, 0.96);
    await expect(button(page, "Pause")).toBeVisible();
    await expect(page.getByText("This is the past")).toHaveCount(0);

    await touch(page, target, 0.9, [-250, 0]);
    await expect(page.getByRole("timer", { name: "Time" })).toHaveText("0:00.00");
    await button(page, "Back to now").tap();
    await expect(page.locator(".whereabouts")).toHaveCount(0);
    await button(page, "Play").tap();
  }
});

test("in an article, a scroll that starts on an embed's slider leaves it alone", async ({ page, article }) => {
  await article.show(`${linkTo(LAMP).slice(2)}`);
  const wait = slider(article.embed, "wait");
  await scrollFrom(page, wait, 0.28);
  await expect(wait).toHaveValue("2");
  await touch(page, wait, 0.3, [150, 0]);
  await expect(wait).toHaveValue("5");
});
