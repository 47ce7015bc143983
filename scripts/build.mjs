// Usage: node scripts/build.mjs [--dev] [--no-site] [--no-wasm] [core|world|tools…]
//
// Writes pkg/ and www/dist/. `--dev` compiles incrementally and skips wasm-opt. Naming entries compiles only their wasm.
import { parseArgs } from "node:util";
import { installNodePackages } from "./setup.mjs";
import { fail } from "./shell.mjs";
import { buildWasm, ENTRIES } from "./wasm.mjs";

const { values: flags, positionals: named } = parseArgs({
  allowPositionals: true,
  options: { dev: { type: "boolean" }, "no-site": { type: "boolean" }, "no-wasm": { type: "boolean" } },
});
const unknown = named.find((entry) => !ENTRIES.includes(entry));
if (unknown) fail(`There is no entry named "${unknown}". Choose from ${ENTRIES.join(", ")}.`);

installNodePackages();

for (const entry of ENTRIES) {
  const isWanted = named.length === 0 || named.includes(entry);
  if (isWanted && !flags["no-wasm"]) buildWasm(entry, flags.dev ?? false);
}

// Imported late, because they need node_modules.
const { bundlePackage } = await import("./bundle.mjs");
await bundlePackage();

if (!flags["no-site"] && (await import("node:fs")).existsSync("www/index.html")) {
  const { buildSite } = await import("./site.mjs");
  await buildSite();
}
