import { spawn, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { inRoot } from "../../../scripts/shell.mjs";

/** Runs the built command line in an empty folder of its own. */
export class Cli {
  folder = mkdtempSync(path.join(tmpdir(), "stateyard-cli-"));
  #children = [];

  write(name, content) {
    const isRaw = typeof content === "string" || content instanceof Uint8Array;
    writeFileSync(path.join(this.folder, name), isRaw ? content : JSON.stringify(content, null, 2));
    return name;
  }

  run(args, input) {
    const options = { cwd: this.folder, encoding: "utf8", input, maxBuffer: Infinity };
    const { status, stdout, stderr } = spawnSync(process.execPath, [inRoot("pkg/cli.js"), ...args], options);
    return { status, stdout, stderr };
  }

  /** Leaves it running until `remove`, and resolves to the first match in what it prints. */
  start(args, pattern, stream = "stdout") {
    const child = spawn(process.execPath, [inRoot("pkg/cli.js"), ...args], { cwd: this.folder });
    this.#children.push(child);
    return new Promise((resolve, reject) => {
      let printed = "";
      child[stream].on("data", (part) => pattern.test((printed += part)) && resolve(pattern.exec(printed)[0]));
      child.on("close", (status) => reject(new Error(`It ended with ${status}: ${printed}`)));
    });
  }

  serve(...args) {
    return this.start(["serve", "--port", "0", ...args], /http:\S+/);
  }

  remove() {
    for (const child of this.#children) child.kill();
    rmSync(this.folder, { recursive: true });
  }
}

export const DOOR = {
  name: "door",
  transitions: [
    { from: "Shut", on: "push", do: "emit('creak', volume: 2)", to: "Open" },
    { from: "Open", after: 2, to: "Shut" },
  ],
};
