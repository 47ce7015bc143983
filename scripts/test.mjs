import { findBrowser, installChromium } from "./browsers.mjs";
import { announce, run, runPackage } from "./shell.mjs";

run(process.execPath, ["scripts/build.mjs"]);
await installChromium();

announce("Running the Rust tests");
run("cargo", ["test", "--all-features", "--locked"]);

announce("Running the package tests");
runPackage("vitest/vitest.mjs", ["run"]);

announce("Running the browser tests");
runPackage("@playwright/test/cli.js", ["test"]);

for (const { programs, advice } of [findBrowser("Firefox"), findBrowser("WebKit")]) {
  if (!programs) announce(`Skipped: ${advice}`);
}
