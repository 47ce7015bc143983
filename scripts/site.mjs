// Writes www/dist: the playground, the embed in its three forms, the sample game and the docs.
import { readFileSync, writeFileSync } from "node:fs";
import { build } from "vite";
import { forSupportedBrowsers } from "./compat/vite.mjs";
import { buildDocs } from "./docs.mjs";
import { announce, inRoot } from "./shell.mjs";

export async function buildSite() {
  announce("Building the site");
  await build({ configFile: inRoot("vite.config.ts"), logLevel: "warn" });
  writeFileSync(inRoot("www/dist/embed.js"), (await bundleWhole("src/embed/element.ts")).script);
  const { script: browserCheck } = await bundleWhole("src/ui/browser-check.ts", { target: "es2015" });
  writeFileSync(inRoot("www/dist/browser-check.js"), browserCheck);
  writeFileSync(inRoot("www/dist/offline.html"), offlinePage(await bundleWhole("src/embed/main.tsx"), browserCheck));
  await build(
    forSupportedBrowsers({
      configFile: false,
      root: inRoot("www/sample"),
      base: "./",
      logLevel: "warn",
      build: {
        outDir: inRoot("www/dist/sample"),
        emptyOutDir: true,
        license: { fileName: "third-party-licenses.md" },
        // In kB. Phaser is one file of about 1,500.
        chunkSizeWarningLimit: 2500,
      },
    }),
  );
  buildDocs((await bundleWhole("docs.ts")).styles);
}

/**
 * One plain script with all that it loads inside it, wasm included, and its styles.
 * @param {string} entry
 * @param {import("vite").BuildOptions} [options]
 */
async function bundleWhole(entry, options = {}) {
  const built = await build(
    forSupportedBrowsers({
      configFile: false,
      root: inRoot("www"),
      logLevel: "warn",
      build: { lib: { entry, formats: ["iife"], name: "unused", fileName: "whole" }, write: false, ...options },
    }),
  );
  const files = [built].flat().flatMap((result) => ("output" in result ? result.output : []));
  return {
    script: files.map((file) => (file.type === "chunk" ? file.code : "")).join(""),
    styles: files.map((file) => (file.type === "asset" ? file.source : "")).join(""),
  };
}

/**
 * embed.html with nothing left to fetch. "Download as HTML" puts a scene into its `packed` element.
 * @param {{ script: string, styles: string }} bundle
 * @param {string} browserCheck
 */
function offlinePage({ script, styles }, browserCheck) {
  // These occur only in strings and patterns, and would end the element early or keep it from ending.
  const inlinable = script.replace(/<(?=\/?script)/gi, "\\x3c");
  const scripts = `<script id="packed" type="application/json"></script>
<script>${browserCheck}</script>
<script>${inlinable}</script>
`;
  return readFileSync(inRoot("www/embed.html"), "utf8")
    .replace(/<script.*<\/script>/, () => `<style>${styles}</style>`)
    .replace(/<\/body>/, () => `${scripts}</body>`);
}
