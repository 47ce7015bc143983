import type { ComponentChildren, JSX } from "preact";
import { useRef } from "preact/hooks";
import { t } from "../text/ui/index.ts";
import { Button } from "./Button.tsx";
import { useModal } from "./modal.ts";

interface DialogProps {
  title: string;
  onClose: () => void;
  wide?: boolean;
  /** It holds something that closing would lose, so a click outside leaves it open. */
  holdsWork?: boolean;
  children: ComponentChildren;
}

/** A modal dialog, open for as long as it is rendered. Put its buttons in a `<div class="dialog-actions">`. */
export function Dialog({ title, onClose, wide, holdsWork, children }: DialogProps): JSX.Element {
  const dialog = useModal();
  // Selecting text may end outside, and a double click on the opener does; neither asks to close.
  const pressedOutside = useRef(false);

  function isOutside({ target, clientX, clientY }: MouseEvent): boolean {
    const { left, right, top, bottom } = dialog.current!.getBoundingClientRect();
    return target === dialog.current && (clientX < left || clientX > right || clientY < top || clientY > bottom);
  }

  return (
    <dialog
      ref={dialog}
      class={wide ? "dialog wide" : "dialog"}
      aria-label={title}
      // One that the page has taken away reports that too, when another may have its place.
      onClose={({ currentTarget }) => currentTarget.isConnected && onClose()}
      onMouseDown={(event) => (pressedOutside.current = event.detail < 2 && isOutside(event))}
      onClick={(event) => !holdsWork && pressedOutside.current && isOutside(event) && onClose()}
    >
      <header>
        <h2>{title}</h2>
        <Button kind="quiet" icon="close" label={t.close} onClick={onClose} />
      </header>
      {children}
    </dialog>
  );
}
