/** One problem: where it is, what it is and what to try. */
export interface Diagnostic {
  severity: "error" | "warning";
  code: string;
  /** Like `transitions[3].when`; empty for the document or the call as a whole. */
  path: string;
  /** Start and end within the text at `path`. */
  span: [number, number] | null;
  message: string;
  help: string | null;
  /** Text to put in place of the span, or of the whole value if there is no span. */
  fix: string | null;
}

/** Thrown for all bad input. Its message holds the first problem in full. */
export class StateyardError extends Error {
  override readonly name = "StateyardError";
  readonly diagnostics: Diagnostic[];

  constructor(message: string, diagnostics: Diagnostic[]) {
    super(message);
    this.diagnostics = diagnostics;
  }
}

/** An error about a call's arguments. */
export function refusal(code: string, message: string, help: string): StateyardError {
  const diagnostic: Diagnostic = { severity: "error", code, path: "", span: null, message, help, fix: null };
  return new StateyardError(`${message}. ${help}`, [diagnostic]);
}

/** What Rust threw, as a `StateyardError`. Anything else comes back unchanged. */
export function from_wasm(thrown: unknown): unknown {
  return Array.isArray(thrown) ? new StateyardError(thrown[0] as string, thrown[1] as Diagnostic[]) : thrown;
}

/** Runs a call into wasm that may be refused. */
export function attempt<T>(call: () => T): T {
  try {
    return call();
  } catch (thrown) {
    throw from_wasm(thrown);
  }
}
