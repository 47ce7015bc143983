import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { json } from "@codemirror/lang-json";
import { bracketMatching, foldGutter, HighlightStyle, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { Annotation, Transaction, type ChangeSpec } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { batch, effect, signal, untracked } from "@preact/signals";
import type { Diagnostic, Scene } from "stateyard/world/slim";
import type { WaitingText } from "../../editor/model/document.ts";
import type { Session } from "../../player/model/session.ts";
import { loadTools, tools } from "../../editor/model/tools.ts";
import { withColorsKeptInText } from "../scene/colors.ts";
import { t } from "../../text/json/index.ts";
import { toastFailure } from "../../ui/toast.ts";
import { formatJson } from "../../editor/model/format-json.ts";
import type { Side } from "./merge.ts";
import { readWaiting, typeText, type Obstacle } from "./waiting.ts";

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

/** A text editor tied to the session's document. Text that is not JSON waits in the document until it is. */
export class JsonEditor {
  readonly obstacle = signal<Obstacle | null>(null);
  /** What `discard` dropped, until more is typed. */
  readonly discarded = signal<WaitingText<Scene> | null>(null);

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
          { key: "Mod-s", run: () => (this.apply(), false) },
          // Reached when there is no typing left to undo.
          { key: "Mod-z", run: () => (document.undo(), true), shift: () => (document.redo(), true) },
        ]),
        EditorView.contentAttributes.of(() => ({ "aria-label": t.label, tabindex: "0" })),
        EditorView.domEventObservers({ blur: () => this.#leave() }),
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          if (!docChanged || transactions.some((transaction) => transaction.annotation(FROM_OUTSIDE))) return;
          this.discarded.value = null;
          typeText(document, state.doc.toString());
          this.#applySoon();
        }),
      ],
    });
    this.#stops = [
      effect(() => this.#show(document.value.value, document.waiting.value?.text)),
      effect(() => {
        const [diagnostics] = [document.diagnostics.value, tools.value];
        untracked(() => (document.waiting.value ? this.#applySoon() : this.#mark(diagnostics)));
      }),
    ];
    loadTools().catch(toastFailure);
  }

  /** Makes the text the document, if it can be. `winner` settles what was also changed elsewhere. */
  apply(winner?: Side): void {
    const { document } = this.#session;
    const waiting = document.waiting.peek();
    if (!waiting) return;
    const read = readWaiting(waiting, document.value.peek(), winner);
    if (!("scene" in read)) {
      this.obstacle.value = read;
      return this.#underline("problem" in read ? [{ ...read.problem, severity: "error" }] : []);
    }
    batch(() => {
      document.waiting.value = null;
      this.#adopt(read.scene);
      // The text lacks what was edited elsewhere, so it is written afresh.
      this.#shown = read.isMerged ? undefined : document.value.peek();
    });
    this.#mark(document.diagnostics.peek());
  }

  /** Drops broken text, and shows the document again. */
  discard(): void {
    this.#shown = undefined;
    this.discarded.value = this.#session.document.waiting.peek();
    this.#session.document.waiting.value = null;
    this.#mark(this.#session.document.diagnostics.peek());
    this.#view.focus();
  }

  bringBack(): void {
    this.#session.document.waiting.value = this.discarded.peek();
    this.discarded.value = null;
    this.apply();
  }

  goTo(offset: number): void {
    const anchor = Math.min(offset, this.#view.state.doc.length);
    this.#view.dispatch({ selection: { anchor }, scrollIntoView: true });
    this.#view.focus();
  }

  dispose(): void {
    this.#stops.forEach((stop) => stop());
    this.apply();
    clearTimeout(this.#timer);
    this.#view.destroy();
  }

  #show(scene: Scene, typed?: string): void {
    if (typed === undefined) {
      this.obstacle.value = null;
      if (scene === this.#shown) return;
      this.#recolored = undefined;
    }
    this.#shown = typed === undefined ? scene : undefined;
    const [before, after] = [this.#view.state.doc.toString(), typed ?? formatJson(scene)];
    if (before === after) return;
    const annotations = [FROM_OUTSIDE.of(true), Transaction.addToHistory.of(false)];
    this.#view.dispatch({ changes: smallestChange(before, after), annotations });
  }

  #applySoon(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => (this.#view.composing ? this.#applySoon() : this.apply()), APPLY_DELAY_MS);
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
    this.apply();
    const scene = this.#session.document.value.peek();
    if (this.#session.document.waiting.peek() || scene !== this.#recolored?.scene) return;
    this.#shown = undefined;
    this.#show(scene);
    this.#mark(this.#session.document.diagnostics.peek());
  }

  /** Underlines the document's mistakes, which have paths, where they are in its text. */
  #mark(all: readonly Diagnostic[]): void {
    const diagnostics = all.slice(0, MOST_MARKS);
    const places = diagnostics.length > 0 ? tools.peek()?.locate(this.#view.state.doc.toString(), diagnostics) : [];
    this.#underline((places ?? []).map(({ span }, index) => ({ ...diagnostics[index]!, span })));
  }

  #underline(problems: readonly Pick<Diagnostic, "severity" | "message" | "help" | "span">[]): void {
    const marks = problems.map(({ severity, message, help, span }) => {
      const [from, to] = span ?? [0, 0];
      return { from, to, severity, message: `${message}. ${help ?? ""}` };
    });
    this.#view.dispatch(setDiagnostics(this.#view.state, marks));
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
