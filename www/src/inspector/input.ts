/** Typing a guard must not steer the game. Releases do get through, or a key held on the way in would stick. */
const KEPT_FROM_THE_GAME = [
  "keydown",
  "keypress",
  "wheel",
  "pointerdown",
  "mousedown",
  "touchstart",
  "click",
  "dblclick",
];

/** Gives input to the inspector while the user is in it, and back to the game after a press anywhere else. */
export function shareInput(shadow: ShadowRoot, root: HTMLElement, signal: AbortSignal): void {
  for (const type of KEPT_FROM_THE_GAME) {
    root.addEventListener(type, (event) => event.stopPropagation(), { passive: true, signal });
  }

  // The browser would move the focus itself, but not if the game prevents the press's default, as many engines do.
  function giveBack(event: Event): void {
    const [focused, pressed] = [shadow.activeElement as HTMLElement | null, event.composedPath()];
    if (!focused || pressed.includes(shadow.host)) return;
    focused.blur();
    const canvas = pressed.find((target) => target instanceof HTMLElement && target.hasAttribute("tabindex"));
    (canvas as HTMLElement | undefined)?.focus({ preventScroll: true });
  }
  addEventListener("pointerdown", giveBack, { capture: true, passive: true, signal });
}
