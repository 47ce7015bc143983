import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { statesOf } from "../../editor/model/definition.ts";
import { isRecord } from "../../editor/model/path.ts";
import { useSession } from "../../player/model/session.ts";
import { t } from "../../text/drafts/index.ts";
import { language } from "../../text/index.ts";
import { Button } from "../../ui/Button.tsx";
import { CopyButton } from "../../ui/CopyButton.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { archiveOf } from "./archive.ts";
import { downloadJson, downloadScene } from "./files.ts";
import { byLatest, type Draft, type ParsedEntry } from "./format.ts";
import { openDraft, useKeeper, whyUnreadable } from "./tab.ts";

const STATES_NAMED = 6;

/** Set while the list is open. `restored` is how many scenes a file of them has just added. */
export const myScenes = signal<{ restored?: number } | null>(null);

export function MyScenes(): JSX.Element {
  const session = useSession();
  const keeper = useKeeper();
  const { shelf } = keeper;
  // A deleted draft stays in the list until it is closed, so that it can be put back.
  const [deleted, setDeleted] = useState<readonly ParsedEntry[]>([]);
  const kept = shelf.list();
  const restored = myScenes.value?.restored;
  const close = (): void => void (myScenes.value = null);
  const isOpen = (id: string): boolean => id === keeper.id.value && keeper.state.value !== "changed";

  function open(id: string): void {
    close();
    if (!isOpen(id)) openDraft(session, id);
  }

  function toggleDeleted(entry: ParsedEntry): void {
    if (deleted.includes(entry)) {
      shelf.add(entry.text, entry.id);
      setDeleted(deleted.filter((other) => other !== entry));
    } else if (shelf.remove(entry)) setDeleted([...deleted, entry]);
  }

  function duplicate(draft: Draft): void {
    const scene = { ...draft.scene, title: t.copyOf(titleOf(draft)) };
    const good = draft.good && { ...draft.good, title: scene.title };
    const jsonBase = draft.json === undefined ? undefined : (draft.jsonBase ?? draft.scene);
    shelf.add(JSON.stringify({ ...draft, savedAt: Date.now(), scene, good, jsonBase }));
  }

  return (
    <Dialog title={t.myScenes} onClose={close}>
      {restored !== undefined && <p class="callout my-scenes-restored">{t.restoredAll(restored)}</p>}
      {kept.length + deleted.length === 0 && <p class="empty">{t.none}</p>}
      <ul class="my-scenes">
        {[...kept, ...deleted].sort(byLatest).map((entry) => {
          const { id, draft, text } = entry;
          const title = titleOf(draft);
          const gone = deleted.includes(entry);
          return (
            <li key={id} class={gone ? "gone" : ""}>
              <button type="button" aria-current={isOpen(id)} disabled={gone || !draft} onClick={() => open(id)}>
                <strong>{title}</strong>
                {shelf.refusalOf(id) && <span class="save-state failed">{t.notSaved}</span>}
                <span class="muted">{draft ? summaryOf(draft) : whyUnreadable(entry)}</span>
                {draft?.json !== undefined && <span class="my-scenes-waiting">{t.hasWaiting}</span>}
              </button>
              {draft && (
                <Button
                  kind="quiet"
                  icon="duplicate"
                  label={t.duplicate(title)}
                  disabled={gone}
                  onClick={() => duplicate(draft)}
                />
              )}
              <Button
                kind="quiet"
                icon="download"
                label={t.downloadNamed(title)}
                onClick={() => (draft ? downloadScene(draft.scene) : downloadJson("draft", text))}
              />
              <Button
                kind="quiet"
                icon={gone ? "undo" : "trash"}
                label={gone ? t.putBack(title) : t.remove(title)}
                onClick={() => toggleDeleted(entry)}
              />
            </li>
          );
        })}
      </ul>
      <p class="muted my-scenes-note">{t.where}</p>
      {kept.length > 0 && (
        <div class="dialog-actions">
          <CopyButton text={() => archiveOf(shelf)}>{t.copyAll}</CopyButton>
          <Button kind="primary" icon="download" onClick={() => downloadJson("stateyard scenes", archiveOf(shelf))}>
            {t.saveAll}
          </Button>
        </div>
      )}
    </Dialog>
  );
}

function titleOf(draft: Draft | undefined): string {
  return typeof draft?.scene.title === "string" && draft.scene.title ? draft.scene.title : t.untitled;
}

/** When it was saved and what its states are called: enough to tell untitled drafts apart. */
function summaryOf({ savedAt, scene }: Draft): string {
  const when = new Date(savedAt).toLocaleString(language(), { dateStyle: "medium", timeStyle: "short" });
  const machines = Object.values(isRecord(scene.machines) ? scene.machines : {}).filter(isRecord);
  const states = machines.flatMap(statesOf).slice(0, STATES_NAMED);
  return [when, states.map(({ name }) => name).join(", ")].filter(Boolean).join(" · ");
}
