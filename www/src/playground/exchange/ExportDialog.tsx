import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Format, Note } from "stateyard/tools/slim";
import type { Scene } from "stateyard/world/slim";
import { download, fileName } from "../../ui/download.ts";
import { WaitingNotice } from "../json/WaitingNotice.tsx";
import { useSession } from "../../player/model/session.ts";
import type { Tools } from "../../editor/model/tools.ts";
import { t } from "../../text/exchange/index.ts";
import { Button } from "../../ui/Button.tsx";
import { CopyButton } from "../../ui/CopyButton.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { closeDialog, dialog } from "./dialogs.ts";
import { Notes } from "./Notes.tsx";
import { attemptText, Obstacles, Preview, useDialogTools, type Outcome } from "./Output.tsx";

function write(loaded: Tools, scene: Scene, machine: string, format: Format): Outcome & { notes: Note[] } {
  const notes: Note[] = [];
  return { ...attemptText(() => loaded.export_machine(scene, format, { machine, notes })), notes };
}

/** The machine on show in another format, with what that can't hold. */
export function ExportDialog({ format }: { format: Format }): JSX.Element | null {
  const session = useSession();
  const [loaded, scene, machine] = [useDialogTools(), session.document.value.value, session.machineName.value];
  const outcome = useMemo(() => loaded && write(loaded, scene, machine, format), [loaded, scene, machine, format]);
  if (!loaded || !outcome) return null;
  const { text, notes, problems } = outcome;

  function save(content: string): void {
    const { extensions, media_type } = loaded!.FORMATS.find((entry) => entry.format === format)!;
    // C# programmers name a file for its class.
    const type = format === "csharp" && /^public sealed class (\S+)/m.exec(content)?.[1];
    const name = type ? `${type}.cs` : fileName(machine, extensions[0]!);
    download(name, new Blob([content], { type: `${media_type};charset=utf-8` }));
  }

  function forClipboard(content: string): string {
    // A spreadsheet splits pasted text at tabs, not at commas.
    const pasteable = format === "csv" ? write(loaded!, scene, machine, "tsv").text! : content;
    return pasteable.replace(/^\uFEFF/, "");
  }

  return (
    <Dialog title={t.exportTitle(machine)} wide onClose={closeDialog}>
      <div class="exchange-formats" role="radiogroup" aria-label={t.format}>
        {loaded.FORMATS.filter((entry) => entry.format !== "tsv").map((entry) => (
          <label key={entry.format} class={entry.format === format ? "chosen" : ""}>
            <input
              type="radio"
              name="format"
              checked={entry.format === format}
              autofocus={entry.format === format}
              onChange={() => (dialog.value = { kind: "export", format: entry.format })}
            />
            {entry.label}
          </label>
        ))}
      </div>
      {text === undefined ? (
        <Obstacles heading={t.cannotExport} problems={problems} scene={scene} />
      ) : (
        <>
          <Preview key={format} label={t.exported} text={text} />
          <Notes notes={notes} />
          <WaitingNotice />
          <div class="dialog-actions">
            <CopyButton key={format} text={() => forClipboard(text)} />
            <Button kind="primary" icon="download" onClick={() => save(text)}>
              {t.download}
            </Button>
          </div>
        </>
      )}
    </Dialog>
  );
}
