import { expect, test } from "@playwright/test";
import { readFileSync } from "node:fs";
import { button, column, linkTo } from "./playground.js";
import {
  chooseFromMenu,
  downloaded,
  enter,
  expectAccessible,
  expectSaved,
  setting,
  openFile,
  openTab,
} from "./workbench.js";

const heading = (page) => page.getByRole("heading", { level: 1 });
const listed = (page) => page.locator(".my-scenes strong");
const stored = (page) =>
  page.evaluate(() =>
    Object.values(localStorage)
      .map((text) => JSON.parse(text).scene.title)
      .sort(),
  );

async function retitle(page, title) {
  await openTab(page, "Scene", "Title and lesson");
  await enter(setting(page, "Title"), title);
}

async function startDraft(page, title) {
  await page.goto("./?example=guard");
  await retitle(page, title);
  await expectSaved(page, (scene) => scene.title).toBe(title);
  // A draft has a second version until what was typed has been saved as an edit.
  await page.waitForFunction(() => !JSON.parse(localStorage[`stateyard.draft.${history.state.draft}`]).good);
}

test("an edit comes back on reload and on a new visit, and the original is a click away", async ({ page, context }) => {
  await page.goto("./?example=guard");
  await retitle(page, "Mine");
  await page.reload();
  await expect(heading(page)).toContainText("Mine");
  for (const [address, title] of [
    ["./", "Mine"],
    ["./?example=guard", "Mine"],
    ["./?example=cat", "Cat"],
  ]) {
    const visit = await context.newPage();
    await visit.goto(address);
    await expect(heading(visit)).toContainText(title, { ignoreCase: true });
    await visit.close();
  }

  await chooseFromMenu(page, "File", "Back to the original example");
  await expect(heading(page)).toContainText("Guard");
  await page.reload();
  await expect(heading(page)).toContainText("Guard");
  await retitle(page, "Second");
  await expect.poll(() => stored(page)).toEqual(["Mine", "Second"]);
});

test("the word that a draft is back covers nothing in the editor", async ({ page }) => {
  await startDraft(page, "Mine");
  await page.reload();
  const [toast, editor] = await Promise.all(
    [".toasts > *", ".workbench"].map((selector) => page.locator(selector).boundingBox()),
  );
  expect(toast.x + toast.width).toBeLessThan(editor.x);
});

test("what is still being typed in a field survives a reload", async ({ page }) => {
  await page.goto("./?example=guard");
  await openTab(page, "Scene", "Title and lesson");
  await setting(page, "Title").fill("Half a thou");
  await page.reload();
  await expect(heading(page)).toContainText("Half a thou");
});

test("a broken scene comes back broken, with its last good version running", async ({ page }) => {
  await startDraft(page, "Mine");
  await openTab(page, "Scene", "Variables");
  await enter(setting(page, "Value of speed"), "lots");
  await page.reload();
  await openTab(page, "Scene", "Variables");
  await expect(setting(page, "Value of speed")).toHaveValue("lots");
  await expect(setting(page, "Value of speed")).toHaveAttribute("aria-invalid", "true");
  await expect(page.locator(".diagram-state.active")).toHaveCount(1);
});

test("looking at an example saves nothing, and undoing every edit leaves no draft", async ({ page }) => {
  await startDraft(page, "Mine");
  await button(page, "Undo").click();
  await expect.poll(() => stored(page)).toEqual([]);
  await button(page, "Redo").click();
  await expect.poll(() => stored(page)).toEqual(["Mine"]);
});

test("New, an example and a link each leave the draft alone, even straight after an edit", async ({ page }) => {
  await startDraft(page, "First");
  await retitle(page, "Mine");
  await button(page, "New").click();
  await retitle(page, "Fresh");
  await button(page, "Examples").click();
  await page.getByRole("link", { name: /^Guard/ }).click();
  await expect(heading(page)).toContainText("Guard");
  await page.goto(linkTo({ name: "Sent", states: ["Here"] }));
  await expect(heading(page)).toContainText("Sent");
  await retitle(page, "Linked");
  await expect.poll(() => stored(page)).toEqual(["Fresh", "Linked", "Mine"]);
});

test("two tabs on one draft keep both sets of edits", async ({ page, context }) => {
  await startDraft(page, "Shared");
  const other = await context.newPage();
  await other.goto("./");
  await retitle(other, "From the second");
  await expect.poll(() => stored(page)).toEqual(["From the second"]);
  await expect(page.locator(".save-state")).toHaveText("Not saved");
  await retitle(page, "From the first");
  await expect(page.getByText("Another tab changed this scene")).toBeVisible();
  await expect.poll(() => stored(page)).toEqual(["From the first", "From the second"]);
  for (const [tab, title] of [
    [page, "From the first"],
    [other, "From the second"],
  ]) {
    await tab.reload();
    await expect(heading(tab)).toContainText(title);
  }
});

test("a tab whose draft was changed or deleted elsewhere says so, and can take either version", async ({
  page,
  context,
}) => {
  await startDraft(page, "Shared");
  const other = await context.newPage();
  await other.goto("./");
  await retitle(other, "Newer");
  await expect(page.locator(".save-notice")).toContainText("Another tab has changed this scene");
  await button(page, "Open that version").click();
  await expect(heading(page)).toContainText("Newer");
  await expect(page.locator(".save-state")).toHaveText("Saved");

  await chooseFromMenu(other, "File", "My scenes");
  await button(other, "Delete Newer").click();
  await expect(page.locator(".save-notice")).toContainText("has been deleted");
  await expect(page.locator(".save-state")).toHaveText("Not saved");
  await button(page, "Keep this one").click();
  await expect(page.locator(".save-notice")).toBeHidden();
  expect(await stored(page)).toEqual(["Newer"]);
});

test("an import into a draft that another tab has changed leaves that tab's work alone", async ({ page, context }) => {
  await startDraft(page, "Shared");
  const other = await context.newPage();
  await other.goto("./");
  await expect(heading(other)).toContainText("Shared");
  await retitle(page, "Retitled");
  await expect.poll(() => stored(page)).toEqual(["Retitled"]);
  await chooseFromMenu(other, "File", "Export a Mermaid diagram…");
  const diagram = await other.getByRole("textbox", { name: "Exported text" }).inputValue();
  await other.keyboard.press("Escape");
  await openFile(other, diagram.replace("<= notice", "<= 1"), "guard.mmd");
  await button(other, "Import").click();
  await expect.poll(() => stored(page)).toEqual(["Retitled", "Shared"]);
});

test("broken JSON is kept when the original example is opened", async ({ page }) => {
  await page.goto("./?example=turret");
  await openTab(page, "JSON");
  await page.getByRole("textbox", { name: "The scene as JSON" }).press("x");
  await expect.poll(() => stored(page)).toHaveLength(1);
  await chooseFromMenu(page, "File", "Back to the original example");
  await expect(page.locator(".json-view .callout")).toBeHidden();
  await page.reload();
  await chooseFromMenu(page, "File", "My scenes");
  await expect(page.getByRole("dialog")).toContainText("Has JSON text that is not applied");
  await listed(page).click();
  await openTab(page, "JSON");
  await expect(button(page, "Discard this text")).toBeVisible();
});

test("a scene's own file, opened and edited, and a duplicate are drafts of their own", async ({ page }) => {
  await startDraft(page, "Mine");
  const { bytes } = await downloaded(page, () => page.keyboard.press("Control+s"));
  await button(page, "New").click();
  await openFile(page, bytes.toString());
  await expect(heading(page)).toContainText("Mine");
  await retitle(page, "From the file");
  await page.reload();
  await chooseFromMenu(page, "File", "My scenes");
  await button(page, "Duplicate Mine").click();
  await listed(page).getByText("Mine (copy)").click();
  await retitle(page, "From the copy");
  await expect.poll(() => stored(page)).toEqual(["From the copy", "From the file", "Mine"]);
});

test("all scenes go into one file, which adds those that are missing", async ({ page }) => {
  await startDraft(page, "First");
  await button(page, "New").click();
  await retitle(page, "Second");
  await chooseFromMenu(page, "File", "My scenes");
  const { name, bytes } = await downloaded(page, () => button(page, "Save all as one file").click());
  expect(name).toBe("stateyard-scenes.json");
  await button(page, "Delete First").click();
  await page.keyboard.press("Escape");
  await openFile(page, bytes.toString());
  await expect(page.getByRole("dialog")).toContainText("Added 1 scene.");
  await expect(listed(page)).toHaveText(["Second", "First"]);

  await page.keyboard.press("Escape");
  await openFile(page, { ...JSON.parse(bytes), format: 2 });
  await expect(page.getByRole("alert")).toContainText("saved in format 2");
  await openFile(page, readFileSync("tests/stored/all-scenes-format-1.json", "utf8"));
  await listed(page).getByText("Beacon").click();
  await openTab(page, "Table");
  await expect(column(page, "do").last()).toContainText("lit = not (");
});

test("the browser is asked to keep storage once there is a draft, and not before", async ({ page }) => {
  await page.addInitScript(() => (navigator.storage.persist = async () => (window.asked = (window.asked ?? 0) + 1)));
  await page.goto("./?example=guard");
  await expect(heading(page)).toContainText("Guard");
  expect(await page.evaluate(() => window.asked)).toBeUndefined();
  for (const title of ["One", "Two"]) {
    await retitle(page, title);
    await expectSaved(page, (scene) => scene.title).toBe(title);
  }
  expect(await page.evaluate(() => window.asked)).toBe(1);
});

test("Back and Forward move between a draft and the links that were opened after it", async ({ page }) => {
  await startDraft(page, "Mine");
  const follow = (name) => page.evaluate((hash) => (location.hash = hash), linkTo({ name, states: ["A"] }).slice(2));
  await follow("Sent");
  await expect(heading(page)).toContainText("Sent");
  await retitle(page, "Edited link");
  await expectSaved(page, (scene) => scene.title).toBe("Edited link");
  await follow("Another");
  await expect(heading(page)).toContainText("Another");
  for (const [move, title] of [
    ["goBack", "Edited link"],
    ["goBack", "Mine"],
    ["goForward", "Edited link"],
    ["goForward", "Another"],
  ]) {
    await page[move]();
    await expect(heading(page)).toContainText(title);
  }
  expect(await stored(page)).toEqual(["Edited link", "Mine"]);
});

test("Forward finds an edit that was left by Back at once", async ({ page }) => {
  await page.goto("./?example=guard");
  await expect(heading(page)).toContainText("Guard");
  await page.evaluate((hash) => (location.hash = hash), linkTo({ name: "Sent", states: ["A"] }).slice(2));
  await expect(heading(page)).toContainText("Sent");
  await retitle(page, "Edited link");
  expect(await page.evaluate(() => history.state.draft)).toEqual(expect.any(String));
  await page.goBack();
  await expect(heading(page)).toContainText("Guard");
  await page.goForward();
  await expect(heading(page)).toContainText("Edited link");
});

test("a double click on a trash button deletes one thing", async ({ page }) => {
  await page.goto("./?example=beacon");
  await retitle(page, "Mine");
  await openTab(page, "Scene", "Controls");
  const trash = page.locator(".scene-panel").getByRole("button", { name: /^Delete/ });
  await trash.first().dblclick();
  await expect(trash).toHaveCount(3);
  await trash.first().click();
  await expect(trash).toHaveCount(2);
  await chooseFromMenu(page, "File", "My scenes");
  await button(page, "Delete Mine").dblclick();
  await expect(button(page, "Put Mine back")).toBeVisible();
});

test("where nothing can be downloaded, the scene is copied, and pasted to open it", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await startDraft(page, "Mine");
  await chooseFromMenu(page, "File", "Copy as text…");
  await button(page, "Copy").click();
  await expect(button(page, "Copied")).toBeVisible();
  await page.keyboard.press("Escape");
  await button(page, "New").click();
  await page.keyboard.press("ControlOrMeta+v");
  await expect(heading(page)).toContainText("Mine");
});

test("My scenes opens, deletes and puts back", async ({ page }) => {
  await startDraft(page, "Older");
  await button(page, "New").click();
  await retitle(page, "Newer");
  await chooseFromMenu(page, "File", "My scenes");
  await expect(listed(page)).toHaveText(["Newer", "Older"]);
  await expectAccessible(page, ".my-scenes");
  await button(page, "Delete Older").click();
  expect(await stored(page)).toEqual(["Newer"]);
  await button(page, "Put Older back").click();
  await listed(page).getByText("Older").click();
  await expect(heading(page)).toContainText("Older");
  expect(await stored(page)).toEqual(["Newer", "Older"]);
});

test("a newer or damaged draft is named as such and left as it is", async ({ page }) => {
  await startDraft(page, "Mine");
  const future = await page.evaluate(() => {
    const key = `stateyard.draft.${history.state.draft}`;
    localStorage.setItem(key, JSON.stringify({ ...JSON.parse(localStorage.getItem(key)), format: 2 }));
    localStorage.setItem("stateyard.draft.torn", '{"format": 1, "sce');
    return [key, localStorage.getItem(key)];
  });
  await page.reload();
  await expect(page.getByText("This draft is in format 2")).toBeVisible();
  await retitle(page, "After");
  await expectSaved(page, (scene) => scene.title).toBe("After");
  await chooseFromMenu(page, "File", "My scenes");
  await expect(page.getByRole("dialog")).toContainText("This draft is damaged");
  expect(await page.evaluate((key) => localStorage.getItem(key), future[0])).toBe(future[1]);
});

test("a saved file opens again, by the picker or dropped on the page", async ({ page }) => {
  await startDraft(page, "我的 scene");
  const { name, bytes } = await downloaded(page, () => page.keyboard.press("Control+s"));
  expect(name).toBe("我的-scene.json");
  await openFile(page, `\ufeff${bytes.toString().replace("我的", "Picked").replaceAll("\n", "\r\n")}`);
  await expect(heading(page)).toContainText("Picked");

  const dataTransfer = await page.evaluateHandle(
    (text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "scene.json"));
      return transfer;
    },
    bytes.toString().replace("我的", "Dropped"),
  );
  await page.dispatchEvent("main", "dragenter", { dataTransfer });
  await expect(page.getByText("Drop a file to open it")).toBeVisible();
  await page.dispatchEvent("main", "drop", { dataTransfer });
  await expect(heading(page)).toContainText("Dropped");
  await expect(page.getByText("Drop a file to open it")).toBeHidden();
  await expect.poll(() => stored(page)).toEqual(["Dropped scene", "Picked scene", "我的 scene"]);
});

test("full storage is reported, and deleting a draft makes room", async ({ page }) => {
  await startDraft(page, "Old");
  await page.evaluate(() => {
    const key = `stateyard.draft.${history.state.draft}`;
    for (let size = 2 ** 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem(key, localStorage.getItem(key) + " ".repeat(size));
      } catch {
        // Too much: try half.
      }
    }
  });
  await button(page, "New").click();
  await retitle(page, "Next");
  await expect(page.getByText("storage is full")).toBeVisible();
  await expect(page.locator(".save-state")).toHaveText("Not saved");
  await chooseFromMenu(page, "File", "My scenes");
  await button(page, "Delete Old").click();
  await expect(page.locator(".save-state")).toHaveText("Saved");
  expect(await stored(page)).toEqual(["Next"]);
});

test("with storage blocked, drafts last for the tab, and leaving asks first", async ({ page }) => {
  await page.addInitScript(() =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Access is denied", "SecurityError");
      },
    }),
  );
  await page.goto("./?example=guard");
  await retitle(page, "Fleeting");
  await expect(page.getByText("This browser blocks storage")).toBeVisible();
  await button(page, "New").click();
  await chooseFromMenu(page, "File", "My scenes");
  await listed(page).getByText("Fleeting").click();
  await expect(heading(page)).toContainText("Fleeting");
  const [dialog] = await Promise.all([page.waitForEvent("dialog"), page.close({ runBeforeUnload: true })]);
  expect(dialog.type()).toBe("beforeunload");
  await dialog.accept();
});
