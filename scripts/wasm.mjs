import { createHash } from "node:crypto";
import { copyFileSync, existsSync, mkdirSync, readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { installWasmTools, WASM_TARGET } from "./setup.mjs";
import { announce, inRoot, output, root, run } from "./shell.mjs";

/** Each but `core` is also the name of a cargo feature. */
export const ENTRIES = ["core", "world", "tools"];

/**
 * Writes pkg/wasm/<entry>.wasm, with its glue and declarations, unless they were made from the same inputs.
 * @param {string} entry
 * @param {boolean} dev
 */
export function buildWasm(entry, dev) {
  /** @param {string} extension */
  const built = (extension) => inRoot("pkg/wasm", entry + extension);
  const stamp = `${dev ? "dev" : "release"} ${hashInputs()}`;
  if (existsSync(built(".stamp")) && readFileSync(built(".stamp"), "utf8") === stamp) return;

  const PATH = installWasmTools();
  const staging = inRoot("target/wasm-pack", entry);
  announce(`Compiling ${entry}.wasm`);
  run(
    "wasm-pack",
    [
      ...["--log-level", "warn", "build", "crate/wasm", dev ? "--dev" : "--release", "--target", "web"],
      ...["--mode", "no-install", "--no-pack", "--no-opt", "--out-dir", staging, "--out-name", entry],
      ...["--", "--config", hideMachinePaths(), ...(entry === "core" ? [] : ["--features", entry])],
    ],
    // Either variable would replace the flags in .cargo/config.toml, and with them SIMD.
    { PATH, RUSTFLAGS: undefined, CARGO_ENCODED_RUSTFLAGS: undefined },
  );

  mkdirSync(inRoot("pkg/wasm"), { recursive: true });
  const compiled = path.join(staging, `${entry}_bg.wasm`);
  if (dev) {
    copyFileSync(compiled, built(".wasm"));
  } else {
    announce(`Optimising ${entry}.wasm`);
    run(process.execPath, [inRoot("scripts/optimise.mjs"), compiled, built(".wasm")]);
  }
  copyFileSync(path.join(staging, `${entry}.d.ts`), built(".d.ts"));
  copyFileSync(path.join(staging, `${entry}.js`), built(".js"));
  writeFileSync(built(".stamp"), stamp);
}

/** Panic messages hold the paths of source files, and so the name of whoever built them. */
function hideMachinePaths() {
  const cargoHome = process.env.CARGO_HOME || path.join(homedir(), ".cargo");
  const prefixes = [`${path.resolve(root)}=.`, `${cargoHome}=cargo`, `${output("rustc", ["--print", "sysroot"])}=rust`];
  return `target.${WASM_TARGET}.rustflags=${JSON.stringify(prefixes.map((prefix) => `--remap-path-prefix=${prefix}`))}`;
}

function hashInputs() {
  const sources = ["crate/src", "crate/wasm/src"].flatMap((folder) =>
    readdirSync(inRoot(folder), { recursive: true }).map((file) => `${folder}/${file}`),
  );
  const settings = [
    "Cargo.toml",
    "Cargo.lock",
    "crate/Cargo.toml",
    "crate/wasm/Cargo.toml",
    ".cargo/config.toml",
    "scripts/wasm.mjs",
    "scripts/optimise.mjs",
  ];
  const hash = createHash("sha256");
  for (const file of [...settings, ...sources.sort()]) {
    if (statSync(inRoot(file)).isFile()) hash.update(file).update(readFileSync(inRoot(file)));
  }
  return hash.digest("hex");
}
