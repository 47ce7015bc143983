import type { RawProgram } from "#wasm/core";
import type { EngineRuntime } from "./driver.ts";
import { attempt } from "./error.ts";
import { to_json } from "./json.ts";

const MOST = 8;
/** A program is several times the size of its text, so a big one is not kept after its last machine has gone. */
const LONGEST = 50_000;

/** The definitions compiled last, so that a game which spawns many machines from one compiles it once. */
export class Programs {
  #runtime: EngineRuntime;
  #kept: [text: string, program: RawProgram][] = [];

  constructor(runtime: EngineRuntime) {
    this.#runtime = runtime;
  }

  /** Lends the compiled definition, and its text, for the length of a call. Throws if it is bad. */
  use<T>(definition: unknown, call: (program: RawProgram, text: string) => T): T {
    const text = to_json(definition);
    const found = this.#kept.find(([kept]) => kept === text);
    if (found) return call(found[1], found[0]);
    const program = attempt(() => new this.#runtime.wasm.RawProgram(typeof text === "string" ? text : definition));
    const entry: [string, RawProgram] = [text as string, program];
    try {
      return call(program, entry[0]);
    } finally {
      if (entry[0].length > LONGEST) program.free();
      else if (this.#kept.unshift(entry) > MOST) this.#kept.pop()?.[1].free();
    }
  }
}
