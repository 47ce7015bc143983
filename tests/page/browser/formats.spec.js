import AxeBuilder from "@axe-core/playwright";
import { expect, test } from "@playwright/test";
import { readFileSync } from "node:fs";
import { button, column, countOf, field, open } from "./playground.js";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

const DIAGRAM = "```mermaid\nstateDiagram-v2\n[*] --> Shut\nShut --> Open : push / pull\nOpen --> Shut\n```";

async function choose(page, item) {
  await button(page, "File").click();
  await page.getByRole("menuitem", { name: item }).click();
}

async function paste(page, text) {
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.keyboard.press("ControlOrMeta+v");
}

const openFile = (page, name, buffer) => page.locator("input[type=file]").setInputFiles({ name, mimeType: "", buffer });

async function expectAccessible(page) {
  expect((await new AxeBuilder({ page }).include("dialog[open]").analyze()).violations).toEqual([]);
}

test.beforeEach(async ({ page }) => {
  await open(page);
  await expect(button(page, "File")).toBeVisible();
});

test("a diagram pasted onto the page opens with its notes, and can be clicked through", async ({ page }) => {
  await choose(page, "Import from text…");
  await page.keyboard.press("Escape");
  await paste(page, DIAGRAM);
  await expect(page.getByRole("dialog", { name: "Import from Mermaid" })).toContainText("Line 5");
  await expectAccessible(page);
  await button(page, "Import").click();
  await page.getByRole("button", { name: /^push \/ pull/ }).click();
  await expect(countOf(page, "Open")).toHaveText("1");
});

test("a dropped spreadsheet opens", async ({ page }) => {
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["\ufeffState;Event;Next state\r\nNgủ;wake;Chơi\r\n"], "cat.csv"));
    return transfer;
  });
  for (const type of ["dragenter", "dragover", "drop"]) await page.dispatchEvent("main", type, { dataTransfer });
  await button(page, "Import").click();
  await expect(column(page, "to")).toHaveText(["Chơi"]);
});

test("a refused file leaves the scene as it was, and can be mended in place", async ({ page }) => {
  const text = '<scxml>\n<state id="a"><transition event="go" target="b"/>\n<script/></state><state id="b"/></scxml>';
  await openFile(page, "door.scxml", Buffer.from(text));
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("Line 3: <script> can't be imported");
  await expectAccessible(page);
  await expect(column(page, "from").first()).toHaveText("Patrol");
  await field(page, "Text to import").fill(text.replace("<script/>", ""));
  await button(page, "Import").click();
  await button(page.getByRole("dialog", { name: "Import from SCXML" }), "Import").click();
  await expect(column(page, "to")).toHaveText(["b"]);
});

test("a file that is not UTF-8 gets a message that says how to save it", async ({ page }) => {
  await openFile(page, "old.csv", Buffer.from("from,to\nCafé,B", "latin1"));
  await expect(page.getByRole("dialog", { name: "old.csv could not be opened" })).toContainText("CSV UTF-8");
});

test("an exported spreadsheet, once edited, goes back into its scene", async ({ page }) => {
  await choose(page, "Export a spreadsheet (CSV)…");
  await expectAccessible(page);
  const [saved] = await Promise.all([page.waitForEvent("download"), button(page, "Download").click()]);
  expect(saved.suggestedFilename()).toBe("guard.csv");
  await page.keyboard.press("Escape");
  const edited = readFileSync(await saved.path(), "utf8").replace("<= notice", "<= 1");
  await openFile(page, "guard.csv", Buffer.from(edited));
  await expect(page.getByRole("radio", { name: "In place of “guard” in this scene" })).toBeChecked();
  await button(page, "Import").click();
  await expect(column(page, "when").first()).toHaveText("distance(target) <= 1");
  await expect(page.getByRole("button", { name: /^Strike/ })).toBeVisible();
});

test("a machine that needs this scene is offered it, and Undo takes the import back", async ({ page }) => {
  const { guard } = JSON.parse(readFileSync("www/examples/guard.json", "utf8")).machines;
  await choose(page, "Import from text…");
  await field(page, "Text to import").fill(JSON.stringify(guard).replace("<= notice", "<= 1"));
  await button(page, "Import").click();
  const inPlace = page.getByRole("radio", { name: "In place of “guard” in this scene" });
  await expect(inPlace).toBeChecked();
  await page.getByRole("radio", { name: "Into a new scene" }).check();
  await expect(page.getByRole("dialog")).toContainText(/There it has \d+ mistakes? to fix/);
  await inPlace.check();
  await button(page, "Import").click();
  await expect(column(page, "when").first()).toHaveText("distance(target) <= 1");
  await expect(page.locator(".mistakes")).toBeHidden();
  await button(page, "Undo").click();
  await expect(column(page, "when").first()).toHaveText("distance(target) <= notice");
});

test("text to import outlasts a click outside its dialog, and Escape", async ({ page }) => {
  await choose(page, "Import from text…");
  await field(page, "Text to import").fill(DIAGRAM);
  await page.mouse.click(3, 3);
  await expect(field(page, "Text to import")).toBeVisible();
  await page.keyboard.press("Escape");
  await choose(page, "Export SCXML…");
  await expect(page.getByRole("dialog")).toBeVisible();
  await page.mouse.click(3, 3);
  await expect(page.getByRole("dialog")).toBeHidden();
  await choose(page, "Import from text…");
  await expect(field(page, "Text to import")).toHaveValue(DIAGRAM);
});

test("the export dialog moves between formats, copies and names a C# file for its class", async ({ page }) => {
  await choose(page, "Export a Mermaid diagram…");
  await button(page, "Copy").click();
  await expect(button(page, "Copied")).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(/^stateDiagram-v2/);
  await page.getByRole("radio", { name: "C#" }).check();
  const [saved] = await Promise.all([page.waitForEvent("download"), button(page, "Download").click()]);
  expect(saved.suggestedFilename()).toBe("GuardMachine.cs");
});

test("rows copied from a spreadsheet are pasted into the table", async ({ page }) => {
  const rows = await column(page, "from").count();
  await column(page, "from").first().click();
  await paste(page, "Source\tTrigger\tTarget\nChase\tbored\tPatrol\nAttack\tbored\tPatrol\n");
  await expect(column(page, "from")).toHaveCount(rows + 2);
});
