import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { Problems } from "../fields/Problems.tsx";
import { namesOf } from "../model/definition.ts";
import { useMachine } from "../model/machine.ts";
import { t } from "../../text/table/index.ts";
import { Button } from "../../ui/Button.tsx";
import { reveal, useRowWindow } from "../../ui/window.ts";
import { COLUMNS } from "./cells.ts";
import { listenForClipboard } from "./clipboard.ts";
import { flashFiredRows } from "./flash.ts";
import { gridHandlers } from "./pointing.ts";
import { Remark } from "./Remark.tsx";
import { Sheet } from "./sheet.ts";
import { TableRow } from "./TableRow.tsx";
import { columnWidths } from "./widths.ts";
import "./table.css";

/** The transition table of the machine in context. */
export function Table(): JSX.Element {
  const machine = useMachine();
  const sheet = useMemo(() => new Sheet(machine), [machine, machine.path.value]);
  const root = useRef<HTMLDivElement>(null);
  const scroller = useRef<HTMLDivElement>(null);
  const rows = sheet.rows.value;
  const cursor = sheet.row.value;
  const [first, count] = sheet.range.value;
  const editing = sheet.editing.value;
  const selection = machine.selection.value;
  const sought = machine.sought.value;
  const hints = sheet.hints.byRow();
  const state = selection?.kind === "state" ? selection.name : undefined;
  const shown = useMemo(
    () => cursor ?? (state === undefined ? -1 : rows.findIndex((row) => namesOf(row.from).includes(state))),
    [cursor, state, rows],
  );
  const view = useRowWindow(scroller, rows.length, shown);
  const handlers = useMemo(() => gridHandlers(sheet), [sheet]);
  const widths = useMemo(() => columnWidths(rows), [rows]);

  useLayoutEffect(() => listenForClipboard(root.current!, sheet), [sheet]);
  useLayoutEffect(
    () => flashFiredRows(machine, (row) => root.current!.querySelectorAll(`[data-row="${row}"]`)),
    [machine],
  );
  useLayoutEffect(() => {
    const head = root.current!.querySelector<HTMLElement>(".sheet-head")!;
    reveal(scroller.current!, root.current!.querySelector(`[data-row="${shown}"]`), head.offsetHeight);
  }, [selection, sheet.focusRequests.value, view.topOf(1)]);
  useLayoutEffect(() => {
    if (sought === null) return;
    machine.sought.value = null;
    if (sought === selection)
      root.current!.querySelector(`[data-row="${shown}"]`)?.scrollIntoView({ block: "nearest" });
  }, [sought]);
  useLayoutEffect(() => {
    if (sheet.focusRequests.peek() === 0 || sheet.editing.peek()) return;
    root.current!.querySelector<HTMLElement>(rows.length > 0 ? '.sheet-row [tabindex="0"]' : ".add-row")?.focus();
  }, [sheet.focusRequests.value]);

  return (
    <div ref={root} class={`sheet ${view.windowed ? "windowed" : ""} ${machine.editable.value ? "editable" : ""}`}>
      <div ref={scroller} class="sheet-scroller">
        <div
          role="grid"
          style={widths}
          aria-label={t.table}
          aria-rowcount={rows.length + 1}
          aria-multiselectable
          aria-readonly={!machine.editable.value}
          {...handlers}
        >
          <Head editable={machine.editable.value} />
          <div role="rowgroup" style={view.listStyle}>
            {view.rows.map((at) => {
              const row = rows[at]!;
              return (
                <TableRow
                  key={at}
                  {...{ sheet, at, row }}
                  problems={sheet.problems.value.byRow.get(at)}
                  hints={hints.get(at)}
                  selected={at >= first && at < first + count}
                  related={state !== undefined && namesOf([row.from, row.to].flat()).includes(state)}
                  stop={at === (cursor ?? view.rows[0]) ? sheet.stop.value : null}
                  editing={editing?.row === at ? editing : null}
                  top={view.topOf(at)}
                />
              );
            })}
          </div>
        </div>
        {rows.length === 0 && <p class="empty">{t.noRows}</p>}
        <Problems problems={sheet.problems.value.others} located />
      </div>
      <Remark text={sheet.remark.value} onClose={() => (sheet.remark.value = "")} />
      {machine.editable.value && <Footer sheet={sheet} />}
    </div>
  );
}

function Head({ editable }: { editable: boolean }): JSX.Element {
  return (
    <div role="row" class="sheet-head" aria-rowindex={1}>
      <div role="columnheader">
        <span class="visually-hidden">{t.priority}</span>
      </div>
      {COLUMNS.map((column) => (
        <div key={column} role="columnheader">
          {t.columns[column]}
        </div>
      ))}
      {editable && (
        <div role="columnheader">
          <span class="visually-hidden">{t.actions}</span>
        </div>
      )}
    </div>
  );
}

function Footer({ sheet }: { sheet: Sheet }): JSX.Element {
  const [first, count] = sheet.range.value;
  const none = count === 0;
  const atEnd = first + count >= sheet.rows.value.length;
  return (
    <div class="toolbar sheet-foot">
      <Button icon="plus" class="add-row" onClick={() => sheet.add()}>
        {t.addRow}
      </Button>
      <Button kind="quiet" icon="up" label={t.moveUp} disabled={none || first === 0} onClick={() => sheet.shift(-1)} />
      <Button kind="quiet" icon="down" label={t.moveDown} disabled={atEnd} onClick={() => sheet.shift(1)} />
      <Button kind="quiet" icon="copy" label={t.duplicate} disabled={none} onClick={() => sheet.duplicate()} />
      <Button
        kind="quiet"
        icon="trash"
        label={count > 1 ? t.deleteRows(count) : t.deleteRow}
        disabled={none}
        onClick={() => sheet.remove()}
      />
      <p class="sheet-tip">{matchMedia("(pointer: coarse)").matches ? t.footerTouch : t.footer}</p>
    </div>
  );
}
