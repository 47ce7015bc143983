import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { statesOf } from "../model/definition.ts";
import { isRecord } from "../model/path.ts";
import { useSession } from "../model/session.ts";
import { t } from "../text/drafts/index.ts";
import { language } from "../text/index.ts";
import { Button } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { currentDraft, openingOf, whyUnreadable } from "./drafts.ts";
import { downloadJson, downloadScene } from "./files.ts";
import { listDrafts, readDraft, removed, removeDraft, unsaved, writeDraft, type Draft, type Shelved } from "./shelf.ts";

const STATES_NAMED = 6;

export function MyScenes({ onClose }: { onClose: () => void }): JSX.Element {
  const session = useSession();
  // A deleted draft stays in the list until it is closed, so that it can be put back.
  const [drafts, setDrafts] = useState(listDrafts);
  const current = currentDraft.value;
  // The first edit may be saved a moment after the list opens.
  useEffect(() => setDrafts(listDrafts()), [current]);

  function open(shelved: Shelved): void {
    onClose();
    const opening = openingOf(readDraft(shelved.id) ?? shelved);
    if (opening && shelved.id !== current) session.open(opening);
  }

  function toggleDeleted({ id, text }: Shelved): void {
    if (removed.value.has(id)) return void writeDraft(id, text);
    setDrafts(drafts.map((shelved) => (shelved.id === id && readDraft(id)) || shelved));
    removeDraft(id);
  }

  return (
    <Dialog title={t.myScenes} onClose={onClose}>
      {drafts.length === 0 && <p class="empty">{t.none}</p>}
      <ul class="my-scenes">
        {drafts.map((shelved) => {
          const { id, draft, text } = shelved;
          const title = typeof draft?.scene.title === "string" && draft.scene.title ? draft.scene.title : t.untitled;
          const gone = removed.value.has(id);
          return (
            <li key={id} class={gone ? "gone" : ""}>
              <button
                type="button"
                aria-current={id === current}
                disabled={gone || !draft}
                onClick={() => open(shelved)}
              >
                <strong>{title}</strong>
                {unsaved.value.has(id) && <span class="save-state failed">{t.notSaved}</span>}
                <span class="muted">{draft ? summaryOf(draft) : whyUnreadable(shelved)}</span>
              </button>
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
                onClick={() => toggleDeleted(shelved)}
              />
            </li>
          );
        })}
      </ul>
      <p class="muted my-scenes-note">{t.where}</p>
    </Dialog>
  );
}

/** When it was saved and what its states are called: enough to tell untitled drafts apart. */
function summaryOf({ savedAt, scene }: Draft): string {
  const when = new Date(savedAt).toLocaleString(language(), { dateStyle: "medium", timeStyle: "short" });
  const machines = Object.values(isRecord(scene.machines) ? scene.machines : {}).filter(isRecord);
  const states = machines.flatMap(statesOf).slice(0, STATES_NAMED);
  return [when, states.map(({ name }) => name).join(", ")].filter(Boolean).join(" · ");
}
