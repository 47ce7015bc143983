/** Whether the key belongs to an input method. Safari ends the composition before its Enter, but marks it with 229. */
export function isComposing(event: KeyboardEvent): boolean {
  return event.isComposing || event.keyCode === 229;
}

/** Whether the event comes from somewhere that takes text. */
export function isTyping(event: Event): boolean {
  const target = event.composedPath()[0];
  return (
    target instanceof HTMLElement &&
    (target.isContentEditable ||
      target.matches("textarea, select, input:not([type=range], [type=checkbox], [type=radio])"))
  );
}

/** Ctrl, or Command on a Mac. */
export function hasCommand(event: KeyboardEvent): boolean {
  return event.ctrlKey || event.metaKey;
}

/** The Latin letter of a shortcut. Under a Korean or Cyrillic layout, that is the one at the key's place. */
export function letterOf(event: KeyboardEvent): string {
  return (/^[a-z]$/i.test(event.key) ? event.key : event.code.replace(/^Key/, "")).toLowerCase();
}

/** Whether a click came from a finger, which has no double click to speak of. */
export function isTap(click: MouseEvent): boolean {
  return (click as PointerEvent).pointerType === "touch" || !matchMedia("(any-hover: hover)").matches;
}
