import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button, type ButtonProps } from "./Button.tsx";
import { Icon, type IconName } from "./Icon.tsx";
import { placeBeside } from "./place.ts";

interface MenuProps extends Pick<ButtonProps, "icon" | "label" | "kind" | "class" | "tabIndex"> {
  /** The button's visible text. Without it, give `icon` and `label`. */
  text?: ComponentChildren;
  children: ComponentChildren;
}

/** A button that opens a list of `MenuItem`s, with `<hr />` between groups. */
export function Menu({ text, children, kind = "quiet", ...button }: MenuProps): JSX.Element {
  const [opener, setOpener] = useState<HTMLElement | null>(null);
  const wasOpen = useRef(false);
  return (
    <>
      <Button
        {...button}
        kind={kind}
        aria-haspopup="menu"
        aria-expanded={opener !== null}
        // Pressing the button of an open menu dismisses it before the click arrives.
        onPointerDown={() => (wasOpen.current = opener !== null)}
        onClick={(event) => {
          if (!wasOpen.current) setOpener(event.currentTarget);
          wasOpen.current = false;
        }}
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
  const list = useRef<HTMLDivElement>(null);
  const items = (): HTMLElement[] => [...list.current!.querySelectorAll<HTMLElement>(".menu-item:enabled")];
  useLayoutEffect(() => {
    list.current!.showPopover();
    placeBeside(list.current!, anchor);
    items()[0]?.focus();
    // Items whose code is fetched on first use arrive later, and may be wider.
    const growing = new MutationObserver(() => placeBeside(list.current!, anchor));
    growing.observe(list.current!, { childList: true });
    return () => growing.disconnect();
  }, [anchor]);

  function close(): void {
    anchor.focus({ preventScroll: true });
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
    <div
      ref={list}
      class="popover"
      popover="auto"
      role="menu"
      onToggle={(event) => event.newState === "closed" && onClose()}
      // While capturing, so that an item which moves the focus has the last word.
      onClickCapture={() => anchor.focus({ preventScroll: true })}
      onClick={(event) => {
        event.stopPropagation();
        onClose();
      }}
      onKeyDown={onKeyDown}
    >
      {children}
    </div>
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
