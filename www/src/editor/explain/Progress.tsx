import type { JSX } from "preact";
import { t } from "../../text/debugger/index.ts";
import { formatValue } from "./format.ts";

/** How far a timer or a `held` has come, in seconds. The total may be infinite. */
export function Progress({ label, elapsed, total }: { label: string; elapsed: number; total: number }): JSX.Element {
  const isBounded = Number.isFinite(total) && total > 0;
  return (
    <div class="timer">
      <progress value={isBounded ? elapsed : 0} max={isBounded ? total : 1} aria-label={label} />
      <code>{t.secondsOf(elapsed.toFixed(1), formatValue(total))}</code>
    </div>
  );
}
