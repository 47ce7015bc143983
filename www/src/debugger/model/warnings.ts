import { effect, signal } from "@preact/signals";
import type { Definition, Diagnostic, Scene } from "stateyard/world/slim";
import type { EditedDocument } from "../../model/document.ts";
import { loadTools, tools } from "../../model/tools.ts";

/** A drag makes an edit on every frame, so `check` waits for a pause. */
const PAUSE_MS = 120;

/** Keeps `document.warnings` up to date with `check`, followed by `extra`. Returns the function that stops it. */
export function keepWarnings(
  document: EditedDocument<Scene> | EditedDocument<Definition>,
  extra: (checked: readonly Diagnostic[]) => Diagnostic[] = () => [],
): () => void {
  const checked = signal<readonly Diagnostic[]>([]);
  const stopChecking = effect(() => {
    const [loaded, good] = [tools.value, document.good.value];
    if (!loaded) return undefined;
    const timer = setTimeout(() => (checked.value = loaded.check(good)), PAUSE_MS);
    return () => clearTimeout(timer);
  });
  const stopShowing = effect(() => {
    // While the document is broken, its rows may not be where the last good version had them.
    const isBroken = document.errors.value.length > 0;
    document.warnings.value = isBroken ? [] : [...checked.value, ...extra(checked.value)];
  });
  void loadTools();
  return () => {
    stopChecking();
    stopShowing();
  };
}
