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
  ...rest
}: ButtonProps): JSX.Element {
  return (
    <button
      type="button"
      class={`button ${kind} ${children === undefined ? "icon-only" : ""} ${extra}`}
      aria-label={label}
      title={label}
      {...rest}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}
