// Installs what a fresh clone lacks. This runs before node_modules exists, so it imports only Node's own modules.
import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { announce, fail, findProgram, inRoot, output, run } from "./shell.mjs";

export const WASM_TARGET = "wasm32-unknown-unknown";
const WASM_PACK_VERSION = "0.14.0";

/** Outside the checkout, so that every clone shares the slow installs. */
const toolCache = process.env.STATEYARD_TOOL_CACHE || path.join(homedir(), ".cache", "stateyard");

export function installNodePackages() {
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  if (major < 20 || (major === 20 && minor < 19)) fail(`Building needs Node 20.19 or later, not ${process.version}.`);

  const installed = lockedPackages("node_modules/.package-lock.json");
  const isCurrent = Object.entries(lockedPackages("package-lock.json")).every(
    ([folder, { version, optional }]) => folder === "" || optional || installed[folder]?.version === version,
  );
  if (isCurrent) return;

  announce("Installing npm packages");
  const args = ["ci", "--ignore-scripts", "--include=dev", "--no-audit", "--no-fund"];
  if (process.platform === "win32") run("cmd", ["/c", "npm", ...args]);
  else run("npm", args);
}

/**
 * @param {string} lockFile
 * @returns {Record<string, { version: string, optional?: boolean }>}
 */
function lockedPackages(lockFile) {
  return existsSync(inRoot(lockFile)) ? JSON.parse(readFileSync(inRoot(lockFile), "utf8")).packages : {};
}

export function installWasmTarget() {
  const libraries = output("rustc", ["--print", "target-libdir", "--target", WASM_TARGET]);
  if (!libraries) fail("Building needs Rust. Install it from https://rustup.rs and try again.");
  if (existsSync(libraries)) return;
  announce("Adding Rust's WebAssembly target");
  run("rustup", ["target", "add", WASM_TARGET]);
}

/** Installs wasm-pack and wasm-bindgen, and returns a PATH that has them. */
export function installWasmTools() {
  installWasmTarget();
  // The command line tool must be the very version of the library.
  const [, bindgenVersion] = /"wasm-bindgen"\s+version = "(.+)"/.exec(readFileSync(inRoot("Cargo.lock"), "utf8")) ?? [];
  if (!bindgenVersion) fail("Cargo.lock names no version of wasm-bindgen.");
  const folders = [
    installCargoTool("wasm-pack", "wasm-pack", WASM_PACK_VERSION),
    installCargoTool("wasm-bindgen", "wasm-bindgen-cli", bindgenVersion),
  ];
  return [...folders, process.env.PATH].join(path.delimiter);
}

/**
 * @param {string} program
 * @param {string} crate
 * @param {string} version
 * @returns {string} The folder that holds the program.
 */
function installCargoTool(program, crate, version) {
  const home = path.join(toolCache, `${program}-${version}`);
  const cached = path.join(home, "bin", program);
  const usable = [cached, findProgram(program)].find(
    (file) => file && output(file, ["--version"]).split(" ")[1] === version,
  );
  if (usable) return path.dirname(usable);

  announce(`Compiling ${program} ${version} into ${home}. This takes a few minutes, and only the first time.`);
  run("cargo", ["install", crate, "--version", version, "--locked", "--force", "--root", home]);
  return path.dirname(cached);
}
