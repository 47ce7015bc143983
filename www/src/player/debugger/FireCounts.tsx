import type { JSX } from "preact";
import type { Row } from "stateyard/world/slim";
import { t } from "../../text/debugger/index.ts";
import { BreakpointToggle } from "../../editor/explain/BreakpointToggle.tsx";
import type { Breakpoints } from "./model/breakpoints.ts";
import { RowNumber, RowArrow } from "../../editor/explain/RowName.tsx";

const SHOWN = 100;

interface FireCountsProps {
  rows: readonly Row[];
  counts: readonly number[];
  breakpoints: Breakpoints;
  /** Where one of these rows is in the table on show. */
  onShow: (row: number) => number | undefined;
}

/** How often each row has fired. */
export function FireCounts({ rows, counts, breakpoints, onShow }: FireCountsProps): JSX.Element | null {
  if (rows.length === 0) return null;
  // By the logarithm, or a row that fires on every tick would flatten all the others.
  const most = Math.log1p(counts.reduce((a, b) => Math.max(a, b), 1));
  const listed = rows.slice(0, SHOWN).map((row, at) => ({ row, place: onShow(at) }));
  return (
    <section aria-label={t.timesFired}>
      <p class="caption">{t.timesFired}</p>
      <ol class="fire-counts">
        {listed.map(({ row, place }, at) => (
          <li key={at}>
            <RowNumber row={place} />
            <RowArrow from={row.from} to={row.to} action={row.do} />
            {counts[at] ? (
              <span class="fire-count" style={{ "--share": Math.log1p(counts[at]) / most }}>
                {counts[at].toLocaleString()}
              </span>
            ) : (
              <span class="fire-count never">{t.never}</span>
            )}
            {place !== undefined && <BreakpointToggle breakpoints={breakpoints} place={{ row: place }} />}
          </li>
        ))}
      </ol>
      {rows.length > SHOWN && <p class="empty">{t.moreRows(rows.length - SHOWN)}</p>}
    </section>
  );
}
