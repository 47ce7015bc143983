import { isRecord } from "../../editor/model/path.ts";
import { t } from "../../text/drafts/index.ts";
import type { Shelf } from "./shelf.ts";

const ARCHIVE_FORMAT = 1;

/** Every draft in one file. Each is the text that storage holds, so a damaged or newer one is kept as well. */
export function archiveOf(shelf: Shelf): string {
  return `${JSON.stringify({ format: ARCHIVE_FORMAT, drafts: shelf.list().map(({ text }) => text) }, null, 2)}\n`;
}

/** The drafts in this text, or undefined if it is no archive. Throws if it is one in a later format. */
export function readArchive(text: string): string[] | undefined {
  let archive: unknown;
  try {
    archive = JSON.parse(text.trimStart());
  } catch {
    return undefined;
  }
  if (!isRecord(archive) || !("drafts" in archive) || typeof archive.format !== "number") return undefined;
  if (archive.format > ARCHIVE_FORMAT) throw new Error(t.newerArchive(archive.format, ARCHIVE_FORMAT));
  if (!Array.isArray(archive.drafts)) return undefined;
  return archive.drafts.map((draft: unknown) => (typeof draft === "string" ? draft : JSON.stringify(draft)));
}

/** Adds the drafts that the shelf does not hold yet, and returns how many those were. */
export function restoreDrafts(shelf: Shelf, drafts: readonly string[]): number {
  const held = new Set(shelf.list().map(({ text }) => text));
  const missing = [...new Set(drafts)].filter((text) => !held.has(text));
  for (const text of missing) shelf.add(text);
  return missing.length;
}
