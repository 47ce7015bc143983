import type { JSX } from "preact";
import { t } from "../../../text/table/index.ts";
import { Button } from "../../../ui/Button.tsx";
import { textOf, type Trigger } from "../cells.ts";

/** With `onRemove`, for a column that has no rows, it has a button to take it away. */
export function ColumnHeader({ trigger, onRemove }: { trigger: Trigger; onRemove?: () => void }): JSX.Element {
  const text = textOf(trigger, "on");
  return (
    <div role="columnheader" class={onRemove && "spare"}>
      {text ? <span class={`code token-${trigger.on === undefined ? "keyword" : "string"}`}>{text}</span> : t.noEvent}
      {onRemove && <Button kind="quiet" icon="close" label={t.removeEvent(text)} onClick={onRemove} />}
    </div>
  );
}
