import type { JSX } from "preact";
import type { GuardPart } from "stateyard/world/slim";
import { t } from "../text/debugger/index.ts";
import { formatSides } from "./format.ts";
import type { Guard as Explained } from "./model/journal.ts";

/** A guard with a line for each test: as written, with its values, and what it came to. */
export function Guard({ guard }: { guard: Explained }): JSX.Element {
  const { text, value, parts } = guard;
  const isOneTest = parts.length === 1 && parts[0]!.text === text.trim();
  return (
    <div class="guard">
      {!isOneTest && (
        <div class="guard-line">
          <code>{text}</code>
          <Truth value={value} />
        </div>
      )}
      {parts.map((part) => (
        <Part key={part.span[0]} part={part} isInner={!isOneTest} />
      ))}
    </div>
  );
}

function Part({ part, isInner }: { part: GuardPart; isInner: boolean }): JSX.Element {
  const { text, value, reached, left, operator, right } = part;
  const sides = left && right && formatSides(left.value, right.value);
  return (
    <div class={isInner ? "guard-line inner" : "guard-line"} title={reached ? undefined : t.notNeeded}>
      <code class={reached ? undefined : "muted"}>{text}</code>
      <span class="guard-result">
        {sides && <code class="guard-values">{sides.join(` ${operator} `)}</code>}
        <Truth value={value} isIdle={!reached} />
      </span>
    </div>
  );
}

function Truth({ value, isIdle = false }: { value: boolean; isIdle?: boolean }): JSX.Element {
  return <span class={`truth ${isIdle ? "idle" : value}`}>{value ? t.true : t.false}</span>;
}
