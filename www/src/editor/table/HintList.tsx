import type { JSX } from "preact";
import { t } from "../../text/ui/index.ts";
import { Button } from "../../ui/Button.tsx";
import { withCode } from "../../ui/Problem.tsx";
import type { Hint, Hints } from "./hints.ts";

interface HintListProps {
  hints: Hints;
  shown: readonly Hint[];
  /** After a button has gone with its hint. */
  onDone: () => void;
}

export function HintList({ hints, shown, onDone }: HintListProps): JSX.Element {
  function close(hint: Hint, apply?: () => void): void {
    hints.dismiss(hint);
    apply?.();
    onDone();
  }
  return (
    <div class="problems">
      {shown.map((hint) => (
        <div key={hint.text} class="callout hint" role="status">
          <p class="callout-text">{withCode(hint.text)}</p>
          {hint.remedy && <Button onClick={() => close(hint, hint.remedy!.apply)}>{hint.remedy.label}</Button>}
          <Button kind="quiet" icon="close" label={t.close} onClick={() => close(hint)} />
        </div>
      ))}
    </div>
  );
}
