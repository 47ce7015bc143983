import { effect } from "@preact/signals";
import { draftInHistory, draftOpening, latestDraft } from "../drafts/tab.ts";
import { exampleOf, exampleOpening, EXAMPLES } from "../../player/model/examples.ts";
import type { Opening, Session } from "../../player/model/session.ts";
import { readLink } from "../../player/handover/link.ts";
import { openingOfParcel, sceneFrom } from "../../player/handover/parcel.ts";
import { followServedFile } from "./served.ts";
import { toast, toastFailure } from "../../ui/toast.ts";

const option = (name: string): string | null => new URLSearchParams(location.search).get(name);

/** What the address asks for: a shared link, else a draft, else an example. */
export async function addressOpening(): Promise<Opening> {
  const example = option("example");
  const own = draftInHistory();
  const link = await linkOpening();
  if (link) return link;
  // A reload or Back finds what the tab had open. A new visit takes up the latest draft.
  const draft = option("served") !== null ? null : own === undefined ? latestDraft(example) : own;
  return (
    (draft ? draftOpening(draft) : undefined) ??
    (await exampleOpening(example ?? EXAMPLES[0]).catch(toastFailure)) ??
    exampleOpening(EXAMPLES[0])
  );
}

/** Keeps the address and the open scene in step, through reloads, pasted links, Back and Forward. */
export function followAddress(session: Session): void {
  session.opened.on(({ origin }) =>
    changeAddress((url) => {
      const example = exampleOf(origin);
      if (example) url.searchParams.set("example", example);
      else url.searchParams.delete("example");
      if (origin.kind !== "link") url.hash = "";
    }),
  );
  effect(() => {
    const { canUndo, unfinished, waiting } = session.document;
    // A reload would open the link again, and not the draft.
    if ((canUndo.value || unfinished.value || waiting.value) && location.hash) changeAddress((url) => (url.hash = ""));
  });
  addEventListener("popstate", async () => {
    const isNewEntry = draftInHistory() === undefined;
    // Only the server can send its file again.
    if (option("served") !== null && !location.hash) return location.reload();
    const opening = await (isNewEntry ? linkOpening() : addressOpening());
    if (opening) session.open(opening);
  });

  let hasOpenedServed = false;
  followServedFile((text, name) => {
    try {
      const scene = sceneFrom(text);
      if (!hasOpenedServed) session.open({ scene, origin: { kind: "served" } });
      else if (session.origin.peek().kind === "served") session.document.edit(() => scene, { verbatim: true });
      hasOpenedServed = true;
    } catch (error) {
      toast({ kind: "error", text: `${name}: ${(error as Error).message}` });
    }
  });
}

export function changeAddress(change: (url: URL) => void): void {
  const url = new URL(location.href);
  change(url);
  history.replaceState(history.state, "", url);
}

async function linkOpening(): Promise<Opening | undefined> {
  try {
    const parcel = await readLink(location.hash);
    return parcel && openingOfParcel(parcel);
  } catch (error) {
    return toastFailure(error);
  }
}
