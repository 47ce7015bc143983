// Ties drafts to the browser: its storage, the tab's history entry, and the moments when a page may end.
import { effect } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { exampleOf, openExample } from "../../player/model/examples.ts";
import { getIn } from "../../editor/model/path.ts";
import type { Opening, Session } from "../../player/model/session.ts";
import { t } from "../../text/drafts/index.ts";
import { dismiss, toast, toastFailure, type Toast } from "../../ui/toast.ts";
import { DRAFT_FORMAT, openingOf, parseEntry, type ParsedEntry } from "./format.ts";
import { Keeper } from "./keeper.ts";
import { forgetPending } from "../../editor/model/pending.ts";
import { Shelf } from "./shelf.ts";

export const shelf = new Shelf(() => localStorage);

export const KeeperContext = createContext<Keeper | null>(null);

export function useKeeper(): Keeper {
  return useContext(KeeperContext)!;
}

export function whyUnreadable({ newer }: ParsedEntry): string {
  return newer === undefined ? t.damaged : t.newer(newer, DRAFT_FORMAT);
}

/**
 * The draft that this entry of the tab's history had open: null for none, and undefined in a new entry. It outlives a
 * reload, and is not copied with the address.
 */
export function draftInHistory(): string | null | undefined {
  return getIn(history.state, ["draft"]) as string | null | undefined;
}

/** The draft as it is now. If it can't be opened, this says why. */
export function draftOpening(id: string): Opening | undefined {
  const entry = shelf.read(id);
  const parsed = entry && parseEntry(entry);
  if (!parsed?.draft) toast({ kind: "warning", text: parsed ? whyUnreadable(parsed) : t.gone });
  return parsed && openingOf(parsed);
}

export function openDraft(session: Session, id: string): void {
  const opening = draftOpening(id);
  if (opening) session.open(opening);
}

/** The id of the latest draft, or of the latest that began as this example. */
export function latestDraft(example: string | null): string | undefined {
  return shelf.list().find(({ draft }) => draft && (example === null || draft.example === example))?.id;
}

/** Saves every change to the open scene from now on. */
export function keepDrafts(session: Session): Keeper {
  if (draftInHistory() === undefined) forgetPending();
  const keeper = new Keeper(session, shelf);
  const noteInHistory = (): void => history.replaceState({ draft: keeper.id.value }, "");
  effect(noteInHistory);
  askToPersist(keeper);

  let offer = offerOther(session);
  session.opened.on(({ origin }) => {
    noteInHistory();
    forgetPending();
    if (offer) dismiss(offer);
    offer = origin.kind === "example" ? offerOther(session) : undefined;
  });

  // A page that was frozen in the background has missed the storage events of that time.
  for (const type of ["storage", "pageshow", "visibilitychange"]) addEventListener(type, () => shelf.refresh());
  for (const type of ["visibilitychange", "pagehide"]) addEventListener(type, () => keeper.flush());
  addEventListener("beforeunload", (event) => {
    keeper.flush();
    if (shelf.holdsRefused) event.preventDefault();
  });
  return keeper;
}

/** Asks the browser not to clear drafts by itself. Firefox asks the user in turn, so wait until there is a draft. */
function askToPersist(keeper: Keeper): void {
  let hasAsked = false;
  keeper.state.subscribe((state) => {
    if (state !== "saved" || hasAsked) return;
    hasAsked = true;
    // There is no `storage` on a page served over plain HTTP. Saving goes on whatever the answer.
    navigator.storage?.persist().catch(() => false);
  });
}

/** Where there is both an example and a draft of it, says which is open and offers the other. */
function offerOther(session: Session): Toast | undefined {
  const origin = session.origin.peek();
  const example = exampleOf(origin);
  const latest = example === undefined ? undefined : latestDraft(example);
  if (example === undefined || latest === undefined) return undefined;
  const openOriginal = (): void => void openExample(session, example).catch(toastFailure);
  const offer =
    origin.kind === "draft"
      ? { text: t.restored, action: { label: t.openOriginal, run: openOriginal } }
      : { text: t.hasDraft, action: { label: t.openDraft, run: () => openDraft(session, latest) } };
  toast(offer);
  return offer;
}
