import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Diagnostic } from "stateyard/tools/slim";
import { diagnosticsOf } from "../../editor/model/document.ts";
import { describePlace } from "../../editor/model/place.ts";
import { useSession } from "../../player/model/session.ts";
import { loadTools } from "../../editor/model/tools.ts";
import { t } from "../../text/exchange/index.ts";
import { t as ui } from "../../text/ui/index.ts";
import { Button } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { Problem } from "../../ui/Problem.tsx";
import { toastFailure } from "../../ui/toast.ts";
import { VERBATIM } from "../../ui/verbatim.ts";
import { closeDialog, typedImport } from "./dialogs.ts";
import { openText } from "./open.ts";

const EXAMPLE = "stateDiagram-v2\n    [*] --> Idle\n    Idle --> Chase : see player\n    Chase --> Idle : lose player";

/** A text box takes seconds to lay out more than this. */
const LONGEST_EDITABLE = 500_000;

interface ImportDialogProps {
  text: string;
  /** Of the file that the text came from. */
  name?: string;
  problems?: readonly Diagnostic[];
}

/** Takes pasted text, and lets a file that was refused be mended in place. */
export function ImportDialog({ text, name, problems: first = [] }: ImportDialogProps): JSX.Element {
  const session = useSession();
  const field = useRef<HTMLTextAreaElement>(null);
  const [problems, setProblems] = useState(first);
  const isEditable = text.length <= LONGEST_EDITABLE && (name === undefined || text !== "");

  async function submit(): Promise<void> {
    const tools = await loadTools();
    try {
      openText(session, tools, field.current!.value, name);
    } catch (error) {
      setProblems(diagnosticsOf(error));
    }
  }

  function showLine(line: number): void {
    const box = field.current!;
    const lines = box.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, 0);
    box.focus();
    box.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
    box.scrollTop = (box.scrollHeight * (line - 1)) / lines.length - box.clientHeight / 2;
  }

  return (
    <Dialog
      title={name === undefined ? t.importTitle : t.notOpened(name)}
      wide={isEditable}
      holdsWork={isEditable}
      onClose={closeDialog}
    >
      {isEditable && (
        <>
          <p class="muted">{name === undefined ? t.importHint : t.mendHint}</p>
          <textarea
            ref={field}
            class="input exchange-text"
            aria-label={t.textToImport}
            defaultValue={text}
            placeholder={EXAMPLE}
            wrap="off"
            {...VERBATIM}
            onInput={({ currentTarget }) => name === undefined && (typedImport.value = currentTarget.value)}
            autofocus
          />
        </>
      )}
      <div class="exchange-problems">
        {problems.slice(0, 50).map((problem, index) => {
          const line = Number(/^line (\d+)$/.exec(problem.path)?.[1]);
          return (
            <Problem
              key={index}
              diagnostic={problem}
              where={line ? t.line(line) : describePlace(undefined, problem.path)}
            >
              {line > 0 && isEditable && <Button onClick={() => showLine(line)}>{t.show}</Button>}
            </Problem>
          );
        })}
      </div>
      <div class="dialog-actions">
        <Button onClick={closeDialog}>{isEditable ? ui.cancel : ui.close}</Button>
        {isEditable && (
          <Button kind="primary" onClick={() => void submit().catch(toastFailure)}>
            {t.import}
          </Button>
        )}
      </div>
    </Dialog>
  );
}
