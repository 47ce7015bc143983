import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { t } from "../text/debugger/index.ts";
import { Button } from "../ui/Button.tsx";
import { FlickerNotice } from "./FlickerNotice.tsx";
import { formatTime, formatValue } from "./format.ts";
import { Guard } from "./Guard.tsx";
import type { JournalEntry } from "./model/journal.ts";
import type { Probe } from "./model/probe.ts";
import { RowNumber, RowRoute } from "./RowName.tsx";
import "./debugger.css";

const PAGE = 40;

/** What happened to the watched agent, latest first. */
export function Log({ probe }: { probe: Probe }): JSX.Element {
  void probe.revision.value;
  const [shown, setShown] = useState(PAGE);
  const agent = probe.watched();
  const { entries } = probe.journal;
  if (!agent) return <p class="empty">{t.nobody}</p>;
  if (entries.length === 0) return <p class="empty">{t.emptyLog}</p>;
  return (
    <div class="log">
      <FlickerNotice probe={probe} />
      <ol aria-label={t.log}>
        {entries
          .slice(-shown)
          .reverse()
          .map((entry) => (
            <Entry key={entry.id} probe={probe} entry={entry} isAhead={entry.time > agent.time + 1e-6} />
          ))}
      </ol>
      {entries.length > shown && (
        <Button kind="quiet" onClick={() => setShown(shown + 4 * PAGE)}>
          {t.earlier}
        </Button>
      )}
    </div>
  );
}

function Entry({ probe, entry, isAhead }: { probe: Probe; entry: JournalEntry; isAhead: boolean }): JSX.Element {
  const time = formatTime(entry.time, 2);
  // The same element is not rendered again, which keeps a long log cheap at ten readings a second.
  const body = useMemo(() => <Happening entry={entry} />, [entry]);
  return (
    <li class={isAhead ? "log-entry ahead" : "log-entry"}>
      {probe.goTo ? (
        <button type="button" class="log-time" title={t.goTo(time)} onClick={() => probe.goTo?.(entry.time)}>
          {time}
        </button>
      ) : (
        <span class="log-time">{time}</span>
      )}
      {body}
    </li>
  );
}

function Happening({ entry: { notice, count, vars, action } }: { entry: JournalEntry }): JSX.Element {
  const fields = listed((notice.type === "emit" ? notice.data : notice.payload) ?? {}, ": ");
  const withFields = (name: string): string => (fields ? `${name} (${fields})` : name);
  return (
    <div class="happening">
      <div class="happening-head">
        {notice.type === "transition" && <RowNumber row={notice.row} />}
        {notice.type === "transition" && <RowRoute from={notice.from} to={notice.to} action={action} />}
        {notice.type === "transition" && notice.event !== null && <span>{t.onEvent(withFields(notice.event))}</span>}
        {notice.type === "dropped" && <span class="dropped">{t.dropped(withFields(notice.event))}</span>}
        {notice.type === "emit" && <span>{t.emitted(withFields(notice.name))}</span>}
        {count > 1 && <span class="muted">×{count}</span>}
      </div>
      {notice.guard && <Guard guard={notice.guard} />}
      {Object.keys(vars).length > 0 && <code class="muted">{t.afterwards(listed(vars, "\u00a0=\u00a0"))}</code>}
    </div>
  );
}

function listed(values: Readonly<Record<string, number | boolean | undefined>>, joint: string): string {
  const entries = Object.entries(values).slice(0, 24);
  return entries.map(([name, value]) => `${name}${joint}${formatValue(value ?? 0)}`).join(", ");
}
