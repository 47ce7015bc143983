import type { Sheet } from "./sheet.ts";

const DRAG_PIXELS = 4;
/** Within this distance of the list's edge, dragging scrolls it. */
const EDGE_PIXELS = 40;

/** Drags the selected rows by the handle that was pressed. A line shows where they would land. */
export function dragRows(sheet: Sheet, handle: HTMLElement, press: PointerEvent): void {
  const scroller = handle.closest<HTMLElement>(".sheet-scroller")!;
  const listening = new AbortController();
  const { signal } = listening;
  let y = press.clientY;
  let dragging = false;
  let target: { element: HTMLElement; gap: number } | undefined;

  function aim(): void {
    target?.element.removeAttribute("data-drop");
    if (signal.aborted) return;
    const { top, bottom } = scroller.getBoundingClientRect();
    scroller.scrollTop += (Math.max(0, y - bottom + EDGE_PIXELS) - Math.max(0, top + EDGE_PIXELS - y)) / 3;
    const rows = [...scroller.querySelectorAll<HTMLElement>("[data-row]")];
    const below = rows.find((row) => row.getBoundingClientRect().top + row.offsetHeight / 2 > y);
    const element = below ?? rows.at(-1)!;
    element.dataset.drop = below ? "above" : "below";
    target = { element, gap: Number(element.dataset.row) + (below ? 0 : 1) };
  }

  function aimEachFrame(): void {
    aim();
    if (!signal.aborted) requestAnimationFrame(aimEachFrame);
  }

  function onMove({ clientY }: PointerEvent): void {
    y = clientY;
    if (dragging || Math.abs(y - press.clientY) < DRAG_PIXELS) return;
    dragging = true;
    // Not before, so that a mark inside the handle can still be clicked.
    handle.setPointerCapture(press.pointerId);
    aimEachFrame();
  }

  function onUp(): void {
    if (!dragging) return;
    aim();
    const [first, count] = sheet.range.peek();
    const { gap } = target!;
    if (gap < first || gap > first + count) sheet.reorder(gap < first ? gap : gap - count);
  }

  // A finger has no cursor to show that the row is in hand.
  const row = handle.closest<HTMLElement>("[data-row]")!;
  row.toggleAttribute("data-lifted", press.pointerType !== "mouse");
  signal.addEventListener("abort", () => row.removeAttribute("data-lifted"));

  const options = { signal, capture: true };
  addEventListener("pointermove", onMove, options);
  addEventListener("pointerup", onUp, options);
  addEventListener("pointerup", () => listening.abort(), options);
  addEventListener("pointercancel", () => listening.abort(), options);
  addEventListener("keydown", ({ key }) => key === "Escape" && listening.abort(), options);
}
