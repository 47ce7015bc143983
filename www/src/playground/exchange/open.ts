import type { Imported } from "stateyard/tools/slim";
import { is_scene, type Definition } from "stateyard/world/slim";
import { readArchive, restoreDrafts } from "../drafts/archive.ts";
import { myScenes } from "../drafts/MyScenes.tsx";
import { shelf } from "../drafts/tab.ts";
import { diagnosticsOf } from "../../editor/model/document.ts";
import type { Session } from "../../player/model/session.ts";
import { loadTools, type Tools } from "../../editor/model/tools.ts";
import { t } from "../../text/exchange/index.ts";
import { toast } from "../../ui/toast.ts";
import { closeDialog, dialog, typedImport } from "./dialogs.ts";

const LARGEST_FILE = 16 * 1024 * 1024;

/** Opens a scene, a machine in any format or a file of all scenes, or shows why it can't. */
export async function openFile(session: Session, file: File): Promise<void> {
  if (file.size > LARGEST_FILE) return toast({ kind: "error", text: t.tooLarge(file.name) });
  const [tools, bytes] = await Promise.all([loadTools(), file.arrayBuffer()]);
  let text = "";
  try {
    text = tools.decode_text(bytes);
    openText(session, tools, text, file.name);
  } catch (error) {
    dialog.value = { kind: "import", text, name: file.name, problems: diagnosticsOf(error) };
  }
}

/** For a paste onto the page. Text that is no machine at all is most likely a slip, and gets only a remark. */
export async function openPasted(session: Session, text: string): Promise<void> {
  const tools = await loadTools();
  try {
    openText(session, tools, text);
  } catch (error) {
    const problems = diagnosticsOf(error);
    const show = (): void => void (dialog.value = { kind: "import", text, problems });
    if (problems[0]?.code === "format") toast({ text: t.notAMachine, action: { label: t.why, run: show } });
    else show();
  }
}

/** Throws if the text can't be read, and then changes nothing. */
export function openText(session: Session, tools: Tools, text: string, name?: string): void {
  const drafts = readArchive(text);
  const imported = drafts ? undefined : read(tools, text);
  if (imported && !is_scene(imported.definition)) {
    const stem = name?.replace(/\..*$/, "");
    const definition = stem ? { name: stem, ...imported.definition } : imported.definition;
    dialog.value = { kind: "destination", imported: { ...imported, definition }, name };
    return;
  }
  if (drafts) myScenes.value = { restored: restoreDrafts(shelf, drafts) };
  if (imported && is_scene(imported.definition))
    session.open({ scene: imported.definition, origin: { kind: "import" } });
  if (name === undefined) typedImport.value = "";
  closeDialog();
}

/** Our own JSON opens with its mistakes, which the page then shows in place. */
function read(tools: Tools, text: string): Imported {
  const format = tools.detect_format(text);
  try {
    if (format === "json")
      return { definition: JSON.parse(text.replace(/^\uFEFF/, "")) as Definition, notes: [], format };
  } catch {
    // The importer says where the text broke.
  }
  return tools.import_machine(text, format);
}
