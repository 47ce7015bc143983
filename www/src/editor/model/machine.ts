import { batch, computed, signal, type ReadonlySignal } from "@preact/signals";
import { createContext, type ComponentType } from "preact";
import { useContext } from "preact/hooks";
import { state_colors, type Definition, type Diagnostic, type Renames, type Scene } from "stateyard/world/slim";
import { statesOf, type StateEntry } from "./definition.ts";
import type { EditedDocument, EditOptions } from "./document.ts";
import type { OnType } from "../../ui/typed.ts";
import { Emitter } from "./emitter.ts";
import { formatPath, getIn, isRecord, setIn, type Path } from "./path.ts";
import { steady } from "./steady.ts";

export type Selection = { kind: "row"; row: number } | { kind: "state"; name: string } | null;

/** A row that the followed agent fired. `row` indexes the `good` definition's `transitions`. */
export interface Fired {
  row: number;
  from: string | null;
  to: string | string[] | null;
}

/** Tells of each row once in a burst: a row in an endless loop fires 10,000 times in one step. */
class FiredRows extends Emitter<Fired> {
  readonly #told = new Set<number>();

  override emit(fired: Fired): void {
    if (this.#told.has(fired.row)) return;
    if (this.#told.size === 0) queueMicrotask(() => this.#told.clear());
    this.#told.add(fired.row);
    super.emit(fired);
  }
}

/** A machine in its surroundings, which is what checking, completing and renaming need. */
export interface Source {
  document: Scene | Definition;
  /** Its name in the scene; absent when the document is the machine itself. */
  machine?: string;
}

export interface MachineEditOptions extends Pick<EditOptions, "merge"> {
  renames?: Renames;
}

/** Which of a scene's machines is shown, and the colours that the canvas gives its states. */
interface Placing {
  path: ReadonlySignal<Path>;
  colors: ReadonlySignal<Record<string, string>>;
}

/** The innermost state in a path. It is empty for the keys that the machine has as the outermost state. */
const STATE_PATH = /^(?:\.?states\[\d+\])+|^(?=(?:states|enter|tick|initial|order|note)\b)/;

const NO_MACHINE: Definition = { states: [] };

/** The one machine that a table or diagram shows, whether it lives in a scene or runs bare in someone's game. */
export class MachineModel {
  /** As typed, mistakes and all. */
  readonly definition = computed(() => definitionAt(this.#document.value.value, this.path.value));
  /** The version that is running. */
  readonly good = computed(() => definitionAt(this.#document.good.value, this.path.value));
  /** The whole document that `good` is part of. */
  readonly goodDocument = computed(() => this.#document.good.value);
  readonly states = computed(() => statesOf(this.definition.value));
  /** Apart, so that what is coloured by them is not drawn again after every edit. */
  readonly params = computed(() => this.good.value.params);
  /** Its diagram needs more height on a narrow screen. */
  readonly isIntricate = computed(() => this.states.value.length > 6);
  /** The running states that have no others inside them, and that an agent can be in. */
  readonly leaves = computed(() =>
    statesOf(this.good.value)
      .filter(({ state }) => !state.states?.length && !state.type?.endsWith("history"))
      .map(({ name }) => name),
  );
  /** Errors, then warnings, with paths that start inside the machine: `transitions[3].when`. */
  readonly diagnostics = steady(() => {
    const prefix = formatPath(this.path.value);
    const all = this.#document.diagnostics.value;
    if (!prefix) return all;
    return all
      .filter(({ path }) => path === prefix || path.startsWith(`${prefix}.`))
      .map((diagnostic) => ({ ...diagnostic, path: diagnostic.path.slice(prefix.length + 1) }));
  });
  readonly source = computed<Source>(() => {
    const name = this.path.value.at(-1);
    return { document: this.#document.value.value, machine: name === undefined ? undefined : String(name) };
  });

  /** Shared by table, diagram and States. */
  readonly selection = signal<Selection>(null);
  /** The followed agent's active states, at every depth. */
  readonly active = signal<ReadonlySet<string>>(new Set());
  /** The selection that `showRow` made, until the table has scrolled to it. */
  readonly sought = signal<Selection>(null);
  readonly fired = new FiredRows();
  readonly editable = signal(true);
  /** Drawn beside each row's number: the debugger's marks. */
  readonly rowExtra = signal<ComponentType<{ row: number }> | undefined>(undefined);
  /** Where the machine is in the document: `["machines", "guard"]`, or `[]` if it is the document. */
  readonly path: ReadonlySignal<Path>;

  readonly #document: EditedDocument<Scene | Definition>;
  readonly #colors: ReadonlySignal<Map<string, string>>;

  /** A bare machine needs only its document. */
  constructor(document: EditedDocument<Scene> | EditedDocument<Definition>, placing?: Placing) {
    this.#document = document as EditedDocument<Scene | Definition>;
    this.path = placing?.path ?? signal([]);
    const colors = steady(
      () => placing?.colors.value ?? state_colors(statesOf(this.good.value).map(({ name }) => name.normalize())),
    );
    this.#colors = computed(() => new Map(Object.entries(colors.value)));
  }

  /** Selects a row, and has the page bring it into view. Selecting alone never scrolls more than the table. */
  showRow(row: number): void {
    batch(() => (this.sought.value = this.selection.value = { kind: "row", row }));
  }

  edit(change: (definition: Definition) => Definition, options?: MachineEditOptions): void {
    const before = this.definition.peek();
    const after = change(before);
    if (after !== before) this.editDocument((document) => setIn(document, this.path.peek(), after), options);
  }

  /** For a change that reaches beyond the machine, as renaming an event or moving a state's box does. */
  editDocument(change: (document: Source["document"]) => Source["document"], options: MachineEditOptions = {}): void {
    const renames = options.renames && { within: { [this.source.peek().machine ?? ""]: options.renames } };
    this.#document.edit(change, { merge: options.merge, renames });
  }

  /** The document's `typing`, for a field that edits this machine. */
  typing(change: (definition: Definition, text: string) => Definition): OnType {
    const path = this.path.peek();
    return this.typingInDocument((document, text) => setIn(document, path, change(definitionAt(document, path), text)));
  }

  typingInDocument(change: (document: Source["document"], text: string) => Source["document"]): OnType {
    return this.#document.typing(change);
  }

  /** The problems of a state but not of those inside it, or with no state, of the machine's own actions and settings. */
  diagnosticsOfState(entry: StateEntry | undefined): Diagnostic[] {
    const owner = entry ? formatPath(entry.path) : "";
    return this.diagnostics.value.filter(({ path }) => STATE_PATH.exec(path)?.[0] === owner);
  }

  /** The colour that the state has on the canvas. A state that is not running has none. */
  colorOf(state: string): string | undefined {
    return this.#colors.value.get(state.normalize());
  }
}

function definitionAt(document: unknown, path: Path): Definition {
  const definition = getIn(document, path);
  return isRecord(definition) ? definition : NO_MACHINE;
}

export function diagnosticsUnder(diagnostics: readonly Diagnostic[], path: Path): Diagnostic[] {
  const prefix = formatPath(path);
  return diagnostics.filter(({ path }) => path.startsWith(prefix) && /^$|^[.[]/.test(path.slice(prefix.length)));
}

export const MachineContext = createContext<MachineModel | null>(null);

export function useMachine(): MachineModel {
  return useContext(MachineContext)!;
}
