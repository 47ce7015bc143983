import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import type { Diagnostic, Format, Note } from "stateyard/tools/slim";
import type { Scene } from "stateyard/world/slim";
import { download, fileName } from "../../ui/download.ts";
import { WaitingNotice } from "../json/WaitingNotice.tsx";
import { diagnosticsOf } from "../../editor/model/document.ts";
import { describePlace } from "../../editor/model/place.ts";
import { useSession } from "../../player/model/session.ts";
import { loadTools, tools, type Tools } from "../../editor/model/tools.ts";
import { t } from "../../text/exchange/index.ts";
import { Button } from "../../ui/Button.tsx";
import { CopyButton } from "../../ui/CopyButton.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { Problem } from "../../ui/Problem.tsx";
import { toastFailure } from "../../ui/toast.ts";
import { closeDialog, dialog } from "./dialogs.ts";
import { Notes } from "./Notes.tsx";

const LONGEST_PREVIEW = 100_000;

interface Outcome {
  text?: string;
  notes: Note[];
  problems: readonly Diagnostic[];
}

function write(loaded: Tools, scene: Scene, machine: string, format: Format): Outcome {
  const notes: Note[] = [];
  try {
    return { text: loaded.export_machine(scene, format, { machine, notes }), notes, problems: [] };
  } catch (error) {
    return { notes, problems: diagnosticsOf(error) };
  }
}

/** The machine on show in another format, with what that can't hold. */
export function ExportDialog({ format }: { format: Format }): JSX.Element | null {
  const session = useSession();
  const [loaded, scene, machine] = [tools.value, session.document.value.value, session.machineName.value];
  const outcome = useMemo(() => loaded && write(loaded, scene, machine, format), [loaded, scene, machine, format]);
  useEffect(() => void loadTools().catch((error: unknown) => (toastFailure(error), closeDialog())), []);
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
        <div class="exchange-problems">
          <p class="muted">{t.cannotExport}</p>
          {problems.slice(0, 50).map((problem, index) => (
            <Problem key={index} diagnostic={problem} where={describePlace(scene, problem.path)} />
          ))}
        </div>
      ) : (
        <>
          <textarea
            key={format}
            class="input exchange-text"
            aria-label={t.exported}
            readOnly
            wrap="off"
            value={text.length > LONGEST_PREVIEW ? `${text.slice(0, LONGEST_PREVIEW)}\n…` : text}
          />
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
