// The built site and the command line, timed from outside, as their users meet them.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { chromiumOptions } from "../../../scripts/browsers.mjs";
import { inRoot } from "../../../scripts/shell.mjs";
import { host } from "../../page/browser/host.js";
import { Cli } from "../../package/cli/cli.js";
import { median } from "../harness.mjs";

/** Lighthouse's "slow 4G". */
const SLOW_4G = { offline: false, latency: 150, downloadThroughput: 1_600_000 / 8, uploadThroughput: 750_000 / 8 };
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".wasm": "application/wasm",
  ".svg": "image/svg+xml",
};

/** Runs with a browser and a host that compresses and lets files be cached, as real ones do. */
async function withSite(use) {
  const zipped = new Map();
  const server = createServer((request, response) => {
    const name = new URL(request.url, "http://site").pathname;
    if (name === "/favicon.ico") return response.writeHead(404).end();
    if (!zipped.has(name)) zipped.set(name, gzipSync(readFileSync(inRoot("www/dist", name))));
    const type = TYPES[path.extname(name)];
    response.writeHead(200, { "Content-Type": type, "Content-Encoding": "gzip", "Cache-Control": "max-age=600" });
    response.end(zipped.get(name));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const browser = await chromium.launch(chromiumOptions());
  try {
    await use(browser, `http://127.0.0.1:${server.address().port}/`);
  } finally {
    await browser.close();
    server.close();
  }
}

async function timeToFirstFrame(browser, address) {
  const page = await browser.newPage();
  await (await page.context().newCDPSession(page)).send("Network.emulateNetworkConditions", SLOW_4G);
  await page.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    window.firstFrame = new Promise((resolve) => {
      HTMLCanvasElement.prototype.getContext = function (...args) {
        if (this.closest(".stage")) resolve(performance.now());
        return getContext.apply(this, args);
      };
    });
  });
  await page.goto(address);
  const time = await page.evaluate(() => window.firstFrame);
  await page.close();
  return time;
}

/** Scrolls from top to bottom, and returns the milliseconds between frames. */
async function scrollThrough() {
  scrollTo(0, 0);
  const gaps = [];
  let last = await new Promise(requestAnimationFrame);
  while (scrollY + innerHeight < document.documentElement.scrollHeight - 1) {
    scrollBy(0, 25);
    const now = await new Promise(requestAnimationFrame);
    gaps.push(now - last);
    last = now;
  }
  return gaps;
}

const ring = (rows) => ({
  vars: { n: 0 },
  transitions: Array.from({ length: rows }, (_, at) => {
    return { from: `S${at}`, on: `e${at % 50}`, when: `n >= ${at % 7}`, do: "n += 1", to: `S${(at + 1) % rows}` };
  }),
});

export default {
  "page load": (bench) =>
    withSite(async (browser, site) => {
      for (const page of ["index.html", "embed.html"]) {
        const times = [];
        for (let round = 0; round < 5; round++)
          times.push(await timeToFirstFrame(browser, `${site}${page}?example=guard`));
        bench.report(`${page}: first frame on slow 4G (1.6 Mbit/s, 150 ms), with an empty cache`, median(times), "ms");
      }
    }),

  "ten embeds": (bench) =>
    withSite(async (browser, site) => {
      const examples = [
        "guard",
        "cat",
        "beacon",
        "soldiers",
        "animals",
        "rusher",
        "turret",
        "guard",
        "soldiers",
        "animals",
      ];
      const article = examples.map(
        (id) => `<p style="height: 300px">${id}</p><stateyard-embed example="${id}"></stateyard-embed>`,
      );
      const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
      // On the embeds' own site, where they share the article's thread: the harder case.
      const blog = await host();
      blog.pages.set(
        "/",
        `<!doctype html><script src="${site}embed.js"></script><body style="max-width: 760px">${article.join("")}`,
      );
      await page.goto(blog.url).finally(blog.close);
      const devtools = await page.context().newCDPSession(page);
      await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
      const busyMs = async () => {
        const { metrics } = await devtools.send("Performance.getMetrics");
        return metrics.find(({ name }) => name === "TaskDuration").value * 1000;
      };
      for (const pass of ["while they load", "once loaded"]) {
        const before = await busyMs();
        const gaps = await page.evaluate(scrollThrough);
        const work = ((await busyMs()) - before) / gaps.length;
        bench.report(`scrolling past ten embeds ${pass}: the thread's CPU time per frame`, work, "ms", { atMost: 8 });
        const late = (100 * gaps.filter((gap) => gap > 25).length) / gaps.length;
        bench.report(`scrolling past ten embeds ${pass}: frames that came late`, late, "%", { atMost: 5 });
        bench.report(`scrolling past ten embeds ${pass}: longest frame`, Math.max(...gaps), "ms");
        for (const embed of await page.locator("stateyard-embed").all()) {
          await embed.frameLocator("iframe").getByRole("grid").waitFor({ state: "attached" });
        }
      }
    }),

  async commands(bench) {
    const cli = new Cli();
    const command =
      (...args) =>
      () => {
        const { status, stderr } = cli.run(args);
        if (status !== 0) throw new Error(stderr);
      };
    const node = () => execFileSync(process.execPath, ["-e", ""]);
    const time = (title, ours) =>
      bench.compare(title, { stateyard: ours, "starting Node": node }, { rounds: 3, unit: "run" });
    try {
      await time("--version", command("--version"));
      await time("serve, until it listens", () => cli.serve());
      for (const rows of [10, 1000, 10_000]) {
        const file = cli.write(`${rows}.json`, ring(rows));
        await time(`check, ${rows} rows`, command("check", file));
        await time(`convert to CSV, ${rows} rows`, command("convert", file, `${rows}.csv`));
        await time(`convert from CSV, ${rows} rows`, command("convert", `${rows}.csv`));
      }
      const example = (id) => inRoot(`www/examples/${id}.json`);
      await time("run guard for a minute", command("run", example("guard"), "--seconds", "60"));
      await time(
        "run guard for an hour, with a trace",
        command("run", example("guard"), "--seconds", "3600", "--trace"),
      );
      await time("run swarm for 10 seconds", command("run", example("swarm")));
    } finally {
      cli.remove();
    }
  },
};
