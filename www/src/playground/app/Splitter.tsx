import type { JSX } from "preact";
import { useRef } from "preact/hooks";

interface SplitterProps {
  label: string;
  /** How much of the parent's height the element before it takes, in percent. */
  share: number;
  onChange: (share: number) => void;
}

const LARGEST = 75;

export function Splitter({ label, share, onChange }: SplitterProps): JSX.Element {
  const grabbed = useRef({ y: 0, share });
  const move = (to: number): void => onChange(Math.max(0, Math.min(LARGEST, to)));
  return (
    <div
      class="splitter"
      role="separator"
      tabIndex={0}
      aria-label={label}
      aria-valuenow={Math.round(share)}
      aria-valuemax={LARGEST}
      onPointerDown={({ currentTarget, pointerId, clientY }) => {
        currentTarget.setPointerCapture(pointerId);
        grabbed.current = { y: clientY, share };
      }}
      onPointerMove={({ currentTarget: bar, pointerId, clientY }) => {
        if (!bar.hasPointerCapture(pointerId)) return;
        move(grabbed.current.share + (100 * (clientY - grabbed.current.y)) / bar.parentElement!.clientHeight);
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
