import { batch, computed, effect, signal, type ReadonlySignal } from "@preact/signals";
import type { Scene } from "stateyard/world/slim";
import { exampleOf } from "../../player/model/examples.ts";
import type { Session } from "../../player/model/session.ts";
import { DRAFT_FORMAT, type Draft, type Entry } from "./format.ts";
import type { Refusal, Shelf } from "./shelf.ts";

const SAVE_DELAY_MS = 250;
/** A huge scene is saved less often, so that saving takes no more than this share of the time. */
const SAVING_SHARE = 0.02;

/** How the open scene stands with its draft. `changed` and `deleted` are what someone has done to the draft since. */
export type SaveState = "no draft" | "saved" | "changed" | "deleted" | Refusal;

/**
 * Saves each change to a tab's open scene. The only draft that it writes is one that the scene was read from or that it
 * has added itself, and only while that is as it left it. Otherwise it goes on with a new one.
 */
export class Keeper {
  readonly shelf: Shelf;
  /** The open scene's draft. An example or a link has none until it is edited. */
  readonly id: ReadonlySignal<string | null> = computed(() => this.#entry.value?.id ?? null);
  readonly state: ReadonlySignal<SaveState> = computed(() => {
    const entry = this.#entry.value;
    if (!entry) return "no draft";
    const present = this.shelf.read(entry.id);
    if (!present) return "deleted";
    return present.text === entry.text ? (this.shelf.refusalOf(entry.id) ?? "saved") : "changed";
  });
  /** An edit went into a copy, because another tab had changed the draft. */
  readonly forked = signal(false);

  readonly #session: Session;
  /** The draft as this tab last read or wrote it. */
  readonly #entry = signal<Entry | undefined>(undefined);
  /** The scene as it opened, if the page can make it again: that needs no draft. */
  #builtIn: Scene | undefined;
  #stopWatching: (() => void) | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #lastSaveMs = 0;

  constructor(session: Session, shelf: Shelf) {
    this.#session = session;
    this.shelf = shelf;
    session.closing.on(() => {
      this.flush();
      this.#stopWatching?.();
    });
    session.opened.on(() => this.#begin());
    this.#begin();
  }

  /** Saves now what is waiting to be saved. */
  flush(): void {
    if (this.#timer === undefined) return;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const start = performance.now();
    // Writing the same again would tell other tabs that the draft has changed.
    const undated = (text = ""): string => text.replace(/"savedAt":\d+/, "");
    if (undated(JSON.stringify(this.#draft())) !== undated(this.#entry.peek()?.text)) this.save();
    this.#lastSaveMs = performance.now() - start;
  }

  save(): void {
    const draft = this.#draft();
    const seen = this.#entry.peek();
    batch(() => {
      if (draft.scene === this.#builtIn && draft.json === undefined) {
        if (seen) this.shelf.remove(seen);
        this.#entry.value = undefined;
        return;
      }
      const text = JSON.stringify(draft);
      const replaced = seen && this.shelf.replace(seen, text);
      if (seen && !replaced && this.shelf.read(seen.id)) this.forked.value = true;
      this.#entry.value = replaced ?? this.shelf.add(text);
    });
  }

  #begin(): void {
    const { document } = this.#session;
    const origin = this.#session.origin.peek();
    this.#builtIn = origin.kind === "example" || origin.kind === "new" ? document.value.peek() : undefined;
    this.#entry.value = origin.kind === "draft" ? origin : undefined;
    this.forked.value = false;
    if (origin.kind === "import") this.save();

    let isFirstRun = true;
    this.#stopWatching = effect(() => {
      void [document.value.value, document.waiting.value, document.unfinished.value];
      if (!isFirstRun) this.#schedule();
      isFirstRun = false;
    });
  }

  #schedule(): void {
    this.#timer ??= setTimeout(() => this.flush(), Math.max(SAVE_DELAY_MS, this.#lastSaveMs / SAVING_SHARE));
    // The first finished edit is saved at once, so that the tab's history names the draft before the user can go Back.
    if (!this.#entry.peek() && this.#session.document.canUndo.peek()) queueMicrotask(() => this.flush());
  }

  #draft(): Draft {
    const { document, origin } = this.#session;
    const [scene, waiting] = [document.withTyping(), document.waiting.peek()];
    const ifAnother = (version: Scene | undefined): Scene | undefined => (version === scene ? undefined : version);
    return {
      format: DRAFT_FORMAT,
      savedAt: Date.now(),
      example: exampleOf(origin.peek()),
      scene,
      good: ifAnother(document.good.peek()),
      json: waiting?.text,
      jsonBase: ifAnother(waiting?.base),
    };
  }
}
