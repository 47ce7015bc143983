import type { Scene } from "stateyard/world/slim";
import { t } from "../../text/mistakes/index.ts";
import type { EditedDocument } from "../../editor/model/document.ts";

/**
 * The version that runs in place of a scene with mistakes. Undefined if there are no mistakes, or if the scene came
 * with them: then all that stands in for it is an arena with no groups.
 */
export function lastGood({ errors, good }: EditedDocument<Scene>): Scene | undefined {
  return errors.value.length > 0 && good.value.groups?.length > 0 ? good.value : undefined;
}

/** How many mistakes the scene has, and what runs until they are fixed. */
export function summariseMistakes(document: EditedDocument<Scene>): string {
  return (lastGood(document) ? t.heldBack : t.nothingRuns)(document.errors.value.length);
}
