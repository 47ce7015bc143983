import type { JSX } from "preact";
import type { Explanation, Row, RowExplanation } from "stateyard/world/slim";
import { namesOf } from "../model/definition.ts";
import { t } from "../../text/debugger/index.ts";
import { BreakpointToggle } from "./BreakpointToggle.tsx";
import { FlickerNotice } from "./FlickerNotice.tsx";
import { Guard } from "./Guard.tsx";
import type { Probe, Watched } from "./model/probe.ts";
import { Progress } from "./Progress.tsx";
import { RowNumber, RowArrow } from "./RowName.tsx";
import { SendEvent } from "./SendEvent.tsx";
import { Variables } from "./Variables.tsx";
import "./debugger.css";

const ROWS_SHOWN = 60;

/** Each row that applies to the watched agent now, with why it fires or does not; and the agent's variables. */
export function Why({ probe }: { probe: Probe }): JSX.Element {
  void probe.revision.value;
  const agent = probe.watched();
  if (!agent) return <p class="empty">{t.nobody}</p>;
  return (
    <div class="why">
      <div class="why-columns">
        <div>
          <Verdicts probe={probe} agent={agent} />
          <FlickerNotice probe={probe} />
        </div>
        <div class="why-tools">
          <Variables key={agent.id} probe={probe} agent={agent} />
          <SendEvent probe={probe} agent={agent} />
        </div>
      </div>
    </div>
  );
}

function Verdicts({ probe, agent }: { probe: Probe; agent: Watched }): JSX.Element {
  const applying = agent.done ? [] : probe.explain();
  if (applying.length === 0) return <p class="empty">{agent.done ? t.ended : t.noRows}</p>;
  const rehearsals = new Map<string, Explanation>();
  /** A row that waits for an event is shown as it would stand if that came now. */
  function rehearsed(found: RowExplanation): RowExplanation {
    const [event] = namesOf(agent.rows[found.row]?.on);
    if (event === undefined) return found;
    if (!rehearsals.has(event)) rehearsals.set(event, probe.explain(event));
    return rehearsals.get(event)!.find(({ row, from }) => row === found.row && from === found.from) ?? found;
  }
  return (
    <ol class="verdicts" aria-label={t.applying}>
      {applying.slice(0, ROWS_SHOWN).map((found) => (
        <Verdict
          key={`${found.row} ${found.from}`}
          probe={probe}
          found={rehearsed(found)}
          row={agent.rows[found.row]}
        />
      ))}
      {applying.length > ROWS_SHOWN && <li class="empty">{t.moreRows(applying.length - ROWS_SHOWN)}</li>}
    </ol>
  );
}

function Verdict({ probe, found, row }: { probe: Probe; found: RowExplanation; row?: Row }): JSX.Element {
  const { timer, guard, verdict, by, kind } = found;
  const onShow = (row: number): number | undefined => (probe.rowOnShow ? probe.rowOnShow(row) : row);
  const place = onShow(found.row);
  const winner = by === null ? undefined : onShow(by);
  const mood = by !== null ? "loses" : found.fires && kind !== "on" ? "fires" : "waits";
  return (
    <li class={`verdict ${mood}`}>
      <RowNumber row={place} />
      <div class="verdict-head">
        <RowArrow from={found.from} to={row?.to} action={row?.do} />
        <span class="verdict-text">{wordsFor(found, namesOf(row?.on).join(", "), winner)}</span>
      </div>
      {probe.breakpoints && place !== undefined && (
        <BreakpointToggle breakpoints={probe.breakpoints} place={{ row: place }} />
      )}
      {timer && verdict === "not-due" && (
        <Progress label={t.timer} elapsed={timer.elapsed} total={timer.elapsed + timer.remaining} />
      )}
      {guard && <Guard guard={guard} isLive />}
    </li>
  );
}

/** `winner` is where row `by` is in the table on show. */
function wordsFor({ verdict, by, kind }: RowExplanation, events: string, winner: number | undefined): string {
  if (by !== null) {
    if (winner === undefined) return t.beatenByDeleted;
    if (kind === "on") return t.onBeaten(events, winner + 1);
    return verdict === "held-off" ? t.heldOff(winner + 1) : t.beaten(winner + 1);
  }
  if (kind === "on") return verdict === "guard" ? t.onGuard(events) : t.onWaits(events);
  if (verdict === "fires") return t.fires;
  if (verdict === "already-there") return t.alreadyThere;
  if (verdict === "spent") return t.spent;
  return verdict === "guard" ? t.guardFalse : t.notDue;
}
