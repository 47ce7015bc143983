import { signal } from "@preact/signals";
import type { Diagnostic, Format, Imported } from "stateyard/tools/slim";

export type ExchangeDialog =
  | { kind: "export"; format: Format }
  | { kind: "starter" }
  /** Text to import, with what is wrong with it if it has been tried. `name` is its file's. */
  | { kind: "import"; text: string; name?: string; problems?: readonly Diagnostic[] }
  /** A machine that has been read, and waits to be told where to go. */
  | { kind: "destination"; imported: Imported; name?: string };

/** The one that is open. It outlives the menu that asked for it. */
export const dialog = signal<ExchangeDialog | null>(null);

/** What was last typed under "Import from text", until it is imported: closing the dialog does not lose it. */
export const typedImport = signal("");

export function closeDialog(): void {
  dialog.value = null;
}
