// Chromium, less every function, class and property that one of the oldest supported browsers lacks. Unlike the lint,
// this reaches the libraries too.
import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { browsersWithout, findFeature } from "../../../scripts/compat/browsers.mjs";
import { inRoot } from "../../../scripts/shell.mjs";
import { button, cell, column, editCell, field, open, showTab } from "./playground.js";
import { chooseFromMenu } from "./workbench.js";

const isMissing = (feature) => browsersWithout(feature).length > 0;

/** Each is `[global]` or `[global, member]`. */
const MISSING = Object.entries({ ...findFeature("api"), ...findFeature("javascript", "builtins") }).flatMap(
  ([owner, members]) => [
    ...(isMissing(members) ? [[owner]] : []),
    ...Object.keys(members).flatMap((name) => (isMissing(members[name]) ? [[owner, name]] : [])),
  ],
);

function remove(missing) {
  for (const [owner, member] of missing.filter(([, member]) => member)) {
    const name = member.replace(/_static$/, "");
    for (const holder of owner === "Window" ? [window] : [window[owner], window[owner]?.prototype]) {
      if (Object(holder) === holder) Reflect.deleteProperty(holder, name);
    }
  }
  for (const [owner] of missing.filter(([, member]) => !member)) Reflect.deleteProperty(window, owner);
}

test.describe("with only what the oldest supported browsers have", () => {
  let errors;
  test.beforeEach(async ({ page }) => {
    errors = [];
    page.on("pageerror", ({ stack }) => errors.push(stack));
    await page.addInitScript(remove, MISSING);
  });
  test.afterEach(() => expect(errors).toEqual([]));

  /** A suggestion, a row's menu and the enlarged diagram: all that lies over the rest. */
  async function editTable(page) {
    await cell(page, "Row 1, to").dblclick();
    await field(page, "Row 1, to").fill("Cha");
    await page.getByRole("option", { name: "Chase" }).click();
    await expect(cell(page, "Row 1, to")).toHaveText("Chase");

    const rows = await column(page, "to").count();
    await cell(page, "Row 1, to").hover();
    await page.locator(".cell-menu > button").first().click();
    await expect(page.getByRole("menu")).toBeInViewport({ ratio: 1 });
    await page.getByRole("menuitem", { name: "Duplicate" }).click();
    await expect(column(page, "to")).toHaveCount(rows + 1);

    await button(page, "Enlarge the diagram").click();
    await expect(page.locator(".diagram")).toContainText("Chase");
    expect((await page.locator(".diagram").boundingBox()).width).toBeGreaterThan(page.viewportSize().width - 40);
    await expect(page.locator(".enlarge")).toBeFocused();
    await page.keyboard.press("Escape");
    await expect(button(page, "Enlarge the diagram")).toBeFocused();
  }

  test("the page can be edited, and each of its tabs and dialogs opens", async ({ page }) => {
    await open(page);
    expect(await page.evaluate(() => [typeof document.body.showPopover, typeof Object.groupBy])).toEqual([
      "undefined",
      "undefined",
    ]);
    await editTable(page);
    await editCell(page, "Row 1, when", "hp < 42");
    await page.reload();
    await expect(cell(page, "Row 1, when")).toHaveText("hp < 42");

    for (const tab of ["Why", "Log", "Timeline", "Matrix", "States", "Scene", "JSON"]) await showTab(page, tab);
    await page.locator(".cm-content").click();
    await page.keyboard.type("x");
    await button(page, "Share").click();
    await expect(page.getByRole("dialog").getByRole("textbox")).toHaveValue(/#scene=/);
    await page.keyboard.press("Escape");
    await chooseFromMenu(page, "File", "Export a Mermaid");
    await expect(page.getByRole("dialog")).toContainText("Mermaid");
  });

  test("an embed can be edited", async ({ page }) => {
    await open(page, "embed.html?example=guard&panels=canvas,diagram,table");
    await editTable(page);
  });

  test("the inspector can be edited, in the theme that it was given", async ({ page }) => {
    const game = `<!doctype html><div style="transform: translate(40px, 30px); width: 700px; height: 640px"></div>
      <script type="module">
        import { create_machine, init } from "./pkg/index.js";
        import { inspect } from "./pkg/inspect.js";
        await init();
        const transitions = [{ from: "Patrol", on: "spot", to: "Rest" }, { from: "Chase", on: "lose", to: "Patrol" }];
        inspect(create_machine({ transitions }), document.querySelector("div"), { theme: "dark" });
      </script>`;
    await page.route("**/game/", (route) => route.fulfill({ contentType: "text/html", body: game }));
    await page.route("**/game/pkg/**", (route) => route.fulfill({ path: route.request().url().split("/game/")[1] }));
    await open(page, "./game/");
    await expect(page.locator(".inspector")).toHaveCSS("background-color", "rgb(28, 31, 37)");
    await editTable(page);
  });
});

test.describe("a browser that is older", () => {
  const LACKS = {
    "Safari 16.3": "WebAssembly.validate = () => false",
    "Chrome 99": "delete AbortSignal.prototype.throwIfAborted",
    "Firefox 114": "CSS.supports = (property) => property === '-moz-appearance'",
    "one with WebAssembly turned off": "delete window.WebAssembly",
  };

  for (const [name, lack] of Object.entries(LACKS)) {
    test(`${name} is told so`, async ({ page }) => {
      await page.addInitScript(lack);
      for (const address of ["./", "embed.html", "offline.html"]) {
        await page.goto(address);
        await expect(page.getByRole("alert")).toContainText("This browser is too old");
      }
    });
  }

  test("is told so in its language, even if it cannot read the page's script", async ({ page }) => {
    await page.addInitScript(LACKS["Safari 16.3"]);
    await page.route("**/assets/*.js", (route) => route.fulfill({ contentType: "text/javascript", body: "class {" }));
    for (const address of ["./?lang=ko", "embed.html?lang=ko"]) {
      await page.goto(address);
      await expect(page.getByRole("alert")).toContainText("너무 오래되었거나");
    }
  });

  test("hears of the versions that the build is for", () => {
    const { browserslist } = JSON.parse(readFileSync(inRoot("package.json"), "utf8"));
    for (const file of [
      "docs/browsers.md",
      ...["en", "zh", "ko", "vi"].map((tag) => `www/src/text/support/${tag}.ts`),
    ]) {
      for (const query of browserslist) expect(readFileSync(inRoot(file), "utf8")).toContain(query.split(">= ")[1]);
    }
  });
});
