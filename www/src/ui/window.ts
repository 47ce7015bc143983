import type { CSSProperties, RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

export interface RowWindow {
  /** The list is long: its rows must all have one height, and only some are rendered. */
  windowed: boolean;
  /** The rows to render, in order. */
  rows: number[];
  /** For the element that holds the rows. */
  listStyle: CSSProperties | undefined;
  /** Where a row goes in it, for the row's `top`. */
  topOf: (row: number) => number | undefined;
}

/** Up to this many rows, all are rendered and each is as tall as it needs. */
const LONGEST_WHOLE = 60;
const SPARE_ROWS = 3;

/** Which of a long list's rows to render: those in view and the `kept` one, which may hold the focus (or -1). */
export function useRowWindow(scroller: RefObject<HTMLElement | null>, count: number, kept: number): RowWindow {
  const windowed = count > LONGEST_WHOLE;
  const [view, setView] = useState({ first: 0, length: 20, height: 30 });

  useLayoutEffect(() => {
    const element = scroller.current;
    if (!windowed || !element) return;
    let lastTop = element.scrollTop;
    function measure(): void {
      const height = element!.querySelector<HTMLElement>("[data-row]")?.offsetHeight || 30;
      const [top, room] = [element!.scrollTop, Math.min(element!.clientHeight, screen.height)];
      // After a leap, as when the scroll bar is dragged, the next frame is likely to be far away too.
      const spare = Math.abs(top - lastTop) > room / 2 ? 0 : SPARE_ROWS;
      const first = Math.max(0, Math.floor(top / height) - spare);
      const length = Math.ceil(room / height) + 1 + 2 * spare;
      lastTop = top;
      setView((old) =>
        old.first === first && old.length === length && old.height === height ? old : { first, length, height },
      );
    }
    const resizing = new ResizeObserver(measure);
    resizing.observe(element);
    element.addEventListener("scroll", measure, { passive: true });
    return () => {
      resizing.disconnect();
      element.removeEventListener("scroll", measure);
    };
  }, [windowed]);

  const length = windowed ? Math.min(count, view.length) : count;
  const first = windowed ? Math.min(view.first, count - length) : 0;
  const rows = Array.from({ length }, (_, at) => first + at);
  if (kept >= 0 && kept < first) rows.unshift(kept);
  if (kept >= first + length && kept < count) rows.push(kept);
  return {
    windowed,
    rows,
    listStyle: windowed ? { position: "relative", height: `${count * view.height}px` } : undefined,
    topOf: (row) => (windowed ? row * view.height : undefined),
  };
}

export function rowStyle(top: number | undefined): CSSProperties | undefined {
  return top === undefined ? undefined : { position: "absolute", top: `${top}px`, left: 0, right: 0 };
}

/** Scrolls one list, and never the page round it, until the row shows clear of a header of this height. */
export function reveal(scroller: HTMLElement, row: Element | null, header = 0): void {
  if (!row) return;
  const outer = scroller.getBoundingClientRect();
  const inner = row.getBoundingClientRect();
  scroller.scrollTop += Math.min(inner.top - outer.top - header, Math.max(0, inner.bottom - outer.bottom));
}
