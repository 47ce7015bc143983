import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { ValueType } from "stateyard/world/slim";
import { readScalar } from "../model/numbers.ts";
import { BLANK } from "../model/values.ts";
import { t } from "../../text/ui/index.ts";
import { Button } from "../../ui/Button.tsx";
import { isComposing } from "../../ui/keys.ts";
import { VERBATIM } from "../../ui/verbatim.ts";
import "./value-prompt.css";

interface ValuePromptProps {
  name: string;
  type: ValueType;
  /** Hears what to write under the name. */
  onAnswer: (written: unknown) => void;
  onCancel: () => void;
}

/** Asks what a new variable or param starts at. A row that reads it already would fire on any value made up for it. */
export function ValuePrompt({ name, type, onAnswer, onCancel }: ValuePromptProps): JSX.Element | null {
  const box = useRef<HTMLDivElement>(null);
  const [text, setText] = useState("");
  const [isRefused, setRefused] = useState(false);
  // An agent or a place starts as none, so there is nothing to ask.
  const isSettled = type === "agent" || type === "place";
  useLayoutEffect(() => {
    if (isSettled) onAnswer(BLANK[type]);
    else box.current!.querySelector<HTMLElement>("input, button")!.focus();
  }, []);
  if (isSettled) return null;

  function answer(): void {
    if (type === "text") return onAnswer(text);
    const value = readScalar(text);
    if (value === undefined || typeof value === "string") setRefused(true);
    else onAnswer(value);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (isComposing(event)) return;
    if (event.key === "Escape") onCancel();
    else if (event.key === "Enter" && event.target instanceof HTMLInputElement) answer();
    else return;
    event.preventDefault();
  }

  return (
    <div ref={box} class="callout value-prompt" role="group" aria-label={t.startValue(name)} onKeyDown={onKeyDown}>
      <span>{t.startValue(name)}</span>
      <span class="toolbar">
        {type === "boolean" ? (
          [false, true].map((value) => (
            <Button key={String(value)} onClick={() => onAnswer(value)}>
              {String(value)}
            </Button>
          ))
        ) : (
          <>
            <input
              {...VERBATIM}
              class="input"
              aria-label={t.startValue(name)}
              aria-invalid={isRefused}
              value={text}
              onInput={(event) => setText(event.currentTarget.value)}
            />
            <Button kind="primary" onClick={answer}>
              {t.add}
            </Button>
          </>
        )}
        <Button kind="quiet" onClick={onCancel}>
          {t.cancel}
        </Button>
      </span>
      {isRefused && <p role="alert">{t.notAValue}</p>}
    </div>
  );
}
