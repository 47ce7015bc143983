import { createReadStream } from "node:fs";
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { getSystemErrorMap } from "node:util";
import { refusal } from "../errors/refusal.ts";
import * as tools from "../tools/slim.ts";
import { explain, printable, Reported, wantsColor } from "./command.ts";

const LIMIT_MB = 16;

/** Finds a file of this package, wherever it is installed. */
export const inPackage = (name: string): string => createRequire(import.meta.url).resolve(`stateyard/${name}`);

export async function loadTools(): Promise<typeof tools> {
  await tools.init(await readFile(inPackage("tools.wasm")));
  return tools;
}

/** A system error in plain words: "no such file or directory". */
export function reason(error: unknown): string {
  const { errno = 0, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno)?.[1] ?? message;
}

/** A file's text, or for `-` the standard input's. */
export async function readText(file: string): Promise<string> {
  const parts: Buffer[] = [];
  let size = 0;
  try {
    for await (const part of (file === "-" ? process.stdin : createReadStream(file)) as AsyncIterable<Buffer>) {
      parts.push(part);
      size += part.length;
      if (size > LIMIT_MB * 2 ** 20) break;
    }
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EISDIR") throw refusal("file_is_folder");
    throw refusal("file_unreadable", { reason: reason(error) });
  }
  if (size > LIMIT_MB * 2 ** 20) throw refusal("file_too_big", { megabytes: LIMIT_MB });
  return tools.decode_text(Buffer.concat(parts));
}

export interface Input {
  /** A machine or scene in Stateyard's JSON, unchecked. */
  json: string;
  /** Whether `json` was converted from another format, and so is not the file's own text. */
  converted: boolean;
  notes: tools.Note[];
}

/** Reads a file in any format that can be imported. */
export async function readInput(file: string, format?: tools.ImportFormat): Promise<Input> {
  const text = await readText(file);
  const { detect_format, import_machine, export_machine } = await loadTools();
  format ??= detect_format(text);
  // JSON inside a Markdown fence has to be taken out of it first.
  if (format === "json" && text.trimStart().startsWith("{")) return { json: text, converted: false, notes: [] };
  const { definition, notes } = import_machine(text, format);
  return { json: export_machine(definition, "json"), converted: true, notes };
}

export function printNotes(file: string, notes: readonly tools.Note[]): void {
  const lines = notes.map(({ line, message }) =>
    printable(`note: ${file}${line === null ? "" : `:${line}`}: ${message}`),
  );
  if (lines.length > 0) console.error(lines.join("\n"));
}

export const isError = ({ severity }: tools.Diagnostic): boolean => severity === "error";

/** The diagnostics with excerpts. Those of a converted file show its JSON, and say so. */
export function excerpts(file: string, input: Input, diagnostics: tools.Diagnostic[], color: boolean): string {
  return tools.report(input.json, { file: input.converted ? `${file} (as JSON)` : file, color, diagnostics }).trimEnd();
}

/** Does something with a file's contents. What is refused is reported against the file, with excerpts if it was read. */
export async function withInput<T>(
  file: string,
  format: tools.ImportFormat | undefined,
  use: (json: string) => T,
): Promise<T> {
  let input: Input | undefined;
  try {
    input = await readInput(file, format);
    printNotes(file, input.notes);
    return use(input.json);
  } catch (cause) {
    const errors = input ? tools.check(input.json).filter(isError) : [];
    const color = wantsColor(process.stderr);
    throw new Reported(input && errors.length > 0 ? excerpts(file, input, errors, color) : explain(cause, file), {
      cause,
    });
  }
}
