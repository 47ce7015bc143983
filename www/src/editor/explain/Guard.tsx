import { Fragment, type JSX } from "preact";
import type { GuardPart } from "stateyard/world/slim";
import { t } from "../../text/debugger/index.ts";
import { formatSides, formatValue } from "./format.ts";
import type { Guard as Explained } from "./model/journal.ts";
import { Progress } from "./Progress.tsx";

/** A guard with a line for each test: as written, with its values, and what it came to. A live one shows progress. */
export function Guard({ guard, isLive = false }: { guard: Explained; isLive?: boolean }): JSX.Element {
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
        <Fragment key={part.span[0]}>
          <Part part={part} isInner={!isOneTest} />
          <Calls part={part} />
          {isLive && part.held && (
            <Progress
              label={t.heldFor}
              elapsed={Math.min(part.held.elapsed, part.held.needed)}
              total={part.held.needed}
            />
          )}
        </Fragment>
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

/** What each sense returned, unless the part's own line shows that. */
function Calls({ part: { text, left, right, calls = [] } }: { part: GuardPart }): JSX.Element {
  const shown = [text, left?.text, right?.text];
  return (
    <>
      {calls
        .filter((call) => !shown.includes(call.text))
        .map((call, at) => (
          <div key={at} class="guard-line inner">
            <code class="muted">{call.text}</code>
            <span class="guard-result">
              <code class="guard-values">→ {formatValue(call.value)}</code>
            </span>
          </div>
        ))}
    </>
  );
}

function Truth({ value, isIdle = false }: { value: boolean; isIdle?: boolean }): JSX.Element {
  return <span class={`truth ${isIdle ? "idle" : value}`}>{value ? t.true : t.false}</span>;
}
