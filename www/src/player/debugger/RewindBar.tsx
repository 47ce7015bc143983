import type { JSX } from "preact";
import { useSession } from "../model/session.ts";
import { STEPS_PER_SECOND } from "../model/time.ts";
import { t } from "../../text/debugger/index.ts";
import { Button } from "../../ui/Button.tsx";
import { Menu, MenuItem } from "../../ui/Menu.tsx";
import { Range } from "../../ui/Range.tsx";
import { formatTime } from "../../editor/explain/format.ts";
import { debuggerOf } from "./model/debugger.ts";
import "./rewind.css";

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8];

/** Step back, speed, the clock and the slider over all that is recorded. It goes inside the transport's row. */
export function RewindBar(): JSX.Element {
  const session = useSession();
  const { simulation } = session;
  const debug = debuggerOf(session);
  void simulation.revision.value;
  const { start, end } = debug.recording.recorder;
  const step = debug.seeking.value ?? simulation.world.value.steps;
  const time = formatTime(step / STEPS_PER_SECOND, simulation.playing.value ? 1 : 2);

  function onKeyDown(event: KeyboardEvent): void {
    const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!direction || !event.shiftKey) return;
    event.preventDefault();
    debug.seek(step + direction * STEPS_PER_SECOND);
  }

  return (
    <div class="rewind">
      <Button
        kind="quiet"
        class="step-back"
        icon="back"
        label={t.stepBack}
        disabled={step <= start}
        onClick={() => debug.seek(step - 1)}
      />
      <Menu text={`${simulation.speed.value}×`} label={t.speed(simulation.speed.value)} class="speed">
        {SPEEDS.map((speed) => (
          <MenuItem
            key={speed}
            checked={speed === simulation.speed.value}
            onSelect={() => (simulation.speed.value = speed)}
          >
            {speed}×
          </MenuItem>
        ))}
      </Menu>
      <span class="clock" role="timer" aria-label={t.time}>
        {time}
      </span>
      <Range
        label={t.rewind}
        text={time}
        title={t.rewindHint}
        min={start}
        max={Math.max(end, start + 1)}
        value={step}
        onKeyDown={onKeyDown}
        onDrag={(step) => debug.seek(step)}
      />
    </div>
  );
}
