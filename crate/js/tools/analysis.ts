import { attempt, type Diagnostic } from "../errors/error.ts";
import { refusal } from "../errors/refusal.ts";
import { check_machine, check_text } from "./arguments.ts";
import { runtime } from "./runtime.ts";
import type { Completions, Document, Keys, Location, Named, ReportOptions, Source, Token, Use } from "./types.ts";

const expression = (text: string): string => check_text(text, "pass_expression");
const json = (text: string): string => check_text(text, "pass_json_text");
const word = (text: string): string => check_text(text, "pass_names");

/** Every error in a machine or scene, or in its JSON text; if there is none, every warning. Bad input never throws. */
export function check(document: Document | string): Diagnostic[] {
  return runtime.wasm.check(document) as Diagnostic[];
}

/** The parts of a guard or action, for colouring. Broken text has tokens too. */
export function tokens(text: string): Token[] {
  return runtime.wasm.tokens(expression(text)) as Token[];
}

/** What may be typed at `cursor` in `text`, which is being written at `path` in the machine: `["transitions", 3, "do"]`. */
export function completions({ document, machine }: Source, path: Keys, text: string, cursor: number): Completions {
  if (!Array.isArray(path)) {
    throw refusal("path_not_keys");
  }
  const last = path.findLast((key) => typeof key === "string") ?? "when";
  const key = last === "stand_in" ? `functions.${path.at(-2)}` : last;
  return attempt(
    () => runtime.wasm.completions(document, check_machine(machine), key, expression(text), cursor) as Completions,
  );
}

/** Every place where a name stands, in document order. */
export function uses(document: Document, { kind, machine, name }: Named & { name: string }): Use[] {
  return attempt(() => runtime.wasm.uses(document, word(kind), check_machine(machine), word(name)) as Use[]);
}

/** The value at `keys` becomes `text`, or with `is_key` the last key does. */
interface Edit {
  keys: Keys;
  is_key: boolean;
  text: string;
}

/**
 * A copy with every use of a name rewritten, which shares all that is unchanged. Mistakes elsewhere do not matter.
 * Throws if the new name is taken or can't be written.
 */
export function rename<D extends Document>(document: D, change: Named & { from: string; to: string }): D {
  const { kind, machine, from, to } = change;
  if (typeof document === "string") {
    throw refusal("rename_needs_object");
  }
  const edits = attempt(() => runtime.wasm.rename(document, word(kind), check_machine(machine), word(from), word(to)));
  return edited(document, edits as Edit[], 0) as D;
}

function edited(value: unknown, edits: readonly Edit[], depth: number): unknown {
  if (edits.length === 0) return value;
  const own = edits.find(({ keys, is_key }) => keys.length === depth && !is_key);
  if (own) return own.text;
  const below = new Map<string | number | undefined, Edit[]>();
  for (const edit of edits) {
    const key = edit.keys[depth];
    if (!below.get(key)?.push(edit)) below.set(key, [edit]);
  }
  if (Array.isArray(value)) return value.map((item, index) => edited(item, below.get(index) ?? [], depth + 1));
  const entries = Object.entries(value as object).map(([key, member]) => {
    const inner = below.get(key) ?? [];
    const renamed = inner.find(({ keys, is_key }) => is_key && keys.length === depth + 1);
    return [
      renamed?.text ?? key,
      edited(
        member,
        inner.filter((edit) => edit !== renamed),
        depth + 1,
      ),
    ];
  });
  return Object.fromEntries(entries);
}

/** Where each diagnostic points in the JSON text that it is about. What is missing points at the object that lacks it. */
export function locate(text: string, diagnostics: readonly Diagnostic[]): Location[] {
  return attempt(() => runtime.wasm.locate(json(text), diagnostics) as Location[]);
}

/** Diagnostics as a compiler prints them, each with its line of the JSON text. Empty if there are none. */
export function report(
  text: string,
  { file = "input", color = false, diagnostics = check(text) }: ReportOptions = {},
): string {
  return attempt(() => runtime.wasm.report(json(text), diagnostics, check_text(file, "pass_file_name"), color));
}
