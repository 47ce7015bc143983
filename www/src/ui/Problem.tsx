import { signal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Diagnostic } from "stateyard/world/slim";
import { t } from "../text/ui/index.ts";
import { Button } from "./Button.tsx";

interface ProblemProps {
  diagnostic: Diagnostic;
  /** Says where it is, when its place on the page does not. */
  where?: string;
  /** Offered as a button when the diagnostic suggests a fix. */
  onFix?: () => void;
  /** Leaves out an error's advice, where buttons or a list give it better. */
  brief?: boolean;
  /** Further buttons. */
  children?: ComponentChildren;
}

const sought = signal<Diagnostic | null>(null);

/** Scrolls to the diagnostic's message as soon as that is on the page, which may be after its panel has loaded. */
export function seekProblem(diagnostic: Diagnostic | null): void {
  sought.value = diagnostic;
}

/** An error in full. A warning takes one line until it is opened, since the scene runs as it is. */
export function Problem({ diagnostic, where, brief, onFix, children }: ProblemProps): JSX.Element {
  const { severity, message, help, fix } = diagnostic;
  const box = useRef<HTMLDivElement>(null);
  // A machine's own diagnostics have paths that start inside it.
  const isSought = sought.value?.message === message && sought.value.path.endsWith(diagnostic.path);
  useEffect(() => {
    if (!isSought) return;
    seekProblem(null);
    box.current!.focus({ preventScroll: true });
    box.current!.scrollIntoView({ block: "center" });
  }, [isSought]);
  const what = (
    <>
      {where && <strong>{where}: </strong>}
      {withCode(message)}.{" "}
    </>
  );
  return (
    <div ref={box} tabIndex={-1} class={`callout ${severity}`} role={severity === "error" ? "alert" : undefined}>
      {severity === "error" ? (
        <p class="callout-text">
          {what}
          {!brief && withCode(help ?? "")}
        </p>
      ) : (
        <details class="callout-text">
          <summary>{what}</summary>
          {withCode(help ?? "")}
        </details>
      )}
      {onFix && fix !== null && <Button onClick={onFix}>{fix ? t.useFix(fix) : t.removeFix}</Button>}
      {children}
    </div>
  );
}

/** Messages put code between backticks. */
export function withCode(text: string): ComponentChildren {
  return text.split(/`([^`]+)`/).map((part, at) => (at % 2 === 1 ? <code>{part}</code> : part));
}

/** The text with the diagnostic's suggestion put in. */
export function withFix(text: string, { span, fix }: Diagnostic): string {
  const [start, end] = span ?? [0, text.length];
  return text.slice(0, start) + (fix ?? "") + text.slice(end);
}
