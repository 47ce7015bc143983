import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { json } from "@codemirror/lang-json";
import { bracketMatching, foldGutter, HighlightStyle, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { Annotation, Transaction, type ChangeSpec } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { batch, effect, signal, untracked } from "@preact/signals";
import { to_scene, type Diagnostic, type Scene } from "stateyard/world/slim";
import { isRecord } from "../model/path.ts";
import type { Session } from "../model/session.ts";
import { loadTools, tools } from "../model/tools.ts";
import { withColorsKeptInText } from "../states/colors.ts";
import { t } from "../text/json/index.ts";
import { toastFailure } from "../ui/toast.ts";
import { formatJson } from "./format.ts";
import { typedJson } from "./typed.ts";

/** Half-typed numbers and names are valid JSON too, so the scene waits for a pause. */
const APPLY_DELAY_MS = 350;
const MOST_MARKS = 100;
const FROM_OUTSIDE = Annotation.define<true>();

const COLORS = HighlightStyle.define([
  { tag: tags.propertyName, color: "var(--code-function)" },
  { tag: tags.string, color: "var(--code-string)" },
  { tag: tags.number, color: "var(--code-number)" },
  { tag: [tags.bool, tags.null], color: "var(--code-keyword)" },
]);

/** A text editor tied to the session's document. Text that is not JSON waits in `typedJson` until it is. */
export class JsonEditor {
  /** Why the text can't become the document. */
  readonly broken = signal<Diagnostic | null>(null);

  readonly #session: Session;
  readonly #view: EditorView;
  readonly #stops: (() => void)[];
  /** The version of the document that the text stands for. */
  #shown: Scene | undefined;
  /** The text's last good version, and the scene that it became, if that has colours which the text does not show yet. */
  #recolored: { written: Scene; scene: Scene } | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(parent: HTMLElement, session: Session) {
    const { document } = session;
    this.#session = session;
    this.#view = new EditorView({
      parent,
      extensions: [
        [json(), syntaxHighlighting(COLORS), lineNumbers(), foldGutter(), EditorView.lineWrapping],
        [history(), indentOnInput(), bracketMatching(), closeBrackets()],
        keymap.of([
          ...closeBracketsKeymap,
          ...defaultKeymap,
          ...historyKeymap,
          // The page saves the file; it must have what was just typed.
          { key: "Mod-s", run: () => (this.#apply(), false) },
          // Reached when there is no typing left to undo.
          { key: "Mod-z", run: () => (document.undo(), true), shift: () => (document.redo(), true) },
        ]),
        EditorView.contentAttributes.of(() => ({ "aria-label": t.label, tabindex: "0" })),
        EditorView.domEventObservers({ blur: () => this.#leave() }),
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          if (!docChanged || transactions.some((transaction) => transaction.annotation(FROM_OUTSIDE))) return;
          typedJson.value = state.doc.toString();
          this.#applySoon();
        }),
      ],
    });
    this.#stops = [
      effect(() => this.#show(document.value.value, typedJson.value)),
      effect(() => {
        const [diagnostics] = [document.diagnostics.value, tools.value];
        untracked(() => (typedJson.value === null ? this.#mark(diagnostics) : this.#applySoon()));
      }),
    ];
    loadTools().catch(toastFailure);
  }

  /** Drops broken text, and shows the document again. */
  discard(): void {
    this.#shown = undefined;
    typedJson.value = null;
    this.#mark(this.#session.document.diagnostics.peek());
    this.#view.focus();
  }

  goTo({ span }: Diagnostic): void {
    const anchor = Math.min(span?.[0] ?? 0, this.#view.state.doc.length);
    this.#view.dispatch({ selection: { anchor }, scrollIntoView: true });
    this.#view.focus();
  }

  dispose(): void {
    this.#stops.forEach((stop) => stop());
    this.#apply();
    clearTimeout(this.#timer);
    this.#view.destroy();
  }

  #show(scene: Scene, typed: string | null): void {
    if (typed === null) this.broken.value = null;
    if (typed === null && scene === this.#shown) return;
    this.#shown = typed === null ? scene : undefined;
    if (typed === null) this.#recolored = undefined;
    const [before, after] = [this.#view.state.doc.toString(), typed ?? formatJson(scene)];
    if (before === after) return;
    const annotations = [FROM_OUTSIDE.of(true), Transaction.addToHistory.of(false)];
    this.#view.dispatch({ changes: smallestChange(before, after), annotations });
  }

  #applySoon(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => (this.#view.composing ? this.#applySoon() : this.#apply()), APPLY_DELAY_MS);
  }

  #apply(): void {
    const text = typedJson.peek();
    if (text === null) return;
    const read = readScene(text);
    if ("problem" in read) {
      this.broken.value = read.problem;
      return this.#mark([read.problem]);
    }
    const { document } = this.#session;
    batch(() => {
      typedJson.value = null;
      this.#adopt(read.scene);
      this.#shown = document.value.peek();
    });
    this.#mark(document.diagnostics.peek());
  }

  #adopt(written: Scene): void {
    const { document } = this.#session;
    const [before, last] = [document.good.peek(), this.#recolored];
    const said = (scene: Scene): Scene => (scene === last?.scene ? last.written : scene);
    if (JSON.stringify(written) === JSON.stringify(said(document.value.peek()))) return;
    const edit = (scene: Scene): void => document.edit(() => scene, { merge: "json", verbatim: true });
    edit(written);
    // Half-written states get no colours.
    if (document.errors.peek().length > 0) return;
    const scene = withColorsKeptInText(before, said(before), written);
    this.#recolored = scene === written ? undefined : { written, scene };
    edit(scene);
  }

  /** Colours that were written down join the text only now, so that it never changes under the user's hands. */
  #leave(): void {
    this.#apply();
    const scene = this.#session.document.value.peek();
    if (typedJson.peek() !== null || scene !== this.#recolored?.scene) return;
    this.#shown = undefined;
    this.#show(scene, null);
    this.#mark(this.#session.document.diagnostics.peek());
  }

  #mark(all: readonly Diagnostic[]): void {
    const { state } = this.#view;
    const diagnostics = all.slice(0, MOST_MARKS);
    const located = typedJson.peek() === null && diagnostics.length > 0;
    const places = located ? (tools.peek()?.locate(state.doc.toString(), diagnostics) ?? []) : diagnostics;
    const marks = places.map(({ span }, index) => {
      const { severity, message, help } = diagnostics[index]!;
      const [from, to] = span ?? [0, 0];
      return { from, to, severity, message: `${message}. ${help ?? ""}` };
    });
    this.#view.dispatch(setDiagnostics(state, marks));
  }
}

function readScene(text: string): { scene: Scene } | { problem: Diagnostic } {
  const problem = (message: string): Diagnostic => ({
    severity: "error",
    code: "json",
    path: "",
    span: null,
    message,
    help: null,
    fix: null,
  });
  try {
    const value: unknown = JSON.parse(text.trimStart());
    // What is nested too deeply to be written out again could not be saved.
    JSON.stringify(value);
    return isRecord(value) ? { scene: to_scene(value) } : { problem: problem(t.notAnObject) };
  } catch (error) {
    return { problem: tools.peek()?.check(text)[0] ?? problem((error as Error).message) };
  }
}

/** Replaces only what differs, so that the cursor, the scroll position and folds stay. */
function smallestChange(before: string, after: string): ChangeSpec {
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { from: head, to: before.length - tail, insert: after.slice(head, after.length - tail) };
}
