import type { DOMAttributes } from "preact";
import { isTap } from "../../ui/keys.ts";
import { handleKey } from "./keyboard.ts";
import { STOPS, type Sheet, type Stop } from "./sheet.ts";

interface Place {
  row: number;
  stop: Stop | "note";
}

/** The cell that an event happened in, unless it belongs to a field, a menu or a message there. */
function placeOf({ target }: Event): Place | undefined {
  if ((target as Element).closest(".field, .popover, .problems")) return undefined;
  const cell = (target as Element).closest<HTMLElement>("[data-stop]");
  const row = cell?.closest<HTMLElement>("[data-row]")?.dataset.row;
  return row ? { row: Number(row), stop: cell!.dataset.stop as Place["stop"] } : undefined;
}

/** The grid's listeners, which find the cell that is meant and tell the sheet. */
export function gridHandlers(sheet: Sheet): DOMAttributes<HTMLDivElement> {
  // Selecting a card opens its empty lines, which moves the cells under the pointer. So the first press counts.
  let pressed: Place | undefined;

  function select({ row, stop }: Place): void {
    sheet.moveTo(row, STOPS.find((known) => known === stop) ?? "number");
  }

  function edit(): void {
    if (pressed && pressed.stop !== "number" && pressed.stop !== "menu") sheet.begin(pressed.row, pressed.stop);
    pressed = undefined;
  }

  return {
    onMouseDown(event) {
      // The first of two taps has opened its cell already.
      const isUnderway = pressed ? pressed.stop === sheet.stop.peek() : sheet.editing.peek() && placeOf(event);
      if (event.detail === 2 && isUnderway) return event.preventDefault();
      pressed = placeOf(event);
      if (!pressed) return;
      const [first, count] = sheet.range.peek();
      const inRange = count > 1 && pressed.row >= first && pressed.row < first + count;
      const actsOnRange = pressed.stop === "number" || pressed.stop === "menu" || event.button === 2;
      if (event.shiftKey) {
        event.preventDefault();
        sheet.extendTo(pressed.row);
      } else if (!(inRange && actsOnRange)) select(pressed);
    },
    onClick: (event) => isTap(event) && edit(),
    onDblClick: edit,
    // The focus can also arrive by Tab, or from a screen reader.
    onFocusIn(event) {
      const place = placeOf(event);
      if (place && place.row !== sheet.row.peek() && sheet.range.peek()[1] <= 1) select(place);
    },
    onKeyDown(event) {
      pressed = undefined;
      if (placeOf(event) && handleKey(sheet, event)) event.preventDefault();
    },
    onContextMenu(event) {
      const row = placeOf(event) && sheet.row.peek();
      const menu = event.currentTarget.querySelector<HTMLElement>(`[data-row="${row}"] [aria-haspopup]`);
      if (!menu) return;
      event.preventDefault();
      // Where the menu is asked for as the button goes down, its coming up would dismiss it.
      if (event.buttons === 0) menu.click();
      else addEventListener("mouseup", () => menu.click(), { once: true });
    },
  };
}
