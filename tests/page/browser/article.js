// A tutorial author's page, on another origin than the site, that holds embeds.
import { pathToFileURL } from "node:url";
import { expect, test as base } from "@playwright/test";
import { host } from "./host.js";
import { button, cell, field } from "./playground.js";

const RECORDER = `<script>
  window.heard = [];
  addEventListener("message", ({ data }) => heard.push(data));
</script>`;

class Article {
  constructor(page, site, blog) {
    Object.assign(this, { page, site, blog, embed: page.frameLocator("iframe").first() });
  }

  async publish(body) {
    const head = '<!doctype html><meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">';
    this.blog.pages.set("/post", `${head}${RECORDER}<body style="margin: 0">${body}`);
    await this.page.goto(`${this.blog.origin}/post`);
  }

  /** One sandboxed frame with a long article below it. */
  async show(address, { sandbox = "allow-scripts", height = 700 } = {}) {
    const src = `${this.site.url}embed.html${address}`;
    const style = `display: block; width: min(100%, 760px); height: ${height}px; border: 0`;
    await this.publish(
      `<iframe title="Scene" sandbox="${sandbox}" src="${src}" style="${style}"></iframe><p style="height: 4000px">`,
    );
    await expect.poll(() => this.heard("ready")).toHaveLength(1);
  }

  heard(kind) {
    return this.page.evaluate((kind) => window.heard.filter(({ stateyard }) => stateyard === kind), kind);
  }

  async states() {
    return (await this.heard("state")).map(({ state }) => state);
  }

  post(...commands) {
    return this.page.evaluate(
      (commands) => commands.forEach((command) => frames[0].postMessage(command, "*")),
      commands,
    );
  }
}

export const test = base.extend({
  article: async ({ page }, use) => {
    const headers = { "Access-Control-Allow-Origin": "*" };
    const [site, blog] = await Promise.all([host({ prefix: "/some/path/", headers }), host({ headers })]);
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    await use(new Article(page, site, blog));
    site.close();
    blog.close();
    expect(faults).toEqual([]);
  },
});

/** Types into a cell, in a page or in a frame. */
export async function edit(embed, name, text) {
  await cell(embed, name).dblclick();
  await field(embed, name).fill(text);
  await field(embed, name).press("Enter");
}

/** Opens Share or Embed, and returns the field with what there is to copy. */
export async function handout(page, dialog, label) {
  await button(page, dialog).click();
  const field = page.getByRole("dialog").getByRole("textbox", { name: label });
  await expect(field).not.toHaveValue("");
  return field;
}

/** Presses a button that downloads a file, and returns the file's address. */
export async function saveDownload(page, name, path) {
  const downloading = page.waitForEvent("download");
  await button(page, name).click();
  await (await downloading).saveAs(path);
  return pathToFileURL(path).href;
}

export const LAMP = {
  name: "lamp",
  vars: { power: 1 },
  params: { wait: { value: 2, min: 1, max: 5 } },
  transitions: [
    { from: "Off", on: "flip", when: "power > 0", to: "On" },
    { from: "On", after: "wait", to: "Off" },
  ],
};
