import type { Scene } from "stateyard/world/slim";
import { isRecord } from "../../editor/model/path.ts";
import type { Opening } from "../../player/model/session.ts";

export const DRAFT_FORMAT = 1;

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
  /** The version that `json` was typed over, if that is another. */
  jsonBase?: Scene;
}

/** A draft's entry in storage, as it was when it was read. */
export interface Entry {
  id: string;
  text: string;
}

export interface ParsedEntry extends Entry {
  /** Absent if it is damaged or `newer`. */
  draft?: Draft;
  /** Its format, if that is a later one. */
  newer?: number;
}

export function parseEntry(entry: Entry): ParsedEntry {
  try {
    const draft = JSON.parse(entry.text) as Draft;
    if (draft.format > DRAFT_FORMAT) return { ...entry, newer: draft.format };
    const isWhole = draft.format === DRAFT_FORMAT && isRecord(draft.scene) && Number.isFinite(draft.savedAt);
    return isWhole ? { ...entry, draft } : entry;
  } catch {
    return entry;
  }
}

export function openingOf({ id, text, draft }: ParsedEntry): Opening | undefined {
  if (!draft) return undefined;
  const { scene, good, json, jsonBase, example } = draft;
  const waiting = typeof json === "string" ? { text: json, base: jsonBase ?? scene } : undefined;
  return { scene, good, waiting, origin: { kind: "draft", id, text, example } };
}

/** For sorting: the latest first. */
export function byLatest(a: ParsedEntry, b: ParsedEntry): number {
  return (b.draft?.savedAt ?? 0) - (a.draft?.savedAt ?? 0) || a.id.localeCompare(b.id);
}
