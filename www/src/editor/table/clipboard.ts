import { prepareClipboard, rowsFromText, rowsToText } from "./paste.ts";
import { isTyping } from "../../ui/keys.ts";
import { columnOf, textOf } from "./cells.ts";
import type { Sheet } from "./sheet.ts";

/** Copy, cut and paste: of one cell's text, or of whole rows as a spreadsheet has them. */
export function listenForClipboard(table: HTMLElement, sheet: Sheet): () => void {
  const isForTheTable = (event: Event): boolean => table.matches(":focus-within") && !isTyping(event);

  function singleCell(): { at: number; column: NonNullable<ReturnType<typeof columnOf>> } | undefined {
    const [at, count] = sheet.range.peek();
    const column = columnOf(sheet.stop.peek());
    return column && count === 1 ? { at, column } : undefined;
  }

  function onCopy(event: ClipboardEvent): void {
    const rows = sheet.selectedRows();
    if (!isForTheTable(event) || !rows[0]) return;
    const cell = singleCell();
    const text = cell ? textOf(rows[0], cell.column) : rowsToText([...rows]);
    if (text === undefined) return;
    event.preventDefault();
    event.clipboardData?.setData("text/plain", text);
    if (event.type !== "cut" || !sheet.machine.editable.peek()) return;
    if (cell) sheet.write(cell.at, cell.column, "");
    else sheet.remove();
  }

  async function onPaste(event: ClipboardEvent): Promise<void> {
    const text = event.clipboardData?.getData("text/plain");
    if (!isForTheTable(event) || !text || !sheet.machine.editable.peek()) return;
    event.preventDefault();
    event.stopPropagation();
    const cell = singleCell();
    // A guard or an action may have several lines; a name may not.
    const isOneCell = !(cell?.column === "when" || cell?.column === "do" ? /\t/ : /[\t\n]/).test(text.trimEnd());
    if (cell && isOneCell) return sheet.write(cell.at, cell.column, text);
    try {
      const { rows, notes } = await rowsFromText(text);
      sheet.insert(rows);
      sheet.remark.value = notes.join(" ");
    } catch (error) {
      sheet.remark.value = (error as Error).message;
    }
  }

  // On the document, because browsers disagree on where these events go when the focus is not in a text field.
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  table.ownerDocument.addEventListener("copy", onCopy, options);
  table.ownerDocument.addEventListener("cut", onCopy, options);
  table.ownerDocument.addEventListener("paste", onPaste, options);
  table.addEventListener("keydown", () => void prepareClipboard(), options);
  return () => listening.abort();
}
