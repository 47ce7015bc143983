import { existsSync } from "node:fs";
import { defineConfig } from "vite";
import { inRoot } from "./scripts/shell.mjs";

export default defineConfig({
  root: inRoot("www"),
  // Relative addresses, so that the site works from any sub-path.
  base: "./",
  appType: "mpa",
  server: { host: "127.0.0.1" },
  preview: { host: "127.0.0.1" },
  worker: { format: "es" },
  build: {
    target: "es2022",
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
    rolldownOptions: { input: ["index.html", "embed.html"].map((page) => inRoot("www", page)).filter(existsSync) },
  },
});
