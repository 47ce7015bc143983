import { to_scene, type Diagnostic, type Scene } from "stateyard/world/slim";
import type { EditedDocument, WaitingText } from "../../editor/model/document.ts";
import { isRecord, type Path } from "../../editor/model/path.ts";
import { tools } from "../../editor/model/tools.ts";
import { t } from "../../text/json/index.ts";
import { merge, type Side } from "./merge.ts";

/** Why text can't become the document. */
export type Obstacle = { problem: Pick<Diagnostic, "message" | "help" | "span"> } | { conflicts: Path[] };

export function typeText(document: EditedDocument<Scene>, text: string): void {
  document.waiting.value = { text, base: document.waiting.peek()?.base ?? document.value.peek() };
}

/**
 * The scene that waiting text stands for, with whatever has been edited elsewhere since it was typed. If both changed
 * the same thing, the user must name a `winner`.
 */
export function readWaiting(
  { text, base }: WaitingText<Scene>,
  present: Scene,
  winner?: Side,
): { scene: Scene; isMerged: boolean } | Obstacle {
  const read = readScene(text);
  if ("problem" in read) return read;
  if (base === present) return { scene: read.scene, isMerged: false };
  const { value, conflicts } = merge(base, read.scene, present, winner ?? "text");
  return conflicts.length > 0 && !winner ? { conflicts } : { scene: value as Scene, isMerged: true };
}

function readScene(text: string): { scene: Scene } | Extract<Obstacle, { problem: unknown }> {
  try {
    const value: unknown = JSON.parse(text.trimStart());
    // What is nested too deeply to be written out again could not be saved.
    JSON.stringify(value);
    if (isRecord(value)) return { scene: to_scene(value) };
    return { problem: { message: t.notAnObject, help: null, span: null } };
  } catch (error) {
    return { problem: tools.peek()?.check(text)[0] ?? { message: (error as Error).message, help: null, span: null } };
  }
}
