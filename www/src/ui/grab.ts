/** A little less than phones take for a long press of their own. */
const HOLD_MS = 350;
/** How far a finger that is held still may wander. */
const STILL_PIXELS = 8;

let isHeld = false;

/**
 * Calls `grab` once a press may start to drag something. A mouse may at once. A finger or a pen must rest first, since
 * one that moves straight away is scrolling, and scrolling must never edit.
 */
export function whenGrabbed(press: PointerEvent, grab: () => void): void {
  if (press.pointerType === "mouse") return grab();
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  const timer = setTimeout(() => {
    isHeld = true;
    grab();
  }, HOLD_MS);
  function end(): void {
    isHeld = false;
    clearTimeout(timer);
    listening.abort();
  }
  function onMove({ clientX, clientY }: PointerEvent): void {
    if (!isHeld && Math.hypot(clientX - press.clientX, clientY - press.clientY) > STILL_PIXELS) end();
  }
  function withholdMenu(event: Event): void {
    event.preventDefault();
    event.stopPropagation();
  }
  addEventListener("pointermove", onMove, options);
  // eslint-disable-next-line compat/script -- Android opens a menu on a long press. iOS has none to hold back.
  addEventListener("contextmenu", withholdMenu, options);
  for (const type of ["pointerdown", "pointerup", "pointercancel"]) addEventListener(type, end, options);
}

/** The `touchmove` listener for whatever can be grabbed. Browsers heed it only if it was there before the touch began. */
export function keepStillWhileGrabbed(event: TouchEvent): void {
  if (isHeld) event.preventDefault();
}
