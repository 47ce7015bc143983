import { signal } from "@preact/signals";
import type { Scene } from "stateyard/world/slim";
import { isRecord } from "../model/path.ts";

export const DRAFT_FORMAT = 1;
const PREFIX = "stateyard.draft.";

export interface Draft {
  format: typeof DRAFT_FORMAT;
  /** Milliseconds since 1970. */
  savedAt: number;
  /** The example that it began as. */
  example?: string;
  /** As typed, mistakes and all. */
  scene: Scene;
  /** The last version that ran, if that is another. */
  good?: Scene;
  /** What was in the JSON view, if the scene did not have it yet. */
  json?: string;
}

export interface Shelved {
  id: string;
  /** As it is stored. */
  text: string;
  /** Absent if it is damaged or `newer`. */
  draft?: Draft;
  /** Its format, if that is a later one. */
  newer?: number;
}

/** Drafts that storage refused. They last as long as this tab does. */
export const unsaved = signal<ReadonlyMap<string, string>>(new Map());

/** Drafts that this tab has deleted, and not written again. */
export const removed = signal<ReadonlySet<string>>(new Set());

// Each draft has a key of its own, so that tabs which save different ones never write the same place.

export function readDraft(id: string): Shelved | undefined {
  const text = unsaved.peek().get(id) ?? fromStorage(() => localStorage.getItem(PREFIX + id));
  return typeof text === "string" ? { id, text, ...parse(text) } : undefined;
}

/** The latest first. */
export function listDrafts(): Shelved[] {
  const keys = fromStorage(() => Object.keys(localStorage)) ?? [];
  const ids = keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  return [...new Set([...ids, ...unsaved.peek().keys()])]
    .flatMap((id) => readDraft(id) ?? [])
    .sort((a, b) => (b.draft?.savedAt ?? 0) - (a.draft?.savedAt ?? 0));
}

/** Returns why storage refused it, if it did. */
export function writeDraft(id: string, text: string): "full" | "blocked" | undefined {
  if (removed.peek().has(id)) removed.value = new Set([...removed.peek()].filter((other) => other !== id));
  try {
    localStorage.setItem(PREFIX + id, text);
    return void forget(id);
  } catch (error) {
    unsaved.value = new Map(unsaved.peek()).set(id, text);
    return error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "blocked";
  }
}

export function removeDraft(id: string): void {
  forget(id);
  removed.value = new Set(removed.peek()).add(id);
  fromStorage(() => localStorage.removeItem(PREFIX + id));
  // There may be room now.
  for (const [other, text] of unsaved.peek()) writeDraft(other, text);
}

export function newDraftId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

function forget(id: string): void {
  if (unsaved.peek().has(id)) unsaved.value = new Map([...unsaved.peek()].filter(([other]) => other !== id));
}

/** Where storage is blocked, even naming it throws. That is reported when there is something to save. */
export function fromStorage<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

function parse(text: string): Pick<Shelved, "draft" | "newer"> {
  try {
    const draft = JSON.parse(text) as Draft;
    if (draft.format > DRAFT_FORMAT) return { newer: draft.format };
    return draft.format === DRAFT_FORMAT && isRecord(draft.scene) && Number.isFinite(draft.savedAt) ? { draft } : {};
  } catch {
    return {};
  }
}
