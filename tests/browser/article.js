// A tutorial author's page, on another origin than the site, that holds embeds.
import { expect, test as base } from "@playwright/test";
import { host } from "./host.js";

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

export const LAMP = {
  name: "lamp",
  vars: { power: 1 },
  params: { wait: { value: 2, min: 1, max: 5 } },
  transitions: [
    { from: "Off", on: "flip", when: "power > 0", to: "On" },
    { from: "On", after: "wait", to: "Off" },
  ],
};
