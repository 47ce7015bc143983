import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

/** @param {string[]} parts */
export const inRoot = (...parts) => path.join(root, ...parts);

/**
 * Progress goes to stderr, which leaves stdout to `npm pack --json` and the like.
 * @param {string} message
 */
export function announce(message) {
  console.error(`▸ ${message}`);
}

/**
 * @param {string} message
 * @returns {never}
 */
export function fail(message) {
  console.error(`✗ ${message}`);
  process.exit(1);
}

/**
 * Runs a program in the project's root, and ends this process if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {NodeJS.ProcessEnv} [env] Added to the environment.
 */
export function run(program, args, env = {}) {
  const { status, error } = spawnSync(program, args, { cwd: root, stdio: "inherit", env: { ...process.env, ...env } });
  if (status !== 0) fail(`\`${[program, ...args].join(" ")}\` failed${error ? `: ${error.message}` : "."}`);
}

/**
 * Runs a script from node_modules. The links in node_modules/.bin would need a shell on Windows.
 * @param {string} script
 * @param {string[]} args
 */
export function runPackage(script, args) {
  run(process.execPath, [inRoot("node_modules", script), ...args]);
}

/**
 * What a program prints, or "" if it is missing or fails.
 * @param {string} program
 * @param {string[]} args
 */
export function output(program, args) {
  const { status, stdout } = spawnSync(program, args, { cwd: root, encoding: "utf8" });
  return status === 0 ? stdout.trim() : "";
}

/**
 * The full path of the first of these programs that is on PATH.
 * @param {string[]} names
 */
export function findProgram(...names) {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const suffix = process.platform === "win32" ? ".exe" : "";
  return names.flatMap((name) => folders.map((folder) => path.join(folder, name + suffix))).find(existsSync);
}
