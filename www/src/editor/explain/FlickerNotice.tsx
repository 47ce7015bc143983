import type { JSX } from "preact";
import { t } from "../../text/debugger/index.ts";
import { Button } from "../../ui/Button.tsx";
import { formatTime } from "./format.ts";
import type { Probe } from "./model/probe.ts";

export function FlickerNotice({ probe }: { probe: Probe }): JSX.Element | null {
  const flicker = probe.flicker.value;
  if (!flicker) return null;
  const { rows, states, time, agent } = flicker;
  return (
    <div class="callout warning flicker" role="status">
      <span class="callout-text">
        {t.flickerSeen(rows[0] + 1, rows[1] + 1, ...states)}. {t.flickerHelp}
      </span>
      {probe.goTo && (
        <Button kind="quiet" icon="back" title={t.goTo(formatTime(time))} onClick={() => probe.goTo?.(time, agent)}>
          {formatTime(time)}
        </Button>
      )}
    </div>
  );
}
