/** What fills a gap in a message. It is the same in every language. */
export type MessageArgument = string | number | Message | MessageArgument[];

/** An entry of the catalogue with its arguments, and the English that they make. */
export interface Message {
  /** The entry's name, such as `no_state`. */
  id: string;
  args: Record<string, MessageArgument>;
  message: string;
}

/** One problem: where it is, what it is and what to try. */
export interface Diagnostic extends Message {
  severity: "error" | "warning";
  code: string;
  /** Like `transitions[3].when`; empty for the document or the call as a whole. */
  path: string;
  /** The same place, like `["transitions", 3, "when"]`. Empty in an imported text, whose `path` is a line. */
  keys: (string | number)[];
  /** Start and end within the text at `path`. */
  span: [number, number] | null;
  help: string | null;
  /** The entry that `help` comes from. */
  advice: Message | null;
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
