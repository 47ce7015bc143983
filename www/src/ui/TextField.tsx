import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { isComposing } from "./keys.ts";
import { useTyped, type OnType } from "./typed.ts";
import { VERBATIM } from "./verbatim.ts";

interface TextFieldProps {
  label: string;
  value: string;
  onCommit: (text: string) => void;
  onType?: OnType;
  placeholder?: string;
  invalid?: boolean;
  inputMode?: "text" | "decimal" | "numeric";
  /** The click or tap that enters it selects all of it: for a number, which is replaced more often than amended. */
  replacing?: boolean;
  class?: string;
}

/** One line of text. Enter or leaving commits, Escape cancels, and a change from outside never resets what is typed. */
export function TextField({
  label,
  value,
  onCommit,
  onType,
  invalid,
  replacing,
  class: extra = "",
  ...rest
}: TextFieldProps): JSX.Element {
  const [typed, setTyped] = useTyped(onType);
  const input = useRef<HTMLInputElement>(null);
  const entering = useRef(false);
  function commit(text: string): void {
    setTyped(null);
    if (text !== value) onCommit(text);
  }
  return (
    <input
      {...rest}
      ref={input}
      type="text"
      class={`input ${extra}`}
      aria-label={label}
      aria-invalid={invalid}
      data-committed={typed === null || undefined}
      {...VERBATIM}
      value={typed ?? value}
      onPointerDown={({ currentTarget }) => (entering.current = !currentTarget.matches(":focus"))}
      onClick={({ currentTarget }) => replacing && entering.current && currentTarget.select()}
      onInput={(event) => setTyped(event.currentTarget.value)}
      // Chromium blurs a field as it is removed, when its text may belong to a scene that is no longer open.
      onBlur={(event) => typed !== null && input.current && commit(event.currentTarget.value)}
      onKeyDown={(event) => {
        if (isComposing(event)) return;
        if (event.key === "Enter") commit(event.currentTarget.value);
        if (event.key === "Escape") setTyped(null);
      }}
    />
  );
}
