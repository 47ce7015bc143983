import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/**
 * The ref for a `<dialog>` that is open for as long as it is rendered. In every supported browser, it is the one way
 * to lie over the whole window from inside a box that scrolls or clips.
 */
export function useModal(): RefObject<HTMLDialogElement | null> {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current!;
    element.showModal();
    // Closing, unlike removing, gives the focus back.
    return () => element.close();
  }, []);
  return dialog;
}
