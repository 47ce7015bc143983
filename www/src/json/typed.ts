import { signal } from "@preact/signals";

/** Text in the JSON view that the document does not have yet, mostly because it is broken. Drafts keep it too. */
export const typedJson = signal<string | null>(null);
