import { effect } from "@preact/signals";
import { restoreDraft } from "../drafts/drafts.ts";
import { EXAMPLES, loadExample } from "../model/examples.ts";
import type { Opening, Session } from "../model/session.ts";
import { readLink } from "../share/link.ts";
import { openingOfParcel, sceneFrom } from "../share/parcel.ts";
import { followServedFile } from "../share/served.ts";
import { toast, toastFailure } from "../ui/toast.ts";

export async function exampleOpening(id: string): Promise<Opening> {
  return { scene: await loadExample(id), origin: { kind: "example", id } };
}

/** What the address asks for: a shared link, else a draft, else an example. */
export async function firstOpening(): Promise<Opening> {
  const example = new URLSearchParams(location.search).get("example");
  return (
    (await linkOpening()) ??
    restoreDraft(example) ??
    (await exampleOpening(example ?? EXAMPLES[0]).catch(toastFailure)) ??
    exampleOpening(EXAMPLES[0])
  );
}

/** Keeps the address in step with the open scene, so that reloading or copying it gives what is on the page. */
export function followAddress(session: Session): void {
  session.opened.on(({ origin }) =>
    changeAddress((url) => {
      const example = origin.kind === "example" ? origin.id : origin.kind === "draft" ? origin.example : undefined;
      if (example) url.searchParams.set("example", example);
      else url.searchParams.delete("example");
      if (origin.kind !== "link") url.hash = "";
    }),
  );
  effect(() => {
    const { canUndo, unfinished } = session.document;
    // A reload would open the link again, and not the draft.
    if ((canUndo.value || unfinished.value) && location.hash) changeAddress((url) => (url.hash = ""));
  });
  addEventListener("hashchange", async () => {
    const opening = await linkOpening();
    if (opening) session.open(opening);
  });

  let served: Opening["origin"] | undefined;
  followServedFile((text, name) => {
    try {
      const scene = sceneFrom(text);
      if (!served) session.open({ scene, origin: (served = { kind: "file", name }) });
      else if (session.origin.peek() === served) session.document.edit(() => scene, { verbatim: true });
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
