import type { JSX } from "preact";
import type { OnType } from "../model/document.ts";
import { isComposing } from "./keys.ts";
import { useTyped } from "./typed.ts";

interface TextFieldProps {
  label: string;
  value: string;
  onCommit: (text: string) => void;
  onType?: OnType;
  placeholder?: string;
  invalid?: boolean;
  inputMode?: "text" | "decimal" | "numeric";
  class?: string;
}

/** One line of text. Enter or leaving commits, Escape cancels, and a change from outside never resets what is typed. */
export function TextField({
  label,
  value,
  onCommit,
  onType,
  invalid,
  class: extra = "",
  ...rest
}: TextFieldProps): JSX.Element {
  const [typed, setTyped] = useTyped(onType);
  function commit(text: string): void {
    setTyped(null);
    if (text !== value) onCommit(text);
  }
  return (
    <input
      {...rest}
      type="text"
      class={`input ${extra}`}
      aria-label={label}
      aria-invalid={invalid}
      data-committed={typed === null || undefined}
      autocomplete="off"
      autocapitalize="off"
      spellcheck={false}
      value={typed ?? value}
      onInput={(event) => setTyped(event.currentTarget.value)}
      onBlur={(event) => typed !== null && commit(event.currentTarget.value)}
      onKeyDown={(event) => {
        if (isComposing(event)) return;
        if (event.key === "Enter") commit(event.currentTarget.value);
        if (event.key === "Escape") setTyped(null);
      }}
    />
  );
}
