import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { inRoot, root } from "../../../scripts/shell.mjs";

/** The body of a module that has the API in scope, and leaves "Patrol Chase 90" in `story`. */
export const STORY = `
  await init();
  const guard = create_machine({
    vars: { hp: 100 },
    transitions: [{ from: "Patrol", on: "hit", do: "hp -= event.damage", to: "Chase" }],
  });
  const before = guard.state;
  send(guard, "hit", { damage: 10 });
  tick(guard, 1 / 60);
  const story = [before, guard.state, guard.get("hp")].join(" ");`;
export const TOLD = "Patrol Chase 90";
export const API = "{ init, create_machine, send, tick }";

/** Someone else's npm project, in a folder outside the checkout. */
export class Project {
  folder = mkdtempSync(path.join(tmpdir(), "stateyard project "));

  constructor() {
    this.write({ "package.json": JSON.stringify({ name: "game", private: true, type: "module" }) });
  }

  /** Packs what is built and installs it, with no network. Returns the tarball's path and its files. */
  installTarball() {
    const args = ["pack", "--json", "--ignore-scripts", "--pack-destination", this.folder];
    const [{ filename, files }] = JSON.parse(execFileSync("npm", args, { cwd: root, encoding: "utf8" }));
    this.run("npm", ["install", "--offline", "--no-audit", `./${filename}`]);
    return { tarball: this.path(filename), files: files.map((file) => file.path) };
  }

  path(...parts) {
    return path.join(this.folder, ...parts);
  }

  write(files) {
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(path.dirname(this.path(name)), { recursive: true });
      writeFileSync(this.path(name), text);
    }
  }

  /** What the program prints. If it fails, the error holds that too. */
  run(program, args) {
    // `npm test` tells its children where this checkout is.
    const inherited = Object.entries(process.env).filter(([name]) => !/^npm_(package|config_local_prefix)/.test(name));
    const options = {
      cwd: this.folder,
      encoding: "utf8",
      stdio: "pipe",
      env: Object.fromEntries(inherited),
    };
    try {
      return execFileSync(program, args, options).trim();
    } catch (cause) {
      throw new Error(`${cause.message}\n${cause.stdout}`, { cause });
    }
  }

  /** Runs one of the checkout's development tools as if it were the project's own. */
  tool(script, ...args) {
    return this.run(process.execPath, [inRoot("node_modules", script), ...args]);
  }

  remove() {
    rmSync(this.folder, { recursive: true });
  }
}
