import type { ComponentChildren, JSX } from "preact";
import type { Diagnostic } from "stateyard/world/slim";
import { t } from "../text/ui/index.ts";
import { Button } from "./Button.tsx";

interface ProblemProps {
  diagnostic: Diagnostic;
  /** Says where it is, when its place on the page does not. */
  where?: string;
  /** Offered as a button when the diagnostic suggests a fix. */
  onFix?: () => void;
  /** Further buttons. */
  children?: ComponentChildren;
}

export function Problem({ diagnostic, where, onFix, children }: ProblemProps): JSX.Element {
  const { severity, message, help, fix } = diagnostic;
  return (
    <div class={`callout ${severity}`} role={severity === "error" ? "alert" : undefined}>
      <span class="callout-text">
        {where && <strong>{where}: </strong>}
        {message}. {help}
      </span>
      {onFix && fix !== null && <Button onClick={onFix}>{fix ? t.useFix(fix) : t.removeFix}</Button>}
      {children}
    </div>
  );
}

/** The text with the diagnostic's suggestion put in. */
export function withFix(text: string, { span, fix }: Diagnostic): string {
  const [start, end] = span ?? [0, text.length];
  return text.slice(0, start) + (fix ?? "") + text.slice(end);
}
