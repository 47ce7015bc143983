// Runs a portable suite's cases in Chromium, bundled as a game would be.
import { fileURLToPath } from "node:url";
import { chromium } from "@playwright/test";
import { build } from "vite";
import { chromiumOptions } from "../../scripts/browsers.mjs";

async function bundle(url, name) {
  const [{ output }] = await build({
    configFile: false,
    logLevel: "error",
    define: { "process.env.NODE_ENV": '"production"' },
    build: { write: false, minify: false, lib: { entry: fileURLToPath(url), formats: ["iife"], name } },
  });
  return output[0].code;
}

export async function openChromium() {
  const browser = await chromium.launch(chromiumOptions());
  const harness = await bundle(new URL("harness.mjs", import.meta.url), "harness");
  const suites = new Map();
  return {
    async run(url, name) {
      if (!suites.has(url)) suites.set(url, await bundle(url, "suite"));
      const page = await browser.newPage();
      // These headers give `performance.now` its finest grain.
      const headers = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };
      await page.route("**/*", (route) => route.fulfill({ contentType: "text/html", body: "", headers }));
      try {
        await page.goto("http://localhost/");
        for (const content of [harness, suites.get(url)]) await page.addScriptTag({ content });
        return await page.evaluate(async (name) => {
          const bench = new globalThis.harness.Bench();
          await globalThis.suite.default[name](bench);
          return bench.results;
        }, name);
      } finally {
        await page.close();
      }
    },
    close: () => browser.close(),
  };
}
