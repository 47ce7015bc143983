import { hasCommand, letterOf } from "../../ui/keys.ts";
import { columnOf } from "./cells.ts";
import { STOPS, type Sheet } from "./sheet.ts";

const PAGE_ROWS = 10;

/** A spreadsheet's keys. True if the key was one of them. */
export function handleKey(sheet: Sheet, event: KeyboardEvent): boolean {
  const row = sheet.row.peek();
  // With nothing selected, as after Escape, Tab leaves the table.
  if (row === null && (event.key === "Tab" || event.key === "Escape")) return false;
  return (sheet.machine.editable.peek() && change(sheet, event, row ?? 0)) || navigate(sheet, event, row ?? 0);
}

function navigate(sheet: Sheet, event: KeyboardEvent, row: number): boolean {
  const { key, shiftKey } = event;
  const command = hasCommand(event);
  const last = sheet.rows.peek().length - 1;
  const across = STOPS.indexOf(sheet.stop.peek());
  const rightmost = STOPS.length - (sheet.machine.editable.peek() ? 1 : 2);
  const down = {
    ArrowUp: command ? 0 : row - 1,
    ArrowDown: command ? last : row + 1,
    PageUp: row - PAGE_ROWS,
    PageDown: row + PAGE_ROWS,
    ...(command && { Home: 0, End: last }),
  }[key];
  const stop = { ArrowLeft: Math.max(0, across - 1), ArrowRight: across + 1, Home: 1, End: STOPS.length - 2 }[key];
  if (event.altKey) return false;
  if (down !== undefined && shiftKey) sheet.extendTo(down);
  else if (down !== undefined) sheet.moveTo(down);
  else if (stop !== undefined) sheet.moveTo(row, STOPS[Math.min(stop, rightmost)]);
  else if (key === "Tab") return sheet.advance(shiftKey ? -1 : 1);
  else if (key === "Escape") sheet.machine.selection.value = null;
  else if (key === " " && shiftKey) sheet.moveTo(row, "number");
  else if (command && letterOf(event) === "a") sheet.moveTo(row === last ? last : 0, "number", row === last ? 0 : last);
  else return false;
  return true;
}

function change(sheet: Sheet, event: KeyboardEvent, row: number): boolean {
  const { key, altKey } = event;
  // AltGr, which many layouts need for brackets, arrives as Ctrl and Alt together.
  const command = hasCommand(event) && !altKey;
  const column = columnOf(sheet.stop.peek());
  const [first, count] = sheet.range.peek();
  if (altKey && (key === "ArrowUp" || key === "ArrowDown")) sheet.shift(key === "ArrowUp" ? -1 : 1);
  else if (command && key === "Enter") sheet.add(first + count);
  else if (command && letterOf(event) === "d") sheet.duplicate();
  else if (key === "Delete" || key === "Backspace") {
    if (column && count <= 1 && !command) sheet.write(row, column, "");
    else sheet.remove();
  } else if (!column || command) return false;
  else if (key === "Enter" || key === "F2" || key === "Process") sheet.begin(row, column);
  else if (key.length === 1 && key !== " ") sheet.begin(row, column, key);
  else return false;
  return true;
}
