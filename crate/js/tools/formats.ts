import type { Definition, Row } from "../types/definition.ts";
import { attempt, type Message } from "../errors/error.ts";
import { refusal } from "../errors/refusal.ts";
import type { Scene } from "../world/scene.ts";
import { check_machine, check_text } from "./arguments.ts";
import { runtime } from "./runtime.ts";
import type { Needs } from "./types.ts";

export type Format = "json" | "csv" | "tsv" | "mermaid" | "scxml" | "xstate" | "csharp";
export type ImportFormat = Exclude<Format, "csharp">;

export interface FormatInfo {
  readonly format: Format;
  readonly label: string;
  /** Without the dot. The first is the one to save with. */
  readonly extensions: readonly string[];
  readonly media_type: string;
  readonly imports: boolean;
}

export const FORMATS: readonly FormatInfo[] = [
  { format: "json", label: "JSON", extensions: ["json"], media_type: "application/json", imports: true },
  { format: "csv", label: "CSV", extensions: ["csv"], media_type: "text/csv", imports: true },
  { format: "tsv", label: "TSV", extensions: ["tsv", "txt"], media_type: "text/tab-separated-values", imports: true },
  {
    format: "mermaid",
    label: "Mermaid",
    extensions: ["mmd", "mermaid", "md"],
    media_type: "text/vnd.mermaid",
    imports: true,
  },
  { format: "scxml", label: "SCXML", extensions: ["scxml", "xml"], media_type: "application/scxml+xml", imports: true },
  { format: "xstate", label: "XState", extensions: ["xstate.json"], media_type: "application/json", imports: true },
  { format: "csharp", label: "C#", extensions: ["cs"], media_type: "text/plain", imports: false },
];

/** Something that was not carried over as it stood. */
export interface Note extends Message {
  /** In the imported text, from 1. Null for the text as a whole, and in an export. */
  line: number | null;
}

export interface Imported {
  /** A machine. From Stateyard's own JSON it is the document as written, which may be a scene. */
  definition: Definition;
  notes: Note[];
  format: ImportFormat;
}

export interface ExportOptions {
  /** Which of a scene's machines to write. Left out: its first, or for `json` the whole scene. */
  machine?: string;
  /** What the format can't hold is pushed onto this. */
  notes?: Note[];
}

/** A file's bytes as text. Throws, saying how to save the file, unless they are UTF-8. It needs no `init`. */
export function decode_text(bytes: ArrayBuffer | Uint8Array): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    throw refusal("not_utf8");
  }
}

/** Recognises a format by its content. Throws if the text is in none of them. */
export function detect_format(text: string): ImportFormat {
  return attempt(() => runtime.wasm.detect_format(checked(text))) as ImportFormat;
}

/**
 * Reads a machine from another format, which is recognised if it is left out. What can't be carried over is in `notes`.
 * What would behave differently throws a `StateyardError`, whose diagnostics have paths like `line 12`.
 */
export function import_machine(text: string, format?: ImportFormat): Imported {
  return imported(attempt(() => runtime.wasm.import_machine(checked(text), format && checked(format))));
}

/** Writes a machine, or one of a scene's. Throws a `StateyardError` that names each row that the format can't express. */
export function export_machine(document: Definition | Scene | string, format: Format, options?: ExportOptions): string {
  const written = attempt(() =>
    runtime.wasm.export_machine(document, checked(format), check_machine(options?.machine)),
  );
  const [text, notes] = written as [string, Note[]];
  options?.notes?.push(...notes);
  return text;
}

/** What a machine, or one of a scene's, passes to and from a game. Throws if it has mistakes. */
export function needs(document: Definition | Scene | string, options?: { machine?: string }): Needs {
  return attempt(() => runtime.wasm.needs(document, check_machine(options?.machine)) as Needs);
}

/** Reads rows that were copied from a spreadsheet, with or without a header. They are not checked against a machine. */
export function import_rows(text: string): { rows: Row[]; notes: Note[] } {
  const { definition, notes } = imported(attempt(() => runtime.wasm.import_rows(checked(text))));
  return { rows: [...(definition.transitions ?? [])], notes };
}

/** Writes rows for the clipboard: a header, then cells parted by tabs. */
export function export_rows(rows: readonly Row[]): string {
  return attempt(() => runtime.wasm.export_rows({ transitions: rows }));
}

function imported(raw: unknown): Imported {
  const [json, notes, format] = raw as [string, Note[], ImportFormat];
  return { definition: JSON.parse(json) as Definition, notes, format };
}

function checked(text: string): string {
  return check_text(text, "pass_file_text");
}
