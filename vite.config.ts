import { defineConfig, type Plugin } from "vite";
import { inRoot } from "./scripts/shell.mjs";

/** Starts the largest download with the page, and not only once a script has come and asked for it. */
const preloadWasm: Plugin = {
  name: "preload-wasm",
  apply: "build",
  transformIndexHtml(_html, { bundle = {}, path }) {
    const href = Object.keys(bundle).find((file) => /\/world-[\w-]+\.wasm$/.test(file));
    if (!href || path.startsWith("/sample/")) return;
    return [{ tag: "link", attrs: { rel: "preload", as: "fetch", crossorigin: true, href }, injectTo: "head" }];
  },
};

export default defineConfig({
  root: inRoot("www"),
  // Relative addresses, so that the site works from any sub-path.
  base: "./",
  appType: "mpa",
  plugins: [preloadWasm],
  server: { host: "127.0.0.1" },
  preview: { host: "127.0.0.1" },
  build: {
    target: "es2022",
    modulePreload: { polyfill: false },
    license: { fileName: "third-party-licenses.md" },
    reportCompressedSize: false,
    // The sample game has its wasm inline. The embed's weight is held to its limit by a test.
    chunkSizeWarningLimit: Infinity,
    rolldownOptions: { input: ["index.html", "embed.html", "sample/index.html"].map((page) => inRoot("www", page)) },
  },
});
