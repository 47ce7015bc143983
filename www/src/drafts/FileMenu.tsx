import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { ACCEPT } from "../exchange/accept.ts";
import { useSession } from "../model/session.ts";
import { t } from "../text/drafts/index.ts";
import { Icon } from "../ui/Icon.tsx";
import { hasCommand, letterOf } from "../ui/keys.ts";
import { Menu, MenuItem } from "../ui/Menu.tsx";
import { currentDraft, exampleOf, openOriginal, withTyping } from "./drafts.ts";
import "./drafts.css";
import { DropZone } from "./DropZone.tsx";
import { downloadScene, openFile } from "./files.ts";
import { MyScenes } from "./MyScenes.tsx";
import { removed, unsaved } from "./shelf.ts";

/** The File menu, with `children` as its last items, and beside it whether the scene is saved. */
export function FileMenu({ children }: { children: ComponentChildren }): JSX.Element {
  const session = useSession();
  const picker = useRef<HTMLInputElement>(null);
  const [listing, setListing] = useState(false);
  const draft = currentDraft.value;
  const example = exampleOf(session.origin.value);
  const open = (): void => picker.current!.click();
  const save = (): void => downloadScene(withTyping(session.document.value.peek(), session.document.unfinished.peek()));

  useEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      const act = hasCommand(event) && !event.shiftKey && !event.altKey && { o: open, s: save }[letterOf(event)];
      if (!act) return;
      event.preventDefault();
      act();
    }
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, [session]);

  return (
    <>
      <Menu icon="file" text={t.file}>
        <MenuItem icon="folder" onSelect={() => setListing(true)}>
          {t.myScenes}
        </MenuItem>
        {example !== undefined && (
          <MenuItem icon="reset" disabled={draft === null} onSelect={() => openOriginal(session, example)}>
            {t.backToExample}
          </MenuItem>
        )}
        <hr />
        <MenuItem icon="upload" onSelect={open}>
          {t.open}
        </MenuItem>
        <MenuItem icon="download" onSelect={save}>
          {t.save}
        </MenuItem>
        {children}
      </Menu>
      <SaveState />
      <input
        ref={picker}
        type="file"
        accept={ACCEPT}
        hidden
        onChange={({ currentTarget }) => {
          const [file] = currentTarget.files ?? [];
          if (file) openFile(session, file);
          // Or choosing the same file again would not count as a change.
          currentTarget.value = "";
        }}
      />
      <DropZone />
      {listing && <MyScenes onClose={() => setListing(false)} />}
    </>
  );
}

function SaveState(): JSX.Element {
  const draft = currentDraft.value;
  const failed = draft !== null && (unsaved.value.has(draft) || removed.value.has(draft));
  return (
    <span class={failed ? "save-state failed" : "save-state"} role="status" title={failed ? undefined : t.where}>
      {draft !== null && <Icon name={failed ? "warning" : "check"} />}
      {draft !== null && <span class="wide-only">{failed ? t.notSaved : t.saved}</span>}
    </span>
  );
}
