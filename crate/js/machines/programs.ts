import type { RawCrowd, RawProgram } from "#wasm/core";
import { to_json } from "../boundary/json.ts";
import type { Runtime } from "../boundary/runtime.ts";
import { attempt } from "../errors/error.ts";

export type EngineRuntime = Runtime<{ RawCrowd: typeof RawCrowd; RawProgram: typeof RawProgram }>;

const MOST_KEPT = 8;
/** A program is several times the size of its text, so a big one is not kept after its last machine has gone. */
const LONGEST_KEPT = 50_000;

/** The definitions compiled last, by their text. A game that spawns many machines from one holds one copy of it. */
export class Programs {
  #runtime: EngineRuntime;
  #kept: { text: string; program: RawProgram }[] = [];

  constructor(runtime: EngineRuntime) {
    this.#runtime = runtime;
  }

  /** Lends the compiled definition, and its text, for the length of a call. Throws if it is bad. */
  use<T>(definition: unknown, call: (program: RawProgram, text: string) => T): T {
    const written = to_json(definition);
    const known = this.#kept.find((kept) => kept.text === written);
    if (known) return call(known.program, known.text);
    // A definition that has no text goes to Rust as it is, which throws the error that says why.
    const program = attempt(
      () => new this.#runtime.wasm.RawProgram(typeof written === "string" ? written : definition),
    );
    const text = written as string;
    try {
      return call(program, text);
    } finally {
      if (text.length > LONGEST_KEPT) program.free();
      else if (this.#kept.unshift({ text, program }) > MOST_KEPT) this.#kept.pop()?.program.free();
    }
  }
}
