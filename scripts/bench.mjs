import { installChromium } from "./browsers.mjs";
import { run } from "./shell.mjs";

run(process.execPath, ["scripts/build.mjs"]);
await installChromium();
run(process.execPath, ["tests/bench/run.mjs", ...process.argv.slice(2)]);
