import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { useSession } from "../model/session.ts";
import { STEPS_PER_SECOND } from "../model/time.ts";
import { t } from "../../text/debugger/index.ts";
import { useSideways } from "../../ui/sideways.ts";
import { StateChip } from "../../editor/fields/StateChip.tsx";
import { BreakpointToggle } from "../../editor/explain/BreakpointToggle.tsx";
import { countOf, xOf, type View } from "./charts.ts";
import { FireCounts } from "./FireCounts.tsx";
import { formatTime } from "../../editor/explain/format.ts";
import { debuggerOf } from "./model/debugger.ts";
import { Band, Population } from "./Tracks.tsx";
import "./timeline.css";

/** In seconds. */
const SPANS = [5, 30, 300, Infinity];
const STATES_SHOWN = 40;

/** The followed agent's states and everyone's over time, and how often each row has fired. Dragging on it rewinds. */
export function TimelinePanel(): JSX.Element {
  const session = useSession();
  const debug = debuggerOf(session);
  void debug.revision.value;
  const [span, setSpan] = useState(30);
  const world = session.simulation.world.value;
  const { recorder, editions, history, before } = debug.recording;
  const step = debug.seeking.value ?? world.steps;
  const view = useView(recorder.end, step, span * STEPS_PER_SECOND);
  // In the past, the machine and its states may have had other names.
  const [shown, shownName] = [editions.shown.value, session.machineName.value];
  const name = shown.machineIn(recorder.edition, shownName) ?? shownName;
  const thenCalled = (state: string): string => shown.stateIn(recorder.edition, shownName, state) ?? state;
  const running = Object.hasOwn(world.scene.machines, name) ? world.scene.machines[name] : undefined;
  const groups = world.scene.groups.filter(({ machine }) => machine === name).map((group) => group.name);
  const states = session.machine.leaves.value.slice(0, STATES_SHOWN);
  const [agent, counts] = [world.followed, world.counts()];

  const scrubbing = useSideways({
    onMove: (share) => debug.seek(Math.round(view.from + share * (view.to - view.from))),
  });

  return (
    <div class="timeline">
      <div>
        <div class="tracks" title={t.rewindHint} {...scrubbing}>
          {agent !== null && (
            <Band label={t.agent(agent)} history={history} view={view} agent={agent} step={world.steps} />
          )}
          {agent !== null && before && (
            <Band label={t.before} history={before.history} view={view} agent={agent} step={before.step} />
          )}
          <Population label={t.everyone} history={history} view={view} groups={groups} states={states} />
          {before && before.step >= view.from && (
            <div class="marker fork" style={{ left: `${xOf(view, before.step) / 10}%` }} />
          )}
          <div class="marker" style={{ left: `${xOf(view, step) / 10}%` }} />
        </div>
        <div class="axis">
          <span>{formatTime(view.from / STEPS_PER_SECOND, 0)}</span>
          <select aria-label={t.span} value={span} onChange={(event) => setSpan(Number(event.currentTarget.value))}>
            {SPANS.map((seconds) => (
              <option key={seconds} value={seconds}>
                {seconds === Infinity ? t.wholeRun : t.lastSeconds(seconds)}
              </option>
            ))}
          </select>
          <span>{formatTime(view.to / STEPS_PER_SECOND, 0)}</span>
        </div>
      </div>
      <ul class="legend" aria-label={t.population}>
        {states.map((state) => (
          <li key={state}>
            <StateChip name={state} live />
            <span class="muted">{countOf(counts, groups, thenCalled(state)).toLocaleString()}</span>
            <BreakpointToggle breakpoints={debug.breakpoints} place={{ state }} />
          </li>
        ))}
      </ul>
      {running && (
        <FireCounts
          rows={running.transitions ?? []}
          counts={world.fire_counts(name)}
          breakpoints={debug.breakpoints}
          onShow={(row) => debug.recording.rowOnShow(name, row)}
        />
      )}
    </div>
  );
}

/** It follows the present, and in the past holds still until the playhead leaves it. */
function useView(end: number, step: number, span: number): View {
  const to = useRef(end);
  if (span === Infinity) return { from: 0, to: Math.max(end, STEPS_PER_SECOND) };
  if (step > to.current || step < to.current - span || to.current > Math.max(end, span))
    to.current = Math.min(end, step + span / 2);
  to.current = Math.max(to.current, span);
  return { from: to.current - span, to: to.current };
}
