import type { Definition, ValueType } from "../types/definition.ts";
import type { Diagnostic } from "../errors/error.ts";
import type { Scene } from "../world/scene.ts";

/** A machine or a scene. It may hold mistakes. */
export type Document = Definition | Scene;

/** The keys that lead to a value: `["transitions", 3, "when"]`. */
export type Keys = readonly (string | number)[];

/** Start and end, as JavaScript counts in a string. */
export type Span = [start: number, end: number];

/** One machine in its surroundings. */
export interface Source {
  document: Document;
  /** Its name in the scene. Left out when the document is the machine itself. */
  machine?: string;
}

export interface Token {
  kind:
    | "number"
    | "string"
    | "name"
    /** A name before `(`. */
    | "function"
    /** A name after `.`, or the label of an argument. */
    | "field"
    | "keyword"
    | "operator"
    | "punctuation"
    | "comment"
    | "invalid";
  span: Span;
}

export interface Completion {
  label: string;
  /** Text to put in place of the span: `clamp()`, `in('')`. */
  insert: string;
  /** Where in `insert` the cursor belongs afterwards. */
  cursor: number;
  kind:
    | "variable"
    | "param"
    | "state"
    | "event"
    | "group"
    | "route"
    | "field"
    | "value"
    | "function"
    | "action"
    | "keyword";
  /** Like `clamp(x, low, high)`. */
  signature: string;
  /** One line. */
  help: string;
}

export interface Completions {
  /** The word at the cursor, or the inside of its quotes. */
  span: Span;
  /** All that may stand there, the document's own names first. Filtering by what is typed is left to the editor. */
  items: Completion[];
  /** The call whose brackets the cursor is in. */
  call: { signature: string; help: string } | null;
}

/** Something that has a name. `var` covers params too; `group` covers teams. */
export interface Named {
  kind: "state" | "event" | "var" | "function" | "group" | "machine" | "route";
  /** In a scene: the machine that a state, variable or function belongs to. An event is the same throughout a scene. */
  machine?: string;
}

export interface Use {
  /** Like `transitions[3].when`, from the top of the document. */
  path: string;
  keys: Keys;
  /** Within the text at `path`, if that is an expression. */
  span: Span | null;
  /** `declares` is the state, variable, group, machine or route itself. */
  role: "declares" | "reads" | "writes" | "sends" | "handles" | "refers";
  /** The machine that it stands in, if in a scene's. */
  machine: string | null;
  /** The row that it stands in, from 0. */
  row: number | null;
}

/** A place in JSON text. Lines and columns count from 1, and columns in characters. */
export interface Location {
  line: number;
  column: number;
  span: Span;
}

export interface ReportOptions {
  /** The name to show before line and column. */
  file?: string;
  /** Use a terminal's colours. Default false. */
  color?: boolean;
  /** What to report. Default: `check(text)`. */
  diagnostics?: readonly Diagnostic[];
}

export interface TypedName {
  name: string;
  type: ValueType;
}

/** A function that a game supplies. */
export interface NeededFunction {
  name: string;
  /** Those after `self`. Only the first of `send_to` has two types. */
  args: { name: string; types: ValueType[]; optional: boolean }[];
  /** The labelled arguments of all its calls, which come last in one object. */
  labels: TypedName[];
  /** Null for an action. That of `variable` differs from call to call. */
  returns: ValueType | null;
  /** As a table writes a call of it. */
  signature: string;
  /** False for `position`, `alive` and `variable`, which have defaults. */
  required: boolean;
  /** Whether it is in the machine's `functions`. */
  declared: boolean;
  /** Its `note`, or a built-in's line of help. */
  help: string | null;
}

/** All that a game must know of one machine. */
export interface Needs {
  /** Those that the table calls. */
  functions: NeededFunction[];
  /** Each name or pattern in an `on`, and each declared event, with the fields that may be read from it. */
  events: { name: string; fields: TypedName[] }[];
  /** A field comes twice if two emits give it different types. */
  emits: { name: string; fields: TypedName[] }[];
  /** With those of `target`, `goal` and `sender` that the table mentions. */
  variables: (TypedName & { param: boolean })[];
  states: string[];
}
