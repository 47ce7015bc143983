import type { Imported } from "stateyard/tools/slim";
import { to_scene, type Definition } from "stateyard/world/slim";
import { diagnosticsOf } from "../model/document.ts";
import type { Session } from "../model/session.ts";
import { loadTools, type Tools } from "../model/tools.ts";
import { t } from "../text/exchange/index.ts";
import { toast } from "../ui/toast.ts";
import { closeDialog, dialog, type Offer } from "./dialogs.ts";

const LARGEST_FILE = 16 * 1024 * 1024;

/** Opens a scene or a machine in any format, or shows why it can't. */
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
  const { definition, notes, format } = read(tools, text);
  const stem = name?.replace(/\..*$/, "");
  const isOurs = format === "json";
  const offer = isOurs ? undefined : offerToReplace(session, definition);
  const scene = to_scene(isOurs || definition.name || !stem ? definition : { name: stem, ...definition });
  session.open({ scene, origin: name === undefined ? { kind: "new" } : { kind: "file", name } });
  const title = t.imported(tools.FORMATS.find((entry) => entry.format === format)!.label);
  closeDialog();
  if (notes.length > 0) dialog.value = { kind: "notes", title, notes, offer };
  else if (!isOurs) toast({ text: title, action: offer });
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

/** A machine that was exported and edited elsewhere belongs back in its scene. */
function offerToReplace(session: Session, definition: Definition): Offer | undefined {
  const { name, ...machine } = definition;
  if (name === undefined || !session.machineNames.peek().includes(name)) return undefined;
  const before = {
    scene: session.document.value.peek(),
    good: session.document.good.peek(),
    origin: session.origin.peek(),
  };
  function run(): void {
    session.open(before);
    session.showMachine(name!);
    session.machine.edit(() => machine);
    closeDialog();
  }
  return { label: t.putBack(name), run };
}
