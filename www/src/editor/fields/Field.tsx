import type { JSX } from "preact";
import { useId, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Diagnostic } from "stateyard/world/slim";
import { loadTools, tools } from "../model/tools.ts";
import { hasCommand, isComposing, letterOf } from "../../ui/keys.ts";
import { Problem, withFix } from "../../ui/Problem.tsx";
import { useTyped, type OnType } from "../../ui/typed.ts";
import { VERBATIM } from "../../ui/verbatim.ts";
import { Code } from "./Code.tsx";
import { SuggestionList } from "./SuggestionList.tsx";
import type { Suggester, Suggestion } from "./suggestions.ts";
import "./expression.css";

export interface Ending {
  by: "enter" | "tab" | "back-tab" | "blur";
}

interface FieldProps {
  label: string;
  value: string;
  onCommit: (text: string, ending: Ending) => void;
  onCancel?: () => void;
  onType?: OnType;
  /** Colour it as an expression, and let Shift+Enter start a new line. */
  code?: boolean;
  suggest?: Suggester;
  problems?: readonly Diagnostic[];
  placeholder?: string;
  /** Takes the focus as it appears, with this text in place of `value` if it is a string. */
  opening?: true | string;
}

/**
 * A native text area under a coloured copy of its text, so that input methods, touch selection and screen readers work
 * as they do anywhere. Enter, Tab or leaving commits what is written; Escape cancels. A suggestion goes in only once it
 * has been chosen, with the arrow keys or a click.
 */
export function Field(props: FieldProps): JSX.Element {
  const { label, value, onCommit, onCancel, onType, code, suggest, problems = [], placeholder, opening } = props;
  const id = useId();
  const area = useRef<HTMLTextAreaElement>(null);
  const [typed, setTyped] = useTyped(onType, typeof opening === "string" ? opening : null);
  const [caret, setCaret] = useState<{ at: number; browsing: boolean } | null>(null);
  const [current, setCurrent] = useState(-1);
  const ended = useRef(false);
  const text = typed ?? value;
  const suggestions = useMemo(
    () => caret && suggest?.(text, Math.min(caret.at, text.length), caret.browsing),
    [text, caret, tools.value],
  );
  const items = suggestions?.items ?? [];
  const mistakes = text === value ? problems : (suggestions?.mistakes ?? []);
  // The message for a committed mistake is beside the field already.
  const fresh = text === value ? undefined : mistakes[0];

  useLayoutEffect(() => {
    if (opening === undefined) return;
    // On a touch screen one stray key would wipe an expression. A name is there to be replaced.
    const replaceAll = opening === true && !(code && matchMedia("(pointer: coarse)").matches);
    area.current!.setSelectionRange(replaceAll ? 0 : text.length, text.length);
    area.current!.focus();
  }, []);

  function track(browsing: boolean): void {
    setCaret({ at: area.current!.selectionEnd, browsing });
    setCurrent(-1);
  }

  function end(ending: Ending | null): void {
    // A cell's field is removed when it ends, which blurs it.
    if (ended.current) return;
    ended.current = opening !== undefined;
    const written = area.current!.value;
    setTyped(null);
    setCaret(null);
    setCurrent(-1);
    if (ending) onCommit(written, ending);
    else onCancel?.();
  }

  function choose({ insert, cursor = insert.length, finishes }: Suggestion, by: Ending["by"] = "enter"): void {
    const [start, stop] = suggestions!.span;
    area.current!.setRangeText(insert, start, stop);
    area.current!.setSelectionRange(start + cursor, start + cursor);
    if (finishes) return end({ by });
    setTyped(area.current!.value);
    track(false);
  }

  function fix(mistake: Diagnostic): void {
    area.current!.value = withFix(text, mistake);
    setTyped(area.current!.value);
    track(false);
  }

  function onKeyDown(event: KeyboardEvent): void {
    // Save is always the page's. So are Undo and the like, unless there is typing to undo or a cell to close first.
    const isSettled = typed === null && opening === undefined;
    if (hasCommand(event) && (letterOf(event) === "s" || (isSettled && event.key !== " "))) return;
    event.stopPropagation();
    if (isComposing(event)) return;
    const { key, shiftKey } = event;
    const chosen = items[current];
    if ((key === "ArrowDown" || key === "ArrowUp") && items.length > 0) {
      setCurrent(key === "ArrowDown" ? (current + 1) % items.length : (current < 1 ? items.length : current) - 1);
    } else if (key === "Escape") {
      if (chosen) setCaret(null);
      else end(null);
    } else if (key === "Enter" && !(shiftKey && code)) {
      if (chosen) choose(chosen);
      else end({ by: "enter" });
    } else if (key === "Tab") {
      if (chosen && !shiftKey) choose(chosen, "tab");
      else if (opening === undefined) return;
      else end({ by: shiftKey ? "back-tab" : "tab" });
    } else if (key === " " && event.ctrlKey) track(true);
    else return;
    event.preventDefault();
  }

  return (
    <div class={`field ${code ? "code" : ""}`}>
      <div class="field-text" aria-hidden="true">
        {code ? <Code text={text} problems={mistakes} /> : text}{" "}
      </div>
      <textarea
        ref={area}
        rows={1}
        value={text}
        placeholder={placeholder}
        aria-label={label}
        aria-invalid={mistakes.some(({ severity }) => severity === "error")}
        aria-autocomplete={suggest && "list"}
        aria-controls={items.length > 0 ? id : undefined}
        aria-activedescendant={items[current] && `${id}-${current}`}
        data-committed={typed === null || undefined}
        {...VERBATIM}
        enterkeyhint="done"
        onFocus={() => {
          // Without the tools the field still works, in plain text.
          if (code) loadTools().catch(reportError);
          track(typed === null);
        }}
        onInput={(event) => {
          setTyped(event.currentTarget.value);
          track(false);
        }}
        onKeyDown={onKeyDown}
        onKeyUp={({ key }) => code && /^(ArrowLeft|ArrowRight|Home|End)$/.test(key) && track(true)}
        onClick={() => track(true)}
        // Switching to another window, perhaps to look something up, leaves the edit open.
        onBlur={() => isActive(area.current) || end({ by: "blur" })}
      />
      {suggestions && (items.length > 0 || suggestions.hint || fresh) && (
        <SuggestionList id={id} anchor={area} suggestions={suggestions} current={current} onChoose={choose}>
          {fresh && <Problem diagnostic={fresh} brief onFix={() => fix(fresh)} />}
        </SuggestionList>
      )}
    </div>
  );
}

function isActive(element: HTMLElement | null): boolean {
  return !element || (element.getRootNode() as Document | ShadowRoot).activeElement === element;
}
