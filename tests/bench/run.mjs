// npm run bench -- [--node | --chromium] [--json file] [suite[/part of a case's name]…]
import { fork } from "node:child_process";
import { readdirSync, writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { openChromium } from "./chromium.mjs";
import { print } from "./print.mjs";

const options = { node: { type: "boolean" }, chromium: { type: "boolean" }, json: { type: "string" } };
const { values: flags, positionals } = parseArgs({ options, allowPositionals: true });
const filters = positionals.map((filter) => filter.split("/"));

function inNode(url, name) {
  return new Promise((resolve, reject) => {
    const child = fork(fileURLToPath(new URL("case.mjs", import.meta.url)), [url, name], { execArgv: ["--expose-gc"] });
    child.on("message", resolve).on("exit", (code) => reject(new Error(`it ended with code ${code}`)));
  });
}

const all = [];
let chromium;
console.log(`${cpus()[0].model}, ${cpus().length} cores, Node ${process.versions.node}`);
for (const file of readdirSync(new URL("suites", import.meta.url)).filter((it) => it.endsWith(".mjs"))) {
  const suite = file.slice(0, -4);
  if (filters.length > 0 && !filters.some(([wanted]) => wanted === suite)) continue;
  const url = new URL(`suites/${file}`, import.meta.url).href;
  const { default: cases, portable } = await import(url);
  for (const name of Object.keys(cases)) {
    if (filters.length > 0 && !filters.some(([wanted, part = ""]) => wanted === suite && name.includes(part))) continue;
    const hosts = [!flags.chromium && "Node", portable && !flags.node && "Chromium"].filter(Boolean);
    for (const host of hosts) {
      console.log(`\n${suite}/${name}${portable ? `, in ${host}` : ""}`);
      try {
        const run = host === "Node" ? inNode : (chromium ??= await openChromium()).run;
        const results = await run(url, name);
        results.forEach(print);
        all.push(...results.map((result) => ({ suite, name, host, ...result })));
      } catch (error) {
        console.error(`  FAILED: ${error.message}`);
        process.exitCode = 1;
      }
    }
  }
}
await chromium?.close();
if (flags.json) writeFileSync(flags.json, JSON.stringify(all, null, 1));
