import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Button, type ButtonProps } from "./Button.tsx";
import { Icon, type IconName } from "./Icon.tsx";
import { useModal } from "./modal.ts";
import { placeBeside } from "./place.ts";

interface MenuProps extends Pick<ButtonProps, "icon" | "label" | "kind" | "class" | "tabIndex"> {
  /** The button's visible text. Without it, give `icon` and `label`. */
  text?: ComponentChildren;
  children: ComponentChildren;
}

/** A button that opens a list of `MenuItem`s, with `<hr />` between groups. */
export function Menu({ text, children, kind = "quiet", ...button }: MenuProps): JSX.Element {
  const [opener, setOpener] = useState<HTMLElement | null>(null);
  return (
    <>
      <Button
        {...button}
        kind={kind}
        aria-haspopup="menu"
        aria-expanded={opener !== null}
        onClick={(event) => setOpener(event.currentTarget)}
      >
        {text}
      </Button>
      {opener && (
        <MenuList anchor={opener} onClose={() => setOpener(null)}>
          {children}
        </MenuList>
      )}
    </>
  );
}

interface MenuListProps {
  anchor: HTMLElement;
  onClose: () => void;
  children: ComponentChildren;
}

function MenuList({ anchor, onClose, children }: MenuListProps): JSX.Element {
  const box = useModal();
  const items = (): HTMLElement[] => [...box.current!.querySelectorAll<HTMLElement>(".menu-item:enabled")];
  useLayoutEffect(() => {
    placeBeside(box.current!, anchor);
    items()[0]?.focus();
    // Items whose code is fetched on first use arrive later, and may be wider.
    const growing = new MutationObserver(() => placeBeside(box.current!, anchor));
    growing.observe(box.current!, { childList: true, subtree: true });
    return () => growing.disconnect();
  }, [anchor]);

  function giveFocusBack(): void {
    // Nothing outside an open dialog can take the focus.
    box.current!.close();
    anchor.focus({ preventScroll: true });
  }

  function close(): void {
    giveFocusBack();
    onClose();
  }

  function onKeyDown(event: KeyboardEvent): void {
    event.stopPropagation();
    if (event.key === "Tab") return close();
    const all = items();
    const at = all.indexOf(event.target as HTMLElement);
    const next = { ArrowDown: (at + 1) % all.length, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
    if (next === undefined && event.key !== "Escape") return;
    event.preventDefault();
    if (next === undefined) close();
    else all.at(next)?.focus();
  }

  return (
    <dialog
      ref={box}
      class="popover menu"
      aria-label={anchor.getAttribute("aria-label") ?? anchor.textContent}
      onClose={onClose}
      // While capturing, so that an item which moves the focus has the last word.
      onClickCapture={giveFocusBack}
      // A click on the rest of the page arrives here too.
      onClick={(event) => {
        event.stopPropagation();
        onClose();
      }}
      onKeyDown={onKeyDown}
    >
      <div role="menu">{children}</div>
    </dialog>
  );
}

interface MenuItemProps {
  onSelect: () => void;
  icon?: IconName;
  /** Makes the item one that is on or off. */
  checked?: boolean;
  disabled?: boolean;
  /** The keys that do the same. */
  keys?: string;
  children: ComponentChildren;
}

export function MenuItem({ onSelect, icon, checked, disabled, keys, children }: MenuItemProps): JSX.Element {
  const shown = checked ? "check" : icon;
  return (
    <button
      type="button"
      class="menu-item"
      role={checked === undefined ? "menuitem" : "menuitemcheckbox"}
      aria-checked={checked}
      tabIndex={-1}
      disabled={disabled}
      onClick={onSelect}
    >
      {shown ? <Icon name={shown} /> : <span class="icon" />}
      {children}
      {keys && <kbd aria-hidden="true">{keys}</kbd>}
    </button>
  );
}
