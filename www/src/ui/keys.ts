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
