import type { JSX } from "preact";
import { useSession } from "../model/session.ts";
import { t } from "../../text/debugger/index.ts";
import { Button } from "../../ui/Button.tsx";
import { debuggerOf } from "./model/debugger.ts";
import "./rewind.css";

/** Says why the scene is paused, or that this is the past. */
export function Whereabouts(): JSX.Element | null {
  const session = useSession();
  const { simulation } = session;
  const debug = debuggerOf(session);
  void simulation.revision.value;
  const stop = debug.stop.value;
  const place = stop && debug.breakpoints.onShow(stop.at);
  const { recorder, before, isOld } = debug.recording;
  if (!place && !recorder.isInPast) return null;
  const stopped =
    place && ("row" in place ? t.stoppedAtRow(stop.agent, place.row + 1) : t.stoppedInState(stop.agent, place.state));
  const past = isOld ? t.olderTable : before ? t.changedPast : t.inPast;
  return (
    <div class="callout whereabouts">
      <span class="callout-text" role="status">
        {debug.seeking.value === null ? (stopped ?? past) : t.seeking}
      </span>
      {place && (
        <Button kind="quiet" onClick={() => debug.dismissStop()}>
          {t.removeBreakpoint}
        </Button>
      )}
      {isOld && <Button onClick={() => debug.applyPresentTable()}>{t.usePresentTable}</Button>}
      {recorder.isInPast && (
        <span class="toolbar">
          <Button kind="quiet" title={t.takeOverHint} onClick={() => debug.takeOver()}>
            {t.takeOver}
          </Button>
          <Button kind="quiet" onClick={() => debug.seek(recorder.end)}>
            {t.backToNow}
          </Button>
        </span>
      )}
    </div>
  );
}
