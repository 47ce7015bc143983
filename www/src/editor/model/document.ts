import { batch, computed, signal, type ReadonlySignal, type Signal } from "@preact/signals";
import type { Diagnostic, SceneRenames } from "stateyard/world/slim";
import type { OnType } from "../../ui/typed.ts";
import { chainRenames, reverseRenames } from "./renames.ts";

export interface EditOptions {
  /** Edits in a row with the same key undo as one: a drag, a slider, a burst of typing. */
  merge?: string;
  /** Lets running agents keep what the edit renamed. A bare machine's own are in `within[""]`. */
  renames?: SceneRenames;
  /** The user wrote the whole document, so `amend` leaves it alone. */
  verbatim?: boolean;
}

/** The whole document as text that can't be applied yet, mostly because it is not JSON. */
export interface WaitingText<T> {
  text: string;
  /** The version that the text was typed over. Other editors may have changed the document since. */
  base: T;
}

interface Change<T> {
  /** The document on the other side of the change. */
  value: T;
  /** The renaming that crossing to it makes. */
  renames: SceneRenames | undefined;
}

const UNDO_LIMIT = 1000;
const MERGE_PAUSE_MS = 1500;

/** An immutable JSON document with undo. It may be broken; the last good version keeps running. */
export class EditedDocument<T> {
  /** As the user has it, mistakes and all. */
  readonly value: Signal<T>;
  /** The last version that was accepted. */
  readonly good: Signal<T>;
  /** Why `value` was refused. */
  readonly errors = signal<readonly Diagnostic[]>([]);
  /** Set by whoever runs `check`. */
  readonly warnings = signal<readonly Diagnostic[]>([]);
  readonly diagnostics = computed(() => [...this.errors.value, ...this.warnings.value]);
  readonly canUndo: ReadonlySignal<boolean> = computed(() => this.#past.value.length > 0);
  readonly canRedo: ReadonlySignal<boolean> = computed(() => this.#future.value.length > 0);

  /** Makes the edit that an open field would make if it were committed now. Only drafts look at it. */
  readonly unfinished = signal<((value: T) => T) | null>(null);
  readonly waiting = signal<WaitingText<T> | null>(null);
  /** Adds what should go with an edit, as part of it. It refuses the edit by returning `before`. */
  amend?: (before: T, after: T, renames: SceneRenames | undefined) => T;
  /** The last good version, with those parts of a broken one that a mistake elsewhere need not hold back. */
  letThrough?: (good: T, broken: T) => T;

  readonly #past = signal<readonly Change<T>[]>([]);
  readonly #future = signal<readonly Change<T>[]>([]);
  readonly #apply: (value: T, renames: SceneRenames | undefined) => void;
  /** What has been renamed since `good`. */
  #unapplied: SceneRenames | undefined;
  #merging: { key: string; at: number } | undefined;

  /** `apply` puts a version to work, or throws a `StateyardError` and changes nothing. */
  constructor(value: T, apply: (value: T, renames: SceneRenames | undefined) => void) {
    this.value = signal(value);
    this.good = signal(value);
    this.#apply = apply;
  }

  edit(change: (value: T) => T, { merge, renames, verbatim }: EditOptions = {}): void {
    const before = this.value.peek();
    const changed = change(before);
    const after = verbatim || changed === before ? changed : (this.amend?.(before, changed, renames) ?? changed);
    if (after === before) return;
    const at = performance.now();
    const merged = merge !== undefined && merge === this.#merging?.key && at - this.#merging.at < MERGE_PAUSE_MS;
    this.#merging = merge === undefined ? undefined : { key: merge, at };
    batch(() => {
      if (!merged) this.#past.value = [...this.#past.peek().slice(1 - UNDO_LIMIT), reverse(before, renames)];
      this.#future.value = [];
      this.#become(after, renames);
    });
  }

  /** Makes a change that is not the user's in every version, so that no undo takes it back and no mistake holds it up. */
  changeEveryVersion(change: (value: T) => T): void {
    const [value, good] = [this.value.peek(), this.good.peek()];
    const changed = change(good);
    this.#apply(changed, undefined);
    batch(() => {
      for (const steps of [this.#past, this.#future]) {
        steps.value = steps.peek().map((step) => ({ ...step, value: change(step.value) }));
      }
      this.good.value = changed;
      this.value.value = value === good ? changed : change(value);
    });
  }

  /** For a field whose text would make this change. */
  typing(change: (value: T, text: string) => T): OnType {
    return (text) => (this.unfinished.value = text === null ? null : (value) => change(value, text));
  }

  /** The document with what is being typed in a field, as far as it has a place for that. */
  withTyping(): T {
    const value = this.value.peek();
    try {
      return this.unfinished.peek()?.(value) ?? value;
    } catch (error) {
      // A new name that is empty or taken.
      diagnosticsOf(error);
      return value;
    }
  }

  undo(): void {
    this.#cross(this.#past, this.#future);
  }

  redo(): void {
    this.#cross(this.#future, this.#past);
  }

  /** Starts over with another document, whose `good` version is already at work. */
  load(value: T, good: T, errors: readonly Diagnostic[], waiting?: WaitingText<T>): void {
    this.#merging = undefined;
    this.#unapplied = undefined;
    batch(() => {
      this.#past.value = [];
      this.#future.value = [];
      this.value.value = value;
      this.good.value = good;
      this.errors.value = errors;
      this.warnings.value = [];
      this.unfinished.value = null;
      this.waiting.value = waiting ?? null;
    });
  }

  #cross(from: Signal<readonly Change<T>[]>, to: Signal<readonly Change<T>[]>): void {
    const change = from.peek().at(-1);
    if (!change) return;
    this.#merging = undefined;
    batch(() => {
      from.value = from.peek().slice(0, -1);
      to.value = [...to.peek(), reverse(this.value.peek(), change.renames)];
      this.#become(change.value, change.renames);
    });
  }

  #become(value: T, renames: SceneRenames | undefined): void {
    this.value.value = value;
    if (renames) this.#unapplied = chainRenames(this.#unapplied ?? {}, renames);
    try {
      this.#apply(value, this.#unapplied);
      this.#unapplied = undefined;
      this.good.value = value;
      this.errors.value = [];
    } catch (error) {
      this.errors.value = diagnosticsOf(error);
      this.#letThrough(value);
    }
  }

  #letThrough(value: T): void {
    const good = this.letThrough?.(this.good.peek(), value) ?? this.good.peek();
    if (good === this.good.peek()) return;
    try {
      this.#apply(good, undefined);
      this.good.value = good;
    } catch (error) {
      // The mistake is in that very part, and has been reported.
      diagnosticsOf(error);
    }
  }
}

function reverse<T>(value: T, renames: SceneRenames | undefined): Change<T> {
  return { value, renames: renames && reverseRenames(renames) };
}

/** The diagnostics of a `StateyardError` from any entry. Every other error is thrown again. */
export function diagnosticsOf(error: unknown): readonly Diagnostic[] {
  if (error instanceof Error && "diagnostics" in error) return error.diagnostics as Diagnostic[];
  throw error;
}
