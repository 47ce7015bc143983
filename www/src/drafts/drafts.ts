import { effect, signal, untracked } from "@preact/signals";
import type { Scene } from "stateyard/world/slim";
import { typedJson } from "../json/typed.ts";
import { blankScene } from "../model/blank.ts";
import { diagnosticsOf } from "../model/document.ts";
import { isExample, loadExample } from "../model/examples.ts";
import { getIn } from "../model/path.ts";
import type { Opening, Origin, Session } from "../model/session.ts";
import { t } from "../text/drafts/index.ts";
import { dismiss, toast, toastFailure, type Toast } from "../ui/toast.ts";
import { downloadScene } from "./files.ts";
import { forgetPending } from "./pending.ts";
import {
  DRAFT_FORMAT,
  listDrafts,
  newDraftId,
  readDraft,
  removeDraft,
  unsaved,
  writeDraft,
  type Draft,
  type Shelved,
} from "./shelf.ts";

interface Content extends Pick<Draft, "scene" | "good" | "json"> {
  /** Adds what is being typed in a field to the scene. */
  unfinished?: (scene: Scene) => Scene;
}

const SAVE_DELAY_MS = 250;
/** A huge scene is saved less often, so that saving takes no more than this share of the time. */
const SAVING_SHARE = 0.02;

/** The draft that the open scene is saved as. An example or a link has none until it is edited. */
export const currentDraft = signal<string | null>(null);

export function openingOf({ id, draft }: Shelved): Opening | undefined {
  return draft && { scene: draft.scene, good: draft.good, origin: { kind: "draft", id, example: draft.example } };
}

export function whyUnreadable({ newer }: Shelved): string {
  return newer === undefined ? t.damaged : t.newer(newer, DRAFT_FORMAT);
}

/** After a reload, what this tab had open. On a new visit, the latest draft: of `example`, if the address names one. */
export function restoreDraft(example: string | null): Opening | undefined {
  const own = getIn(history.state, ["draft"]);
  if (own === null || new URLSearchParams(location.search).has("served")) return undefined;
  const shelved = typeof own === "string" ? readDraft(own) : latestDraft(example);
  if (shelved && !shelved.draft) toast({ kind: "warning", text: whyUnreadable(shelved) });
  return shelved && openingOf(shelved);
}

function latestDraft(example: string | null): Shelved | undefined {
  return listDrafts().find(({ draft }) => draft && (example === null || draft.example === example));
}

export function exampleOf(origin: Origin): string | undefined {
  const id = origin.kind === "example" ? origin.id : origin.kind === "draft" ? origin.example : undefined;
  return id !== undefined && isExample(id) ? id : undefined;
}

/** Opens the example that the scene began as. The draft stays on the shelf. */
export function openOriginal(session: Session, id: string): void {
  loadExample(id).then((scene) => session.open({ scene, origin: { kind: "example", id } }), toastFailure);
}

/** Saves every change to the open scene from now on. */
export function keepDrafts(session: Session): void {
  const { document } = session;
  // Only a reload finds a draft, or null, in the tab's history entry.
  if (getIn(history.state, ["draft"]) === undefined) forgetPending();
  let keeper = new Keeper(session);
  let offer = offerOther(session);
  session.opened.on(() => {
    keeper.save();
    forgetPending();
    keeper = new Keeper(session);
    if (offer) dismiss(offer);
    offer = session.origin.peek().kind === "example" ? offerOther(session) : undefined;
  });
  effect(() => {
    const [scene, good, json] = [document.value.value, document.good.value, typedJson.value ?? undefined];
    const unfinished = document.unfinished.value ?? undefined;
    const edited = document.canUndo.value || document.canRedo.value;
    untracked(() => keeper.notice({ scene, good, json, unfinished }, edited));
  });

  addEventListener("visibilitychange", () => keeper.save());
  addEventListener("pagehide", () => keeper.save());
  addEventListener("beforeunload", (event) => {
    keeper.save();
    if (unsaved.peek().size > 0) event.preventDefault();
  });
}

/** Where there is both an example and a draft of it, says which is open and offers the other. */
function offerOther(session: Session): Toast | undefined {
  const origin = session.origin.peek();
  const example = exampleOf(origin);
  const latest = example === undefined ? undefined : latestDraft(example);
  if (example === undefined || !latest) return undefined;
  const offer =
    origin.kind === "draft"
      ? { text: t.restored, action: { label: t.openOriginal, run: () => openOriginal(session, example) } }
      : {
          text: t.hasDraft,
          action: { label: t.openDraft, run: () => session.open(openingOf(readDraft(latest.id) ?? latest)!) },
        };
  toast(offer);
  return offer;
}

/** Keeps one opened scene. */
class Keeper {
  readonly #session: Session;
  readonly #origin: Origin;
  /** The scene as it opened, if the page can make it again: that needs no draft. */
  readonly #builtIn: Scene | undefined;
  /** What the shelf held when this tab last read or wrote it. */
  #seen: Shelved | undefined;
  #latest: Content;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #warned = false;
  #lastSaveMs = 0;

  constructor(session: Session) {
    const origin = session.origin.peek();
    const scene = session.document.value.peek();
    this.#session = session;
    this.#origin = origin;
    // An imported scene may exist nowhere else, so it is kept before any edit, but only once.
    const imported = origin.kind === "file" || (origin.kind === "new" && !isSame(scene, blankScene()));
    const seen = origin.kind === "draft" ? readDraft(origin.id) : imported ? twinOf(scene) : undefined;
    this.#builtIn = !imported && (origin.kind === "example" || origin.kind === "new") ? scene : undefined;
    this.#latest = { scene, json: seen?.draft?.json };
    this.#become(seen);
    typedJson.value = this.#latest.json ?? null;
    if (imported && !seen) this.#schedule();
  }

  notice(content: Content, edited: boolean): void {
    const sameScene = content.scene === this.#latest.scene;
    const sameTyping = content.json === this.#latest.json && content.unfinished === this.#latest.unfinished;
    // A change that can't be undone is another scene being opened, which gets a keeper of its own.
    if (sameScene ? sameTyping : !edited) return;
    this.#latest = content;
    this.#schedule();
  }

  save(): void {
    if (this.#timer === undefined) return;
    clearTimeout(this.#timer);
    this.#timer = undefined;

    const shelved = this.#seen && readDraft(this.#seen.id);
    const taken = shelved !== undefined && shelved.text !== this.#seen?.text;
    const id = taken ? undefined : this.#seen?.id;
    const { good, json } = this.#latest;
    const scene = withTyping(this.#latest.scene, this.#latest.unfinished);
    if (scene === this.#builtIn && json === undefined) {
      if (id !== undefined) removeDraft(id);
      return this.#become(undefined);
    }
    if (taken) toast({ kind: "warning", text: t.forked });
    this.#write(id ?? newDraftId(), { scene, good: good === scene ? undefined : good, json });
  }

  #write(id: string, content: Content): void {
    const start = performance.now();
    const example = exampleOf(this.#origin);
    const draft: Draft = { format: DRAFT_FORMAT, savedAt: Date.now(), example, ...content };
    const text = JSON.stringify(draft);
    const refusal = writeDraft(id, text);
    this.#lastSaveMs = performance.now() - start;
    this.#become({ id, text, draft });
    if (refusal && !this.#warned) {
      const run = (): void => downloadScene(this.#session.document.value.peek());
      toast({ kind: "warning", text: t.storage[refusal], action: { label: t.download, run } });
    }
    this.#warned = refusal !== undefined;
  }

  #schedule(): void {
    this.#timer ??= setTimeout(() => this.save(), Math.max(SAVE_DELAY_MS, this.#lastSaveMs / SAVING_SHARE));
  }

  /** The tab's history entry names its draft: that outlives a reload, and is not copied with the address. */
  #become(shelved: Shelved | undefined): void {
    this.#seen = shelved;
    currentDraft.value = shelved?.id ?? null;
    if (getIn(history.state, ["draft"]) !== currentDraft.peek())
      history.replaceState({ draft: currentDraft.peek() }, "");
  }
}

/** The scene with what is being typed in a field, as far as it has a place for that. */
export function withTyping(scene: Scene, unfinished?: Content["unfinished"] | null): Scene {
  try {
    return unfinished?.(scene) ?? scene;
  } catch (error) {
    // A new name that is empty or taken.
    diagnosticsOf(error);
    return scene;
  }
}

function twinOf(scene: Scene): Shelved | undefined {
  return listDrafts().find(({ draft }) => draft && draft.json === undefined && isSame(draft.scene, scene));
}

function isSame(a: Scene, b: Scene): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}
