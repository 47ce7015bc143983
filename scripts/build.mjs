// Usage: node scripts/build.mjs [--dev] [--no-site] [--no-wasm] [core|world|tools…]
//
// Writes pkg/ and www/dist/. `--dev` compiles incrementally and skips wasm-opt. Naming entries compiles only their wasm.
import { existsSync } from "node:fs";
import { parseArgs } from "node:util";
import { installNodePackages } from "./setup.mjs";
import { fail, inRoot } from "./shell.mjs";
import { buildWasm, ENTRIES } from "./wasm.mjs";

const { values: flags, positionals: named } = parseArgs({
  allowPositionals: true,
  options: { dev: { type: "boolean" }, "no-site": { type: "boolean" }, "no-wasm": { type: "boolean" } },
});
const unknown = named.find((entry) => !ENTRIES.includes(entry));
if (unknown) fail(`There is no entry named "${unknown}". Choose from ${ENTRIES.join(", ")}.`);

installNodePackages();

for (const entry of ENTRIES) {
  const isWanted = !flags["no-wasm"] && (named.length === 0 || named.includes(entry));
  // The package can't be bundled without all three.
  if (isWanted || !existsSync(inRoot(`pkg/wasm/${entry}.wasm`))) buildWasm(entry, flags.dev ?? false);
}

// Imported late, because they need node_modules.
const { bundlePackage } = await import("./bundle.mjs");
await bundlePackage();

if (!flags["no-site"]) {
  const { buildSite } = await import("./site.mjs");
  await buildSite();
}
