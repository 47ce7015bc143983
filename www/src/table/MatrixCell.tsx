import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Row } from "stateyard/world/slim";
import { Code } from "../expression/Code.tsx";
import { Field, type Ending } from "../expression/Field.tsx";
import { namesOf, rowsOf } from "../model/definition.ts";
import { useMachine } from "../model/machine.ts";
import { t } from "../text/table/index.ts";
import { hasCommand, isTap } from "../ui/keys.ts";
import { StateChip } from "../ui/StateChip.tsx";
import { textOf } from "./cells.ts";
import { stateSuggester } from "./choices.ts";
import { setTarget, withTarget } from "./rows.ts";

interface MatrixCellProps {
  state: string;
  event: string | null;
  /** The rows from this state on this event. */
  entries: readonly number[];
  current: boolean;
  onFocus: () => void;
}

const MOST_ENTRIES = 8;

/** Where an event leads from a state. Editing sets the target of the selected row here, or else of the first. */
export function MatrixCell({ state, event, entries, current, onFocus }: MatrixCellProps): JSX.Element {
  const machine = useMachine();
  const cell = useRef<HTMLDivElement>(null);
  const [opening, setOpening] = useState<true | string>();
  const rows = entries.length > 0 ? rowsOf(machine.definition.value) : [];
  const selection = machine.selection.value;
  const selected = selection?.kind === "row" && entries.includes(selection.row) ? selection.row : undefined;
  const chosen = selected ?? entries[0];
  const value = chosen === undefined ? "" : textOf(rows[chosen]!, "to");
  const label = `${state}, ${event ?? t.noEvent}`;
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
    } else if (key === "Delete" || key === "Backspace") setTarget(machine, { state, event, row: chosen }, "");
    else if (key.length === 1 && key !== " ") open(key);
    else return;
    press.preventDefault();
  }

  return (
    <div
      ref={cell}
      role="gridcell"
      class="cell"
      aria-label={label}
      aria-description={value}
      tabIndex={current ? 0 : -1}
      onFocus={onFocus}
      onKeyDown={onKeyDown}
      onDblClick={() => open()}
      onClick={(click) => isTap(click) && open()}
    >
      {opening === undefined ? (
        <div class="cell-text">
          {entries.slice(0, MOST_ENTRIES).map((row) => (
            <div
              key={row}
              class={`matrix-entry ${row === selected ? "selected" : ""}`}
              data-entry={row}
              title={t.row(row + 1)}
              onMouseDown={() => (machine.selection.value = { kind: "row", row })}
            >
              <Entry row={rows[row]!} />
            </div>
          ))}
          {entries.length > MOST_ENTRIES && <span class="muted">{t.andMore(entries.length - MOST_ENTRIES)}</span>}
        </div>
      ) : (
        <Field
          label={label}
          value={value}
          opening={opening}
          suggest={stateSuggester(machine, false)}
          onCancel={close}
          onType={machine.typing((definition, text) => withTarget(definition, { state, event, row: chosen }, text))}
          onCommit={(text, ending) => {
            if (text !== value) setTarget(machine, { state, event, row: chosen }, text, ending.creates);
            close(ending);
          }}
        />
      )}
    </div>
  );
}

/** As a diagram would label it: `Chase after 2 [hp > 0]`, or `/ action` for a row that stays. */
function Entry({ row }: { row: Row }): JSX.Element {
  const timing = row.on === undefined ? textOf(row, "on") : "";
  const guard = textOf(row, "when");
  return (
    <>
      {namesOf(row.to).map((name) => (
        <StateChip key={name} name={name} />
      ))}
      <span class="code">
        {timing && <span class="token-keyword">{timing} </span>}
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
