import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { t } from "../../text/debugger/index.ts";
import { Button } from "../../ui/Button.tsx";
import { FlickerNotice } from "./FlickerNotice.tsx";
import { formatTime, formatValue } from "./format.ts";
import { Guard } from "./Guard.tsx";
import type { JournalEntry, Values } from "./model/journal.ts";
import type { Probe } from "./model/probe.ts";
import { RowNumber, RowArrow } from "./RowName.tsx";
import "./debugger.css";

const PAGE = 40;
/** After a rewind, more of what came next would push the present out of sight. */
const AHEAD = 1;

/** What happened to the watched agent, latest first. */
export function Log({ probe }: { probe: Probe }): JSX.Element {
  void probe.revision.value;
  const [shown, setShown] = useState({ past: PAGE, ahead: AHEAD });
  const agent = probe.watched();
  if (!agent) return <p class="empty">{t.nobody}</p>;
  const { past, ahead, hasEarlier, hasLater, gap, rowOf } = probe.journal.read(shown.past, shown.ahead, agent.rows);
  const entries = [...past, ...ahead].reverse();

  /** The entries above the one that is clicked come to lie ahead, and stay in the list. */
  function goTo(entry: JournalEntry): void {
    setShown({ ...shown, ahead: Math.max(shown.ahead, entries.length) });
    probe.goTo?.(entry.time);
  }

  return (
    <div class="log" aria-busy={gap === "working"}>
      <FlickerNotice probe={probe} />
      {hasLater && (
        <Button kind="quiet" onClick={() => setShown({ ...shown, ahead: shown.ahead + PAGE })}>
          {t.later}
        </Button>
      )}
      {entries.length > 0 && (
        <ol aria-label={t.log}>
          {entries.map((entry, at) => (
            <Entry
              key={entry.id}
              entry={entry}
              row={rowOf(entry)}
              isAhead={at < ahead.length}
              onGoTo={probe.goTo && (() => goTo(entry))}
            />
          ))}
        </ol>
      )}
      {gap ? <p class="empty">{t.logGaps[gap]}</p> : past.length === 0 && <p class="empty">{t.emptyLog}</p>}
      {hasEarlier && (
        <Button kind="quiet" onClick={() => setShown({ ...shown, past: shown.past + 4 * PAGE })}>
          {t.earlier}
        </Button>
      )}
    </div>
  );
}

interface HappeningProps {
  entry: JournalEntry;
  /** Where its row is in the table on show. */
  row: number | undefined;
}

function Entry({
  entry,
  row,
  isAhead,
  onGoTo,
}: HappeningProps & { isAhead: boolean; onGoTo?: () => void }): JSX.Element {
  const time = formatTime(entry.time, 2);
  // The same element is not rendered again, which keeps a long log cheap at ten readings a second.
  const body = useMemo(() => <Happening entry={entry} row={row} />, [entry.notice, entry.count, row]);
  return (
    <li class={isAhead ? "log-entry ahead" : "log-entry"}>
      {onGoTo ? (
        <button type="button" class="log-time" title={t.goTo(time)} onClick={onGoTo}>
          {time}
        </button>
      ) : (
        <span class="log-time">{time}</span>
      )}
      {body}
    </li>
  );
}

function Happening({ entry: { notice, count, vars, action }, row }: HappeningProps): JSX.Element {
  const fields = listed((notice.type === "emit" ? notice.data : notice.payload) ?? {}, ": ");
  const withFields = (name: string): string => (fields ? `${name} (${fields})` : name);
  return (
    <div class="happening">
      <div class="happening-head">
        {notice.type === "transition" && <RowNumber row={row} />}
        {notice.type === "transition" && <RowArrow from={notice.from} to={notice.to} action={action} />}
        {notice.type === "transition" && notice.event !== null && <span>{t.onEvent(withFields(notice.event))}</span>}
        {notice.type === "dropped" && <span class="dropped">{t.dropped(withFields(notice.event))}</span>}
        {notice.type === "emit" && (
          // A scene tells of an action that has no stand-in as an emit, such as `play()`.
          <span>
            {notice.name.endsWith("()")
              ? t.called(`${notice.name.slice(0, -1)}${fields})`)
              : t.emitted(withFields(notice.name))}
          </span>
        )}
        {count > 1 && <span class="muted">×{count}</span>}
      </div>
      {notice.guard && <Guard guard={notice.guard} />}
      {Object.keys(vars).length > 0 && <code class="muted">{t.afterwards(listed(vars, "\u00a0=\u00a0"))}</code>}
    </div>
  );
}

function listed(values: Values, joint: string): string {
  const entries = Object.entries(values).slice(0, 24);
  return entries.map(([name, value]) => `${name}${joint}${formatValue(value)}`).join(", ");
}
