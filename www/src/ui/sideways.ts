import type { TargetedMouseEvent, TargetedPointerEvent } from "preact";
import { useRef } from "preact/hooks";

/** How far a finger moves before its direction is clear. */
const SLOP_PIXELS = 10;

/** Whether a finger that has moved this far is plainly dragging across the page, and not scrolling it. */
export function isSideways(dx: number, dy: number): boolean {
  return Math.abs(dx) > Math.max(SLOP_PIXELS, 2 * Math.abs(dy));
}

/** A share is how far along the element the pointer is, from 0 to 1. */
interface SidewaysDrag {
  onMove: (share: number) => void;
  onEnd?: (share: number) => void;
  /** The browser took over a drag that had begun. */
  onCancel?: () => void;
  /** The pixels at each end that lie beyond 0 and 1. */
  inset?: number;
}

type OnPointer = (event: TargetedPointerEvent<HTMLElement>) => void;

interface SidewaysHandlers {
  onPointerDown: OnPointer;
  onPointerMove: OnPointer;
  onPointerUp: OnPointer;
  onPointerCancel: OnPointer;
  onClick: (event: TargetedMouseEvent<HTMLElement>) => void;
}

/**
 * Handlers for an element that is dragged along its width, and has `touch-action: pan-y`. A mouse drags from the moment
 * it is pressed. A finger may be about to scroll, so it does nothing until it has moved sideways or tapped.
 */
export function useSideways({ onMove, onEnd, onCancel, inset = 0 }: SidewaysDrag): SidewaysHandlers {
  const press = useRef<{ id: number; x: number; y: number; phase: "unsure" | "dragging" | "over" } | null>(null);
  const phaseOf = ({ pointerId }: PointerEvent): string | false =>
    press.current?.id === pointerId && press.current.phase;

  function shareOf({ clientX, currentTarget }: TargetedMouseEvent<HTMLElement>): number {
    const { left, width } = currentTarget.getBoundingClientRect();
    return Math.min(1, Math.max(0, (clientX - left - inset) / (width - 2 * inset)));
  }

  return {
    onPointerDown(event) {
      if (!event.isPrimary) return;
      press.current = null;
      if (event.button !== 0) return;
      const phase = event.pointerType === "mouse" ? "dragging" : "unsure";
      press.current = { id: event.pointerId, x: event.clientX, y: event.clientY, phase };
      event.currentTarget.setPointerCapture(event.pointerId);
      if (phase === "dragging") onMove(shareOf(event));
    },
    onPointerMove(event) {
      if (phaseOf(event) === "unsure") {
        const [dx, dy] = [event.clientX - press.current!.x, event.clientY - press.current!.y];
        if (isSideways(dx, dy)) press.current!.phase = "dragging";
        else if (Math.abs(dy) > SLOP_PIXELS) press.current = null;
      }
      if (phaseOf(event) === "dragging") onMove(shareOf(event));
    },
    onPointerUp(event) {
      if (phaseOf(event) !== "dragging") return;
      press.current!.phase = "over";
      onEnd?.(shareOf(event));
    },
    onPointerCancel(event) {
      if (phaseOf(event) === "dragging") onCancel?.();
      if (phaseOf(event)) press.current = null;
    },
    // A tap is taken from `click`, which a browser leaves out when the finger only stopped a scroll.
    onClick(event) {
      if (press.current?.phase !== "unsure") return;
      press.current = null;
      const share = shareOf(event);
      onMove(share);
      onEnd?.(share);
    },
  };
}
