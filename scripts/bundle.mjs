// Turns crate/js and the inspector into the JavaScript and declarations in pkg/.
import { chmodSync, readdirSync, rmSync } from "node:fs";
import { builtinModules } from "node:module";
import { build } from "vite";
import { forSupportedBrowsers } from "./compat/vite.mjs";
import { announce, inRoot, root, runPackage } from "./shell.mjs";

/** Each file in pkg/, less its extension, and its source. */
const MODULES = {
  index: "crate/js/full/core.ts",
  slim: "crate/js/slim.ts",
  world: "crate/js/full/world.ts",
  "world-slim": "crate/js/world/slim.ts",
  tools: "crate/js/full/tools.ts",
  "tools-slim": "crate/js/tools/slim.ts",
  inspect: "www/src/inspector/index.ts",
  embed: "crate/js/embed.ts",
  cli: "crate/js/cli/main.ts",
};

export async function bundlePackage() {
  announce("Bundling the package");
  for (const name of readdirSync(inRoot("pkg"))) {
    if (name !== "wasm") rmSync(inRoot("pkg", name), { recursive: true });
  }
  const entry = Object.fromEntries(Object.entries(MODULES).map(([name, file]) => [name, inRoot(file)]));
  // One build, so that the entries share their classes: an error from any of them is the same StateyardError.
  await bundle(
    { entry, formats: ["es"], fileName: "[name]", cssFileName: "unused" },
    { chunkFileNames: "chunks/[name].js" },
  );
  await bundle({
    entry: inRoot(MODULES.index),
    formats: ["iife"],
    name: "stateyard",
    fileName: () => "stateyard.min.js",
  });

  // The inspector carries its styles in its script, for its shadow root.
  rmSync(inRoot("pkg/unused.css"), { force: true });
  chmodSync(inRoot("pkg/cli.js"), 0o755);

  announce("Writing type declarations");
  runPackage("typescript/bin/tsc", ["--project", "tsconfig.declarations.json"]);
}

/**
 * @param {import("vite").LibraryOptions} lib
 * @param {import("vite").Rolldown.OutputOptions} [output]
 */
function bundle(lib, output = {}) {
  return build(
    forSupportedBrowsers({
      configFile: false,
      root,
      logLevel: "warn",
      // The inspector's page components import the package by name.
      resolve: { tsconfigPaths: true },
      build: {
        lib,
        outDir: "pkg",
        emptyOutDir: false,
        minify: lib.formats?.includes("iife"),
        license: lib.formats?.includes("es") && { fileName: "third-party-licenses.md" },
        reportCompressedSize: false,
        rolldownOptions: { external: [/^node:/, ...builtinModules], output },
      },
    }),
  );
}
