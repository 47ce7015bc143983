import type { JSX } from "preact";

interface SplitterProps {
  label: string;
  /** How much of the parent's height the element before it takes, in percent. */
  share: number;
  onChange: (share: number) => void;
}

const LARGEST = 75;

export function Splitter({ label, share, onChange }: SplitterProps): JSX.Element {
  const move = (to: number): void => onChange(Math.max(0, Math.min(LARGEST, to)));
  return (
    <div
      class="splitter"
      role="separator"
      tabIndex={0}
      aria-label={label}
      aria-valuenow={Math.round(share)}
      aria-valuemax={LARGEST}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={({ currentTarget: bar, pointerId, clientY }) => {
        if (!bar.hasPointerCapture(pointerId)) return;
        move(
          (100 * (clientY - bar.previousElementSibling!.getBoundingClientRect().top)) / bar.parentElement!.clientHeight,
        );
      }}
      onKeyDown={(event) => {
        const change = { ArrowUp: -5, ArrowDown: 5 }[event.key];
        if (!change) return;
        event.preventDefault();
        move(share + change);
      }}
    />
  );
}
