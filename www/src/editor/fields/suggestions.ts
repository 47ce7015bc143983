import type { Diagnostic } from "stateyard/world/slim";
import { listOf, rowsOf, withStates } from "../model/definition.ts";
import type { MachineModel, Source } from "../model/machine.ts";
import { setIn, type Path } from "../model/path.ts";
import { tools } from "../model/tools.ts";
import { mistakesSoFar } from "./typos.ts";

export interface Suggestion {
  label: string;
  /** Text to put in place of the span. */
  insert: string;
  /** Where in `insert` the cursor belongs afterwards. Default: its end. */
  cursor?: number;
  /** A few words beside the label. */
  detail?: string;
  /** One line, shown for the highlighted suggestion. */
  help?: string;
  /** Draws it as this state. */
  state?: string;
  /** Choosing it finishes the edit. */
  finishes?: boolean;
}

export interface Suggestions {
  span: readonly [number, number];
  items: Suggestion[];
  /** Help for the call that the cursor is in. */
  hint?: string;
  /** What is wrong already with the text as a whole. */
  mistakes?: Diagnostic[];
}

/** `browsing` is true until the user types, and after Ctrl+Space: then the list is not narrowed to what is written. */
export type Suggester = (text: string, cursor: number, browsing: boolean) => Suggestions | null;

const MOST_SUGGESTIONS = 80;
const LONGEST_WHOLE = 300;

/** Those that start with what was typed, then those that contain it. */
export function matching<T extends { label: string }>(items: readonly T[], typed: string): T[] {
  const wanted = fold(typed);
  const places = items.map(({ label }) => fold(label).indexOf(wanted));
  const starting = items.filter((_, at) => places[at] === 0);
  const containing = items.filter((_, at) => places[at]! > 0);
  return [...starting, ...containing].slice(0, MOST_SUGGESTIONS);
}

function fold(text: string): string {
  return text.normalize().toLowerCase();
}

const abridgements = new WeakMap<object, Source>();

/** Completing reads the whole document at each key. Of a long table it needs only a row for each event. */
export function abridged(machine: MachineModel): Source {
  const [source, definition] = [machine.source.peek(), machine.definition.peek()];
  if (listOf(definition.transitions).length <= LONGEST_WHOLE) return source;
  if (!abridgements.has(source)) {
    const transitions = [...new Map(rowsOf(definition).map((row) => [String(row.on), row])).values()];
    const document = setIn(source.document, machine.path.peek(), { ...withStates(definition), transitions });
    abridgements.set(source, { ...source, document });
  }
  return abridgements.get(source)!;
}

export function expressionSuggester(machine: MachineModel, path: Path): Suggester {
  return (text, cursor, browsing) => {
    const loaded = tools.value;
    if (!loaded) return null;
    const { span, items, call } = loaded.completions(abridged(machine), path, text, cursor);
    const typed = text.slice(span[0], cursor);
    const written = text.slice(...span);
    const complete = items.some(({ insert }) => insert === written);
    const invited = typed !== "" || text === "" || /[.'"(]/.test(text[cursor - 1] ?? "");
    const offered = (browsing ? written === "" : invited && !complete) ? matching(items, typed) : [];
    return {
      span,
      mistakes: mistakesSoFar(loaded, machine.source.peek(), path, text, cursor),
      hint: call ? `${call.signature}: ${call.help}` : undefined,
      items: offered.map(({ label, insert, cursor, kind, signature, help }) => ({
        label,
        insert,
        cursor,
        help,
        detail: signature.startsWith(label) ? signature.slice(label.length) : "",
        state: kind === "state" ? label : undefined,
      })),
    };
  };
}
