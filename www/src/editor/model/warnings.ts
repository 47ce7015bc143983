import { effect, signal } from "@preact/signals";
import type { Definition, Diagnostic, Scene } from "stateyard/world/slim";
import type { EditedDocument } from "./document.ts";
import { loadTools, tools } from "./tools.ts";
import { afterFrame } from "../../ui/after-frame.ts";

/** A drag makes an edit on every frame, so a check that takes longer than this waits for a pause. */
const QUICK_MS = 4;
const PAUSE_MS = 150;

/** Keeps `document.warnings` up to date with `check`, followed by `extra`. Returns the function that stops it. */
export function keepWarnings(
  document: EditedDocument<Scene> | EditedDocument<Definition>,
  extra: (checked: readonly Diagnostic[]) => Diagnostic[] = () => [],
): () => void {
  const checked = signal<readonly Diagnostic[]>([]);
  let isQuick = false;
  const stopChecking = effect(() => {
    const [loaded, good] = [tools.value, document.good.value];
    if (!loaded) return undefined;
    function check(): void {
      const start = performance.now();
      checked.value = loaded!.check(good);
      isQuick = performance.now() - start < QUICK_MS;
    }
    if (isQuick) return afterFrame(check);
    const timer = setTimeout(check, PAUSE_MS);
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
