import { Fragment, type JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Row } from "stateyard/world/slim";
import { Code } from "../../fields/Code.tsx";
import { Field, type Ending } from "../../fields/Field.tsx";
import { namesOf, rowsOf } from "../../model/definition.ts";
import { useMachine } from "../../model/machine.ts";
import { t } from "../../../text/table/index.ts";
import { hasCommand, isTap } from "../../../ui/keys.ts";
import { StateChip } from "../../fields/StateChip.tsx";
import { textOf, type Trigger } from "../cells.ts";
import { stateSuggester } from "../choices.ts";
import type { Hints } from "../hints.ts";
import { setTarget, withTarget } from "../rows.ts";
import type { Beaten } from "./beaten.ts";
import { cellId, type Entries } from "./entries.ts";

interface MatrixCellProps {
  state: string;
  trigger: Trigger;
  index: Entries;
  beaten: Beaten;
  hints: Hints;
  current: boolean;
  onFocus: () => void;
}

const MOST_ENTRIES = 8;

/** Where an event leads from a state. Editing sets the target of the selected row here, or else of the first. */
export function MatrixCell({ state, trigger, index, beaten, hints, current, onFocus }: MatrixCellProps): JSX.Element {
  const machine = useMachine();
  const cell = useRef<HTMLDivElement>(null);
  const [opening, setOpening] = useState<true | string>();
  const entries = index.get(cellId(state, trigger)) ?? [];
  const rows = entries.length > 0 ? rowsOf(machine.definition.value) : [];
  const selection = machine.selection.value;
  const selected = selection?.kind === "row" && entries.includes(selection.row) ? selection.row : undefined;
  const chosen = selected ?? entries[0];
  const value = chosen === undefined ? "" : textOf(rows[chosen]!, "to");
  const label = `${state}, ${textOf(trigger, "on") || t.noEvent}`;
  const crossing = { state, trigger, row: chosen };
  const write = (text: string): void => hints.watch(() => setTarget(machine, crossing, text));

  // Above a row that never fires here stand the rows from other cells that come before it.
  const rivalsOf = (row: number): Row[] | undefined => beaten.get(rows[row]!)?.get(cellId(state, trigger));
  const lost = entries.filter(rivalsOf);
  const rivals = new Set(lost.flatMap((row) => rivalsOf(row)!.map((rival) => rows.indexOf(rival))));
  const winners = [...rivals].filter((row) => row >= 0 && !entries.includes(row));
  const all = [...winners, ...entries].sort((a, b) => a - b);
  const lines = all.slice(0, MOST_ENTRIES).map((row) => ({
    row,
    remark: lost.includes(row) ? t.beaten : winners.includes(row) ? t.row(row + 1) : "",
  }));
  const more = all.length > MOST_ENTRIES ? t.andMore(all.length - MOST_ENTRIES) : "";
  const spoken = [...lines.map(({ row, remark }) => `${say(rows[row]!)} ${remark}`.trim()), more].filter(Boolean);
  const open = (seed: true | string = true): void =>
    setOpening(opening ?? (machine.editable.peek() ? seed : undefined));

  function close(ending?: Ending): void {
    setOpening(undefined);
    if (ending?.by !== "blur") cell.current!.focus();
  }

  function onKeyDown(press: KeyboardEvent): void {
    const { key } = press;
    if (!machine.editable.peek() || hasCommand(press)) return;
    if (key === "Enter" || key === "F2") open();
    else if (key === " " && chosen !== undefined) {
      const next = selected === undefined ? 0 : (entries.indexOf(selected) + 1) % entries.length;
      machine.selection.value = { kind: "row", row: entries[next]! };
    } else if (key === "Delete" || key === "Backspace") write("");
    else if (key.length === 1 && key !== " ") open(key);
    else return;
    press.preventDefault();
  }

  return (
    <div
      ref={cell}
      role="gridcell"
      class="cell"
      aria-label={spoken.length > 0 ? t.named(label, spoken.join("; ")) : label}
      tabIndex={current ? 0 : -1}
      onFocus={onFocus}
      onKeyDown={onKeyDown}
      onDblClick={() => open()}
      onClick={(click) => isTap(click) && open()}
    >
      {opening === undefined ? (
        <div class="cell-text">
          {lines.map(({ row, remark }) => (
            <div
              key={row}
              class={`matrix-entry ${row === selected ? "selected" : ""} ${lost.includes(row) ? "beaten" : ""}`}
              data-entry={row}
              title={t.row(row + 1)}
              onMouseDown={() => (machine.selection.value = { kind: "row", row })}
            >
              <Entry row={rows[row]!} /> {remark && <small class="muted">{remark}</small>}{" "}
            </div>
          ))}
          {more && <span class="muted">{more}</span>}
        </div>
      ) : (
        <Field
          label={label}
          value={value}
          opening={opening}
          suggest={stateSuggester(machine, "to")}
          onCancel={close}
          onType={machine.typing((definition, text) => withTarget(definition, crossing, text))}
          onCommit={(text, ending) => {
            if (text !== value) write(text);
            close(ending);
          }}
        />
      )}
    </div>
  );
}

/** As a diagram would label it: `Chase [hp > 0]`, or `/ action` for a row that stays. */
function Entry({ row }: { row: Row }): JSX.Element {
  const guard = textOf(row, "when");
  return (
    <>
      {namesOf(row.to).map((name) => (
        <Fragment key={name}>
          <StateChip name={name} />{" "}
        </Fragment>
      ))}
      <span class="code">
        {guard && (
          <>
            [<Code text={guard} />]
          </>
        )}
        {row.to === undefined && <span class="muted"> / {textOf(row, "do")}</span>}
      </span>
    </>
  );
}

/** The same as plain text. */
function say(row: Row): string {
  const guard = textOf(row, "when");
  const parts = [textOf(row, "to"), guard && `[${guard}]`, row.to === undefined && `/ ${textOf(row, "do")}`];
  return parts.filter(Boolean).join(" ");
}
