import type { JSX } from "preact";
import type { Diagnostic, Row } from "stateyard/world/slim";
import { Problems } from "../fields/Problems.tsx";
import { parsePath } from "../model/path.ts";
import { t } from "../../text/table/index.ts";
import { keepStillWhileGrabbed, whenGrabbed } from "../../ui/grab.ts";
import { Menu, MenuItem } from "../../ui/Menu.tsx";
import { rowStyle } from "../../ui/window.ts";
import { Cell } from "./Cell.tsx";
import { columnOf, COLUMNS, type Column } from "./cells.ts";
import { dragRows } from "./drag.ts";
import { HintList } from "./HintList.tsx";
import type { Hint } from "./hints.ts";
import type { Editing, Sheet, Stop } from "./sheet.ts";

interface TableRowProps {
  sheet: Sheet;
  at: number;
  row: Row;
  problems: readonly Diagnostic[] | undefined;
  hints: readonly Hint[] | undefined;
  selected: boolean;
  /** It names the state that is selected in the diagram. */
  related: boolean;
  /** Where the cursor is, if in this row. */
  stop: Stop | null;
  editing: Editing | null;
  /** Set in a long table, whose rows are placed one by one. */
  top: number | undefined;
}

const NONE: readonly Diagnostic[] = [];

export function TableRow(props: TableRowProps): JSX.Element {
  const { sheet, at, row, problems = NONE, hints, selected, related, stop, editing, top } = props;
  const editable = sheet.machine.editable.value;
  const Extra = sheet.machine.rowExtra.value;
  const cell = (column: Column): JSX.Element => (
    <Cell
      key={column}
      {...{ sheet, at, row, column }}
      problems={problems === NONE ? NONE : problems.filter(({ path }) => columnOf(parsePath(path)[2]) === column)}
      current={stop === column}
      editing={editing?.column === column ? editing : null}
    />
  );
  const hasNote = Boolean(row.note) || editing?.column === "note";
  return (
    <div
      role="row"
      class={`sheet-row ${related ? "related" : ""} ${stop ? "current" : ""} ${problems[0] ? `has-${problems[0].severity}` : ""}`}
      style={rowStyle(top)}
      aria-rowindex={at + 2}
      aria-selected={selected}
      data-row={at}
    >
      <div
        role="rowheader"
        class="cell cell-number"
        aria-label={t.row(at + 1)}
        title={editable ? t.dragHint : undefined}
        data-stop="number"
        tabIndex={stop === "number" ? 0 : -1}
        onPointerDown={(event) => {
          if (!editable || event.button !== 0 || event.shiftKey) return;
          const handle = event.currentTarget;
          whenGrabbed(event, () => {
            if (!selected) sheet.moveTo(at, "number");
            dragRows(sheet, handle, event);
          });
        }}
        // eslint-disable-next-line compat/script -- A browser without touches has no scroll to hold back.
        onTouchMove={keepStillWhileGrabbed}
      >
        {Extra && <Extra row={at} />}
        <span>{at + 1}</span>
      </div>
      {COLUMNS.map(cell)}
      {editable && (
        <div role="gridcell" class="cell-menu" data-stop="menu">
          <Menu icon="more" label={t.rowMenu(at + 1)} tabIndex={stop === "menu" ? 0 : -1}>
            <RowActions sheet={sheet} at={at} row={row} />
          </Menu>
        </div>
      )}
      {(hasNote || problems.length > 0 || hints) && (
        <div class="row-remarks" role="none">
          {hasNote && cell("note")}
          {problems.length > 0 && (
            <div role="gridcell">
              <Problems problems={problems} onFixed={() => sheet.moveTo(at)} />
            </div>
          )}
          {hints && (
            <div role="gridcell">
              <HintList hints={sheet.hints} shown={hints} onDone={() => sheet.moveTo(at)} />
            </div>
          )}
        </div>
      )}
    </div>
  );
}

function RowActions({ sheet, at, row }: Pick<TableRowProps, "sheet" | "at" | "row">): JSX.Element {
  const [first, count] = sheet.range.value;
  return (
    <>
      <MenuItem icon="plus" keys="Ctrl Enter" onSelect={() => sheet.add(at + 1)}>
        {t.insertBelow}
      </MenuItem>
      <MenuItem icon="copy" keys="Ctrl D" onSelect={() => sheet.duplicate()}>
        {t.duplicate}
      </MenuItem>
      <MenuItem icon="up" keys="Alt ↑" disabled={first === 0} onSelect={() => sheet.shift(-1)}>
        {t.moveUp}
      </MenuItem>
      <MenuItem
        icon="down"
        keys="Alt ↓"
        disabled={first + count >= sheet.rows.value.length}
        onSelect={() => sheet.shift(1)}
      >
        {t.moveDown}
      </MenuItem>
      <hr />
      <MenuItem checked={Boolean(row.continue)} onSelect={() => sheet.toggle(at, "continue")}>
        {t.continue}
      </MenuItem>
      <MenuItem checked={Boolean(row.reenter)} onSelect={() => sheet.toggle(at, "reenter")}>
        {t.reenter}
      </MenuItem>
      <MenuItem icon="edit" onSelect={() => sheet.begin(at, "note")}>
        {t.note}
      </MenuItem>
      <hr />
      <MenuItem icon="trash" keys="Ctrl Delete" onSelect={() => sheet.remove()}>
        {count > 1 ? t.deleteRows(count) : t.deleteRow}
      </MenuItem>
    </>
  );
}
