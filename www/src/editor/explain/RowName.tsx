import type { JSX } from "preact";
import type { Row } from "stateyard/world/slim";
import { namesOf } from "../model/definition.ts";
import { useMachine } from "../model/machine.ts";
import { t } from "../../text/debugger/index.ts";
import { Icon } from "../../ui/Icon.tsx";
import { StateChip } from "../fields/StateChip.tsx";

/** A row's number, which shows it in the table. An older table's row may have no place there. */
export function RowNumber({ row }: { row: number | undefined }): JSX.Element {
  const machine = useMachine();
  if (row === undefined) {
    return (
      <span class="row-link deleted" role="img" aria-label={t.deletedRow} title={t.deletedRow}>
        –
      </span>
    );
  }
  return (
    <button
      type="button"
      class="row-link"
      aria-label={t.showRow(row + 1)}
      title={t.showRow(row + 1)}
      onClick={() => machine.showRow(row)}
    >
      {row + 1}
    </button>
  );
}

/** Where a row leads from and to. One that stays shows its `do` instead. */
export function RowArrow({ from, to, action }: { from: Row["from"]; to: unknown; action?: string }): JSX.Element {
  const targets = namesOf(to);
  const showsAction = targets.length === 0 && Boolean(action);
  const chip = (name: string): JSX.Element =>
    name === "*" ? <span class="anywhere">{t.anyState}</span> : <StateChip key={name} name={name} />;
  return (
    <span class={showsAction ? "row-arrow with-action" : "row-arrow"}>
      {namesOf(from).map(chip)}
      {targets.length > 0 && <Icon name="right" />}
      {targets.length > 0 && <span class="visually-hidden">→</span>}
      {targets.map(chip)}
      {showsAction && <code title={action}>{action}</code>}
    </span>
  );
}
