import { createPortal, type ComponentChildren, type JSX, type RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../../text/table/index.ts";
import { placeBeside } from "../../ui/place.ts";
import { StateChip } from "./StateChip.tsx";
import type { Suggestion, Suggestions } from "./suggestions.ts";

interface SuggestionListProps {
  id: string;
  anchor: RefObject<HTMLElement | null>;
  suggestions: Suggestions;
  /** The one that the arrow keys are on, or -1. */
  current: number;
  onChoose: (suggestion: Suggestion) => void;
  /** Shown last. */
  children: ComponentChildren;
}

export function SuggestionList(props: SuggestionListProps): JSX.Element {
  const { id, anchor, suggestions, current, onChoose, children } = props;
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const place = (): void => placeBeside(box.current!, anchor.current!);
    place();
    box.current!.querySelector("[aria-selected=true]")?.scrollIntoView({ block: "nearest" });
    const listening = new AbortController();
    const { signal } = listening;
    addEventListener("scroll", place, { signal, capture: true });
    visualViewport?.addEventListener("resize", place, { signal });
    return () => listening.abort();
  });
  const { items, hint } = suggestions;
  const help = current < 0 ? (hint ?? items[0]?.help) : items[current]?.help;
  // Beside its field, the table would clip it.
  const layer = anchor.current!.closest("dialog, .inspector-root, #app")!;
  return createPortal(
    // The field keeps the focus while the list is pressed.
    <div ref={box} class="popover suggestions" onMouseDown={(event) => event.preventDefault()}>
      {items.length > 0 && (
        <div id={id} role="listbox" aria-label={t.suggestions} tabIndex={-1}>
          {items.map((item, at) => (
            <div
              key={at}
              id={`${id}-${at}`}
              role="option"
              aria-selected={at === current}
              onClick={(event) => {
                event.stopPropagation();
                onChoose(item);
              }}
            >
              {item.state === undefined ? <code>{item.label}</code> : <StateChip name={item.state} />}
              <span class="muted">{item.detail}</span>
            </div>
          ))}
        </div>
      )}
      {help && <p class="suggestion-help">{help}</p>}
      {children}
    </div>,
    layer,
  );
}
