import type { JSX } from "preact";

/** Strokes on a 16 by 16 grid. */
const PATHS = {
  play: "M4.5 2.8v10.4L13 8z",
  pause: "M5 3v10M11 3v10",
  step: "M3.5 3.2v9.6L10 8zM13 3v10",
  back: "M12.5 3.2v9.6L6 8zM3 3v10",
  reset: "M2.6 8.6A5.5 5.5 0 1 0 4 4.2L2.5 5.8M2.5 2.5v3.3h3.3",
  undo: "M5.5 3 2.5 6l3 3M2.5 6h7.3a3.6 3.6 0 0 1 0 7.2H7",
  redo: "m10.5 3 3 3-3 3M13.5 6H6.2a3.6 3.6 0 0 0 0 7.2H9",
  plus: "M8 3v10M3 8h10",
  minus: "M3 8h10",
  close: "m4 4 8 8M12 4l-8 8",
  check: "m3 8.5 3.3 3.2L13 4.5",
  trash: "M2.5 4.5h11M6 4.5v-2h4v2M4 4.5l.6 9h6.8l.6-9",
  copy: "M5.5 5.5h8v8h-8zM2.5 10.5v-8h8",
  duplicate: "M5.5 5.5h8v8h-8zM2.5 10.5v-8h8M9.5 7.5v4M7.5 9.5h4",
  edit: "m2.5 13.5.8-3.3L11 2.5 13.5 5l-7.7 7.7z",
  up: "M8 13V3M4 7l4-4 4 4",
  down: "M8 3v10M4 9l4 4 4-4",
  right: "M3 8h10M9 4l4 4-4 4",
  chevron: "m4 6 4 4 4-4",
  more: "M3 8h.4M7.8 8h.4M12.6 8h.4",
  fit: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
  enlarge: "M9.5 2.5h4v4M13.5 2.5 9.3 6.7M6.5 13.5h-4v-4M2.5 13.5l4.2-4.2",
  move: "M8 1.8v12.4M1.8 8h12.4M6.2 3.6 8 1.8l1.8 1.8M6.2 12.4 8 14.2l1.8-1.8M3.6 6.2 1.8 8l1.8 1.8M12.4 6.2 14.2 8l-1.8 1.8",
  wall: "M2 3.5h12v9H2zM2 8h12M6 3.5V8M10 8v4.5",
  waypoint: "M8 14s4.5-4.2 4.5-7.5a4.5 4.5 0 0 0-9 0C3.5 9.8 8 14 8 14M8 6.4v.2",
  grid: "M2.5 2.5h4v4h-4zM9.5 2.5h4v4h-4zM2.5 9.5h4v4h-4zM9.5 9.5h4v4h-4z",
  file: "M3.5 2h5.5l3.5 3.5V14h-9zM9 2v3.5h3.5",
  folder: "M2 3.5h4.2l1.5 2H14V13H2z",
  download: "M8 2.5v8M4.5 7 8 10.5 11.5 7M3 13.5h10",
  upload: "M8 10.5v-8M4.5 6 8 2.5 11.5 6M3 13.5h10",
  link: "m6.5 9.5 3-3M7 4.5l1-1a3.2 3.2 0 0 1 4.5 4.5l-1 1M9 11.5l-1 1A3.2 3.2 0 0 1 3.5 8l1-1",
  code: "m5 4.5-3.5 3.5L5 11.5M11 4.5 14.5 8 11 11.5",
  external: "M9.5 2.5h4v4M13.5 2.5 7.5 8.5M11.5 10v3.5h-9v-9H6",
  warning: "M8 2.2 14.3 13.3H1.7zM8 6.5v3M8 11.4v.1",
  settings: "M2 5h6.5M12.5 5H14M2 11h1.5M7.5 11H14M10.5 3v4M5.5 9v4",
  globe: "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2zM2 8h12M8 2C4.8 5.3 4.8 10.7 8 14c3.2-3.3 3.2-8.7 0-12",
  nest: "M3.5 2.5v6a2 2 0 0 0 2 2H7M11.5 7.5v6M8.5 10.5h6",
  book: "M8 4c-1.5-1.2-3.5-1.4-6-1.2v9.5c2.5-.2 4.5 0 6 1.2 1.5-1.2 3.5-1.4 6-1.2V2.8C11.5 2.6 9.5 2.8 8 4v9.5",
} as const;

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
