// The shortest whole use of the product, in the two engines that tests/page/browser does not run in.
import { readFileSync } from "node:fs";
import { create_world, init } from "stateyard/world";
import { expect, onTestFinished, test } from "vitest";
import { findBrowser } from "../../../scripts/browsers.mjs";
import { inRoot, root } from "../../../scripts/shell.mjs";
import { host } from "../browser/host.js";
import { startFirefox, startWebKit } from "./drivers.js";

const CELL = ".sheet-row .cell-when";
const SHARE = ".masthead .button.primary";
const GUARD = "distance(player) < 42";
const STEPS = 1200;

const EDITED = JSON.parse(readFileSync(inRoot("www/examples/guard.json"), "utf8"));
EDITED.machines.guard.transitions[0].when = GUARD;

test.for([
  ["Firefox", startFirefox],
  ["WebKit", startWebKit],
])(
  "in %s: open, edit a cell, reload, share, embed, and the same hash",
  { timeout: 300_000 },
  async ([name, start], { skip }) => {
    const { programs, advice } = findBrowser(name);
    skip(!programs && !process.env.CI, advice);
    expect(programs, advice).toBeDefined();

    const site = await host({ folder: root });
    onTestFinished(site.close);
    const browser = await start(programs);
    onTestFinished(browser.close);

    const soon = (script, argument) =>
      expect.poll(() => browser.evaluate(script, argument), { timeout: 60_000, interval: 250 });
    /** The text of an element of the page, or of the page in its iframe. */
    const textOf = (selector) =>
      soon((selector) => {
        const element = (document.querySelector("iframe")?.contentDocument ?? document).querySelector(selector);
        return element?.value ?? element?.textContent ?? "";
      }, selector);

    await browser.visit(`${site.url}www/dist/?example=guard&lang=en`);
    await browser.click(CELL);
    await browser.enter("");
    await browser.enter(GUARD);
    await textOf(CELL).toBe(GUARD);
    await textOf(".save-state").toBe("Saved");

    await browser.reload();
    await textOf(CELL).toBe(GUARD);

    await browser.click(SHARE);
    await textOf("dialog textarea").toContain("#scene=");
    const link = await browser.evaluate(() => document.querySelector("dialog textarea").value);

    // The article clears the storage, so that only the link can carry the edit.
    const embed = `www/dist/embed.html?panels=canvas,table${new URL(link).hash}`;
    site.pages.set(
      "/article.html",
      `<script>
    localStorage.clear();
    importPackage = () => import("./pkg/world.js");
    onmessage = ({ data }) => (window[data.stateyard] = data);
  </script><iframe src="${embed}" width="1000" height="700"></iframe>`,
    );
    await browser.visit(`${site.url}article.html`);
    await textOf(CELL).toBe(GUARD);
    await soon(() => window.state?.state ?? "").not.toBe("");
    expect(await browser.evaluate(() => window.error?.message ?? "")).toBe("");

    const hash = await browser.evaluate(
      async ([scene, steps]) => {
        const { create_world, init } = await window.importPackage();
        await init();
        const world = create_world(scene);
        world.step(steps);
        return world.hash();
      },
      [JSON.stringify(EDITED), STEPS],
    );
    await init();
    const world = create_world(EDITED);
    world.step(STEPS);
    expect(hash).toBe(world.hash());

    await browser.visit(link);
    await textOf(CELL).toBe(GUARD);
  },
);
