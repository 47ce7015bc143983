import type { ButtonHTMLAttributes, JSX } from "preact";
import { Icon, type IconName } from "./Icon.tsx";

export interface ButtonProps extends Omit<ButtonHTMLAttributes<HTMLButtonElement>, "icon" | "label" | "class"> {
  icon?: IconName;
  /** The name and tooltip of a button that shows only its icon. */
  label?: string;
  kind?: "plain" | "quiet" | "primary" | "danger";
  class?: string;
}

export function Button({
  icon,
  label,
  kind = "plain",
  class: extra = "",
  children,
  onClick,
  ...rest
}: ButtonProps): JSX.Element {
  const removes = icon === "trash" || icon === "close";
  return (
    <button
      type="button"
      class={`button ${kind} ${children === undefined ? "icon-only" : ""} ${extra}`}
      aria-label={label}
      title={label}
      onClick={(event) => {
        if (removes) ignoreRestOfDoubleClick();
        onClick?.(event);
      }}
      {...rest}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

/** What a click removes makes way for something else, which a double click's second half would then hit. */
function ignoreRestOfDoubleClick(): void {
  const listening = new AbortController();
  function swallow(event: MouseEvent): void {
    if (event.detail < 2) return listening.abort();
    event.preventDefault();
    event.stopPropagation();
  }
  for (const type of ["mousedown", "click", "dblclick"] as const) {
    addEventListener(type, swallow, { capture: true, signal: listening.signal });
  }
}
