import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { useSideways } from "./sideways.ts";
import "./range.css";

/** Half the width of a browser's thumb, whose middle never reaches the ends of the track. */
const THUMB_RADIUS = 8;

interface RangeProps {
  id?: string;
  label?: string;
  title?: string;
  min: number;
  max: number;
  step?: number;
  value: number;
  /** The value as a screen reader should say it. */
  text: string;
  onDrag: (value: number) => void;
  onRelease?: (value: number) => void;
  onKeyDown?: (event: KeyboardEvent) => void;
}

/**
 * Every slider of the page. A browser's own jumps to a finger that lands on it, even one that goes on to scroll, so the
 * box round it takes the pointer in its place. Keys and screen readers still work the input itself.
 */
export function Range({ label, title, text, onDrag, onRelease, ...field }: RangeProps): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const valueBeforeDrag = useRef<number | null>(null);

  /** The input rounds it to a step. */
  function moveTo(share: number): number {
    input.current!.valueAsNumber = field.min + share * (field.max - field.min);
    return input.current!.valueAsNumber;
  }

  function release(value: number): void {
    valueBeforeDrag.current = null;
    onRelease?.(value);
  }

  const sideways = useSideways({
    inset: THUMB_RADIUS,
    onMove(share) {
      valueBeforeDrag.current ??= field.value;
      onDrag(moveTo(share));
    },
    onEnd: (share) => release(moveTo(share)),
    onCancel() {
      const value = valueBeforeDrag.current ?? field.value;
      onDrag(value);
      release(value);
    },
  });

  /** So that the arrow keys carry on from a drag. */
  function takeFocus(event: MouseEvent): void {
    event.preventDefault();
    input.current!.focus({ preventScroll: true });
  }

  return (
    <span class="range" title={title} onMouseDown={takeFocus} {...sideways}>
      <input
        ref={input}
        type="range"
        {...field}
        aria-label={label}
        aria-valuetext={text}
        onInput={({ currentTarget }) => onDrag(currentTarget.valueAsNumber)}
        onChange={({ currentTarget }) => release(currentTarget.valueAsNumber)}
      />
    </span>
  );
}
