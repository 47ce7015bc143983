import { signal } from "@preact/signals";
import type { Diagnostic, Format, Note } from "stateyard/tools/slim";

/** Something that can be done instead, such as putting the machine into the scene that was open. */
export interface Offer {
  label: string;
  run: () => void;
}

export type ExchangeDialog =
  | { kind: "export"; format: Format }
  /** Text to import, with what is wrong with it if it has been tried. */
  | { kind: "import"; text: string; name?: string; problems?: readonly Diagnostic[] }
  | { kind: "notes"; title: string; notes: readonly Note[]; offer?: Offer };

/** The one that is open. It outlives the menu that asked for it. */
export const dialog = signal<ExchangeDialog | null>(null);

export function closeDialog(): void {
  dialog.value = null;
}
