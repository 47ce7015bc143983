// Fails if the built wasm is over its limit. tests/page/browser/embed.spec.js holds the embed to its own.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { fail, inRoot } from "./shell.mjs";
import { ENTRIES } from "./wasm.mjs";

/** The target is 140. This keeps the miss, which docs/speed.md states, from growing. */
const CORE_LIMIT_KB = 154;

/** @param {string} entry */
const gzippedKb = (entry) => gzipSync(readFileSync(inRoot(`pkg/wasm/${entry}.wasm`))).length / 1000;

for (const entry of ENTRIES) console.log(`${entry}.wasm: ${gzippedKb(entry).toFixed(1)} KB gzipped`);
if (gzippedKb("core") > CORE_LIMIT_KB) fail(`core.wasm is over its limit of ${CORE_LIMIT_KB} KB.`);
