import type { RawProgram } from "#wasm/core";
import type { EngineRuntime } from "./driver.ts";
import { attempt } from "./error.ts";
import { survey, to_json } from "./json.ts";

const MOST = 8;
/** A program is several times the size of its text, so a big one is not kept after its last machine has gone. */
const LONGEST = 50_000;

interface Kept {
  text: string;
  parts: unknown[] | undefined;
  program: RawProgram;
}

function are_same(ours: unknown[], theirs: unknown[] | undefined): boolean {
  if (ours.length !== theirs?.length) return false;
  // From both ends, since definitions made from one pattern mostly differ in a name or a value set before or after it.
  for (let front = 0, back = ours.length - 1; front <= back; front++, back--) {
    if (ours[front] !== theirs[front] || ours[back] !== theirs[back]) return false;
  }
  return true;
}

/** The definitions compiled last, so that a game which spawns many machines from one compiles it once. */
export class Programs {
  #runtime: EngineRuntime;
  #kept: Kept[] = [];

  constructor(runtime: EngineRuntime) {
    this.#runtime = runtime;
  }

  /** Lends the compiled definition, and its text, for the length of a call. Throws if it is bad. */
  use<T>(definition: unknown, call: (program: RawProgram, text: string) => T): T {
    const surveyed = survey(definition, LONGEST);
    const { parts } = surveyed;
    const known = parts && this.#kept.find((kept) => are_same(parts, kept.parts));
    if (known) return call(known.program, known.text);
    const text = to_json(definition, surveyed);
    const found = this.#kept.find((kept) => kept.text === text);
    if (found) return call(found.program, found.text);
    const program = attempt(() => new this.#runtime.wasm.RawProgram(typeof text === "string" ? text : definition));
    const entry = { text: text as string, parts, program };
    try {
      return call(program, entry.text);
    } finally {
      if (entry.text.length > LONGEST) program.free();
      else if (this.#kept.unshift(entry) > MOST) this.#kept.pop()?.program.free();
    }
  }
}
