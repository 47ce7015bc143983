import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { CopyScene } from "../drafts/CopyScene.tsx";
import { saveAsFile } from "../drafts/files.ts";
import { MyScenes, myScenes } from "../drafts/MyScenes.tsx";
import { SaveState } from "../drafts/SaveState.tsx";
import { useKeeper } from "../drafts/tab.ts";
import { exampleOf, openExample } from "../../player/model/examples.ts";
import { useSession } from "../../player/model/session.ts";
import { t } from "../../text/drafts/index.ts";
import { hasCommand, letterOf } from "../../ui/keys.ts";
import { Menu, MenuItem } from "../../ui/Menu.tsx";
import { toastFailure } from "../../ui/toast.ts";
import { DropZone } from "./DropZone.tsx";
import { ExchangeItems } from "./panels.ts";

/** The File menu, and beside it whether the scene is saved. */
export function FileMenu(): JSX.Element {
  const session = useSession();
  const keeper = useKeeper();
  const picker = useRef<HTMLInputElement>(null);
  const [isCopying, setCopying] = useState(false);
  const example = exampleOf(session.origin.value);
  const open = (): void => picker.current!.click();
  const save = (): void => saveAsFile(session);

  function openFile(file: File): void {
    import("../exchange/open.ts").then((exchange) => exchange.openFile(session, file)).catch(toastFailure);
  }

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
        <MenuItem icon="folder" onSelect={() => (keeper.flush(), (myScenes.value = {}))}>
          {t.myScenes}
        </MenuItem>
        {example !== undefined && (
          <MenuItem
            icon="reset"
            disabled={keeper.id.value === null}
            onSelect={() => openExample(session, example).catch(toastFailure)}
          >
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
        <MenuItem icon="copy" onSelect={() => setCopying(true)}>
          {t.copy}
        </MenuItem>
        <ExchangeItems />
      </Menu>
      <SaveState />
      {/* No `accept`: iOS greys out the files whose extension it does not know, and formats are told by their content. */}
      <input
        ref={picker}
        type="file"
        hidden
        onChange={({ currentTarget }) => {
          const [file] = currentTarget.files ?? [];
          if (file) openFile(file);
          // Or choosing the same file again would not count as a change.
          currentTarget.value = "";
        }}
      />
      <DropZone onDrop={openFile} />
      {myScenes.value && <MyScenes />}
      {isCopying && <CopyScene onClose={() => setCopying(false)} />}
    </>
  );
}
