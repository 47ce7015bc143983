import { defineConfig } from "@playwright/test";
import { chromiumOptions } from "./scripts/browsers.mjs";

const port = Number(process.env.STATEYARD_PORT ?? 4179);
// With STATEYARD_DEV set, the tests see www/src as it is now, with no need to build the site.
const server = process.env.STATEYARD_DEV ? "dev" : "preview";

export default defineConfig({
  testDir: "tests/page/browser",
  testMatch: "**/*.spec.js",
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  timeout: 90_000,
  expect: { timeout: 20_000 },
  use: {
    baseURL: `http://127.0.0.1:${port}/`,
    viewport: { width: 1280, height: 800 },
    locale: "en-US",
    launchOptions: chromiumOptions(),
  },
  webServer: { command: `node node_modules/vite/bin/vite.js ${server} --port ${port} --strictPort`, port },
});
