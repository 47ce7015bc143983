import type { RawCrowd, RawProgram, set_switchboard } from "#wasm/core";
import { to_json } from "../boundary/json.ts";
import type { Runtime } from "../boundary/runtime.ts";
import { attempt } from "../errors/error.ts";
import { sites_of, type Site } from "./functions.ts";

export type EngineRuntime = Runtime<{
  RawCrowd: typeof RawCrowd;
  RawProgram: typeof RawProgram;
  set_switchboard: typeof set_switchboard;
}>;

export interface Compiled {
  text: string;
  program: RawProgram;
  sites: readonly Site[];
}

const MOST_KEPT = 8;
/** A program is several times the size of its text, so a big one is not kept after its last machine has gone. */
const LONGEST_KEPT = 50_000;

/** The definitions compiled last, by their text. A game that spawns many machines from one holds one copy of it. */
export class Programs {
  #runtime: EngineRuntime;
  #kept: Compiled[] = [];

  constructor(runtime: EngineRuntime) {
    this.#runtime = runtime;
  }

  /** Lends the compiled definition for the length of a call. Throws if it is bad. */
  use<T>(definition: unknown, call: (compiled: Compiled) => T): T {
    const written = to_json(definition);
    const known = this.#kept.find((kept) => kept.text === written);
    if (known) return call(known);
    // A definition that has no text goes to Rust as it is, which throws the error that says why.
    const program = attempt(
      () => new this.#runtime.wasm.RawProgram(typeof written === "string" ? written : definition),
    );
    const compiled = { text: written as string, program, sites: sites_of(program) };
    try {
      return call(compiled);
    } finally {
      if (compiled.text.length > LONGEST_KEPT) program.free();
      else if (this.#kept.unshift(compiled) > MOST_KEPT) this.#kept.pop()?.program.free();
    }
  }
}
