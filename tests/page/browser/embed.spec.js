import { gzipSync } from "node:zlib";
import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { edit, LAMP, test } from "./article.js";
import { button, cell, linkTo } from "./playground.js";

/** The target is 280. This keeps the miss, which docs/speed.md states, from growing. */
const LIMIT_KB = 308;
const hashOf = (scene) => linkTo(scene).slice(2);
const lamp = (query = "") => `?autoplay=false${query}${hashOf(LAMP)}`;
const messagesOf = async (article) => (await article.heard("error")).map(({ message }) => message);

test("in a sandbox it plays an example, and tells the page the first agent's states", async ({ article }) => {
  await article.show("?example=guard");
  expect((await article.heard("state"))[0]).toMatchObject({ agent: 0, state: "Patrol" });
  await expect(article.embed.getByRole("grid")).toBeVisible();
  await expect(button(article.embed, "Pause")).toBeVisible();
  await article.post({ stateyard: "step", count: 3600 });
  await expect.poll(() => article.states()).toEqual(expect.arrayContaining(["Chase", "Attack"]));
});

test("it obeys each command, in order", async ({ article }) => {
  await article.show(lamp());
  const flip = { stateyard: "send", event: "flip" };
  const step = (count) => ({ stateyard: "step", count });
  await article.post(flip, step(119), { stateyard: "reset" }, { stateyard: "set", name: "power", value: 0 }, flip);
  await article.post({ stateyard: "reset" }, { stateyard: "set", name: "wait", value: 1 }, flip, step(60));
  await article.post({ stateyard: "load", example: "guard" }, { stateyard: "follow", agent: 3 });
  await article.post({ stateyard: "load", scene: { states: ["Alone"] } }, { stateyard: "play" });
  await expect.poll(() => article.states()).toEqual(["Off", "On", "Off", "On", "Off", "Patrol", "Walk", "Alone"]);
  const changes = await article.heard("change");
  expect(changes.map(({ scene }) => scene.machines.lamp.params.wait)).toEqual([{ value: 1, min: 1, max: 5 }]);
  await expect(button(article.embed, "Pause")).toBeVisible();
  await article.post({ stateyard: "pause" });
  await expect(button(article.embed, "Play")).toBeVisible();
  expect(await article.heard("error")).toEqual([]);
});

test("a bad command is answered with an error, and changes nothing", async ({ article }) => {
  await article.show(lamp());
  await article.post(
    "unrelated",
    null,
    { stateyard: "dance" },
    { stateyard: "set", name: "powr", value: 1 },
    { stateyard: "step", count: 1e9 },
    { stateyard: "load", scene: { states: ["Idle"], transitions: [{ from: "Idle", to: "Idel" }] } },
    { stateyard: "load", example: "dragon" },
    { stateyard: "send", event: "flip" },
  );
  await expect.poll(() => article.states()).toEqual(["Off", "On"]);
  const wanted = ['"dance"', "powr", "36000", 'Did you mean "Idle"', "dragon"];
  expect(await messagesOf(article)).toEqual(wanted.map((part) => expect.stringContaining(part)));
});

test("it hears only its parent", async ({ article, page }) => {
  await article.show(lamp());
  await page.evaluate(async () => {
    const srcdoc = '<script>parent.frames[0].postMessage({ stateyard: "send", event: "flip" }, "*")</script>';
    await new Promise((onload) =>
      document.body.append(Object.assign(document.createElement("iframe"), { srcdoc, onload })),
    );
  });
  await article.post({ stateyard: "load", scene: { states: ["Last"] } });
  await expect.poll(() => article.states()).toEqual(["Off", "Last"]);
});

test("a reader's edit is reported, can be taken back, and is carried to the playground", async ({ article, page }) => {
  await article.show(lamp(), { sandbox: "allow-scripts allow-popups allow-popups-to-escape-sandbox" });
  await edit(article.embed, "Row 1, when", "powr > 5");
  await expect.poll(() => messagesOf(article)).toEqual([expect.stringContaining('Did you mean "power"')]);
  await edit(article.embed, "Row 1, when", "power > 5");
  await expect
    .poll(async () => (await article.heard("change"))[0]?.scene.machines.lamp.transitions[0].when)
    .toBe("power > 5");

  const opening = page.context().waitForEvent("page");
  await article.embed.getByRole("link", { name: "Open in playground" }).click();
  await expect(cell(await opening, "Row 1, when")).toHaveText("power > 5");

  await button(article.embed, "Undo my edits").click();
  await expect(cell(article.embed, "Row 1, when")).toHaveText("power > 0");
});

const setWait = (value, more) => ({ stateyard: "set", name: "wait", value, ...more });

test("`set` works, with no error, while the reader has a typo", async ({ article }) => {
  await article.show(lamp());
  await edit(article.embed, "Row 1, when", "powr > 5");
  await expect.poll(() => messagesOf(article)).toHaveLength(1);
  const oneSecond = [
    { stateyard: "send", event: "flip" },
    { stateyard: "step", count: 60 },
  ];
  await article.post(setWait(1), { stateyard: "reset" }, ...oneSecond);
  await expect.poll(() => article.states()).toEqual(["Off", "On", "Off"]);
  await expect(article.embed.getByRole("slider")).toHaveValue("1");
  await expect(cell(article.embed, "Row 1, when")).toHaveText("powr > 5");
  expect(await messagesOf(article)).toHaveLength(1);
  expect((await article.heard("change")).map(({ scene }) => scene.machines.lamp.params.wait.value)).toEqual([1]);
});

test("`set` refuses a param for one agent, and changes nobody", async ({ article }) => {
  await article.show(lamp());
  await article.post(
    setWait(1, { agent: 0 }),
    setWait(true),
    { stateyard: "send", event: "flip" },
    { stateyard: "step", count: 90 },
  );
  await article.post({ stateyard: "load", scene: { states: ["Last"] } });
  await expect.poll(() => article.states()).toEqual(["Off", "On", "Last"]);
  expect(await messagesOf(article)).toEqual([
    expect.stringContaining("Leave out `agent`"),
    expect.stringContaining("wait"),
  ]);
  expect(await article.heard("change")).toEqual([]);
});

test("what the article has set is not the reader's edit, and no undo takes it back", async ({ article, page }) => {
  const slider = article.embed.getByRole("slider");
  await article.show(lamp());
  await article.post(setWait(3));
  await expect(slider).toHaveValue("3");
  await expect(button(article.embed, "Undo my edits")).toHaveCount(0);

  await edit(article.embed, "Row 1, when", "power > 5");
  await article.post(setWait(4));
  await expect(slider).toHaveValue("4");
  await page.keyboard.press("ControlOrMeta+z");
  await expect(cell(article.embed, "Row 1, when")).toHaveText("power > 0");
  await expect(slider).toHaveValue("4");
  await expect(button(article.embed, "Undo my edits")).toHaveCount(0);

  await slider.fill("5");
  await button(article.embed, "Undo my edits").click();
  await expect(slider).toHaveValue("4");
});

test("a src that hangs says that it is loading, then gives up, and can be tried again", async ({ article, page }) => {
  await page.clock.install();
  for (const hang of [() => {}, (response) => response.write("{")]) {
    const asked = new Promise((resolve) => article.blog.pages.set("/lamp.json", (response) => resolve(hang(response))));
    await article.publish(`<iframe src="${article.site.url}embed.html?src=${article.blog.origin}/lamp.json"></iframe>`);
    await asked;
    await expect(article.embed.getByRole("status")).toHaveText("Loading the scene…");
    await expect
      .poll(async () => (await page.clock.fastForward(16_000), messagesOf(article)))
      .toEqual([expect.stringContaining("sent nothing for 15 seconds")]);
    await expect(article.embed.getByRole("alert")).toContainText("sent nothing for 15 seconds");
  }
  article.blog.pages.set("/lamp.json", JSON.stringify(LAMP));
  await button(article.embed, "Try again").click();
  await expect.poll(() => article.states()).toEqual(["Off"]);
});

test("where it may not open a tab, it offers the link", async ({ article }) => {
  await article.show(lamp());
  await article.embed.getByRole("link", { name: "Open in playground" }).click();
  await expect(article.embed.getByLabel("Copy this link instead")).toHaveValue(/\/some\/path\/index\.html#scene=1\./);
});

test("edit, panels, theme and lang", async ({ article }) => {
  const { embed } = article;
  for (const [level, sliders, readonly] of [
    ["none", 0, "true"],
    ["params", 1, "true"],
    ["table", 1, "false"],
  ]) {
    await article.show(lamp(`&edit=${level}`));
    await expect(embed.getByRole("grid")).toHaveAttribute("aria-readonly", readonly);
    await expect(embed.getByRole("slider")).toHaveCount(sliders);
  }
  await article.show("?example=guard&panels=diagram,timeline,lesson,tabel&theme=dark&lang=ko");
  await expect(embed.locator(".embed-diagram")).toContainText("Patrol");
  await expect(embed.locator(".embed-timeline")).toContainText("Patrol");
  await expect(embed.locator(".embed-lesson")).toContainText("lose");
  await expect(embed.locator(".stage, .sheet")).toHaveCount(0);
  await expect(embed.locator("html")).toHaveCSS("color-scheme", "dark");
  await expect(embed.getByRole("link", { name: "플레이그라운드에서 열기" })).toBeVisible();
  await expect(embed.getByRole("alert")).toContainText("tabel");
});

test("src loads a scene from an address, or says why not and can still be given one", async ({ article }) => {
  article.blog.pages.set("/lamp.json", `\ufeff${JSON.stringify(LAMP)}`);
  await article.show(`?src=${article.blog.origin}/lamp.json`);
  expect(await article.states()).toEqual(["Off"]);

  await article.show(`?src=${article.blog.origin}/absent.json`);
  await expect(article.embed.getByRole("alert")).toContainText("HTTP 404");
  await article.post({ stateyard: "load", scene: JSON.stringify(LAMP) });
  await expect.poll(() => article.states()).toEqual(["Off"]);
  await expect(article.embed.getByRole("alert")).toHaveCount(0);
});

test("the wheel and keys scroll the article, and off screen it asks for no frames", async ({ article, page }) => {
  await page.addInitScript(() => {
    const request = requestAnimationFrame;
    window.requested = 0;
    window.requestAnimationFrame = (callback) => (window.requested++, request(callback));
  });
  await article.show("?example=guard&panels=canvas,diagram,table", { height: 1100 });
  await expect(article.embed.getByRole("grid")).toBeVisible();
  const scrolled = () => page.evaluate(() => scrollY);
  for (const part of [".stage", ".diagram", ".sheet-head"]) {
    await article.embed.locator(part).hover();
    const before = await scrolled();
    await page.mouse.wheel(0, 30);
    await expect.poll(scrolled).toBeGreaterThan(before);
  }
  await article.embed.locator("canvas").click();
  await page.keyboard.press("End");
  await expect.poll(scrolled).toBeGreaterThan(3000);

  async function framesAsked() {
    const count = () => page.frames()[1].evaluate(() => window.requested);
    const before = await count();
    await page.evaluate(async () => {
      for (let frame = 0; frame < 10; frame++) await new Promise(requestAnimationFrame);
    });
    return (await count()) - before;
  }
  await expect.poll(framesAsked).toBe(0);
  await page.evaluate(() => scrollTo(0, 0));
  await expect.poll(framesAsked).toBeGreaterThan(0);
});

test("at 360 px nothing overflows, every key has a button, and axe finds nothing serious", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 700 });
  await page.goto("embed.html?example=guard&panels=canvas,table,diagram,timeline,lesson&autoplay=0");
  await expect(page.getByRole("grid")).toBeVisible();
  await expect(page.locator(".lesson")).toBeVisible();
  await expect(button(page, "Strike")).toBeInViewport({ ratio: 1 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.filter(({ impact }) => impact === "serious" || impact === "critical")).toEqual([]);
});

test("the element takes a scene inside it, sizes itself and passes messages both ways", async ({ article, page }) => {
  await article.publish(`<script src="${article.site.url}embed.js"></script>
    <stateyard-embed sandbox="allow-scripts" autoplay="false" style="max-width: 700px">
      <script type="application/json">${JSON.stringify(LAMP)}</script>
    </stateyard-embed>
    <script>
      const element = document.querySelector("stateyard-embed");
      element.addEventListener("stateyard", ({ detail }) => detail.state && (document.title += " " + detail.state));
      element.post({ stateyard: "send", event: "flip" });
    </script>`);
  await expect(page).toHaveTitle("Off On");

  // Nothing is left to scroll, and the canvas is neither stretched nor squeezed.
  const fit = () =>
    article.embed
      .locator("html")
      .evaluate((html) => [
        html.scrollHeight - innerHeight,
        Math.round(html.querySelector("canvas").clientHeight / 5) * 5,
      ]);
  await expect(article.embed.getByRole("grid")).toBeVisible();
  await expect.poll(fit).toEqual([0, 400]);
  await button(article.embed, "Add row").click();
  await expect.poll(fit).toEqual([0, 400]);
  await page.locator("stateyard-embed").evaluate((element) => element.setAttribute("panels", "canvas"));
  await expect(article.embed.getByRole("grid")).toHaveCount(0);
  await expect.poll(fit).toEqual([0, 400]);
});

test(`it loads at most ${LIMIT_KB} KB gzipped before its first frame, and the tools only for an edit`, async ({
  page,
}) => {
  await page.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (...args) {
      if (this.closest(".stage")) window.firstFrameAt ??= performance.now();
      return getContext.apply(this, args);
    };
  });
  const loaded = () => page.evaluate(() => performance.getEntriesByType("resource").map((entry) => entry.toJSON()));
  // The largest example, in the language with the largest text, is the worst case; the first example is the usual one.
  for (const query of ["example=animals&lang=vi", "example=guard"]) {
    await page.goto(`embed.html?${query}`);
    await expect(page.getByRole("grid")).toBeVisible();
    const firstFrameAt = await page.evaluate(() => window.firstFrameAt);
    const early = (await loaded()).filter(({ startTime }) => startTime <= firstFrameAt).map(({ name }) => name);
    expect(early).toContainEqual(expect.stringMatching(/world.*\.wasm$/));
    let bytes = 0;
    for (const url of new Set([page.url(), ...early]))
      bytes += gzipSync(await (await page.request.get(url)).body()).length;
    console.log(`embed.html?${query}: ${(bytes / 1000).toFixed(1)} KB gzipped before the first frame`);
    expect.soft(bytes / 1000).toBeLessThanOrEqual(LIMIT_KB);
  }
  const hasTools = async () => (await loaded()).some(({ name }) => /tools.*\.wasm$/.test(name));
  expect(await hasTools()).toBe(false);
  await cell(page, "Row 1, when").dblclick();
  await expect.poll(hasTools).toBe(true);
});
