import type { JSX } from "preact";
import { t } from "../../text/debugger/index.ts";
import type { BreakpointSwitches, Place } from "./model/probe.ts";
import "./debugger.css";

interface BreakpointToggleProps {
  breakpoints: BreakpointSwitches;
  place: Place;
  tabIndex?: number;
}

export function BreakpointToggle({ breakpoints, place, tabIndex }: BreakpointToggleProps): JSX.Element {
  const label = "row" in place ? t.pauseOnRow(place.row + 1) : t.pauseOnState(place.state);
  return (
    <button
      type="button"
      class="breakpoint"
      tabIndex={tabIndex}
      aria-label={label}
      title={label}
      aria-pressed={breakpoints.has(place)}
      onClick={(event) => {
        event.stopPropagation();
        breakpoints.toggle(place);
      }}
    />
  );
}
