import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Problems } from "../../fields/Problems.tsx";
import { rowsOf } from "../../model/definition.ts";
import { useMachine } from "../../model/machine.ts";
import { DeleteState } from "../../states/DeleteState.tsx";
import { t } from "../../../text/table/index.ts";
import { AddByName } from "../../fields/AddByName.tsx";
import { Button } from "../../../ui/Button.tsx";
import { rowStyle, useRowWindow } from "../../../ui/window.ts";
import { idOf, triggersOf, withText, type Trigger } from "../cells.ts";
import { flashFiredRows } from "../flash.ts";
import { HintList } from "../HintList.tsx";
import { Hints } from "../hints.ts";
import { Remark } from "../Remark.tsx";
import { useBeaten } from "./beaten.ts";
import { ColumnHeader } from "./ColumnHeader.tsx";
import { useColumns } from "./columns.ts";
import { indexRows } from "./entries.ts";
import { MatrixCell } from "./MatrixCell.tsx";
import { StateHeader } from "./StateHeader.tsx";
import "../table.css";
import "./matrix.css";

/** Events to a page. */
const PAGE = 40;
/** Where the cursor is across, when it is on a state's name. */
const NAMES = -1;

/** The table as textbooks draw it: states down, events and timers across. */
export function Matrix(): JSX.Element {
  const machine = useMachine();
  const scroller = useRef<HTMLDivElement>(null);
  /** The focus goes to the cursor once that is drawn. */
  const moved = useRef(false);
  const [[down, across], setCursor] = useState([0, 0]);
  const [wantedPage, setPage] = useState(0);
  const [remark, setRemark] = useState("");
  const [deleting, setDeleting] = useState<string | null>(null);
  const hints = useMemo(() => new Hints(machine), [machine]);
  const beaten = useBeaten();
  const columns = useColumns();
  const known = columns.triggers;
  const definition = machine.definition.value;
  const index = useMemo(() => indexRows(rowsOf(definition)), [definition]);
  const pages = Math.max(1, Math.ceil(known.length / PAGE));
  const page = Math.min(wantedPage, pages - 1);
  const events = [...known.slice(page * PAGE, (page + 1) * PAGE), {}];
  const states = [...machine.states.value, { name: "*", depth: 0 }];
  const cursor = [Math.min(down, states.length - 1), Math.min(across, events.length - 1)] as const;
  const hinted = [...hints.byRow().values()].flat();
  const view = useRowWindow(scroller, states.length, cursor[0]);

  useLayoutEffect(
    () => flashFiredRows(machine, (row) => scroller.current!.querySelectorAll(`[data-entry="${row}"]`)),
    [machine],
  );
  useLayoutEffect(() => {
    const cell = moved.current ? scroller.current!.querySelector<HTMLElement>('.cell[tabindex="0"]') : null;
    cell?.focus({ preventScroll: true });
    // Focus alone leaves a cell where it is if any of it shows, even from under the states' names.
    cell?.scrollIntoView({ block: "nearest", inline: "nearest" });
    moved.current = false;
  });

  function goTo(page: number, row: number, column: number): void {
    moved.current = true;
    setPage(page);
    setCursor([Math.max(0, row), Math.max(NAMES, column)]);
  }

  const refocus = (): void => goTo(page, ...cursor);

  function turn(by: -1 | 1): void {
    setPage(page + by);
    scroller.current!.scrollLeft = 0;
  }

  function addColumns(text: string): void {
    const row = withText({ from: "*" }, "on", text);
    setRemark(row.when === undefined ? "" : t.notAColumn(text));
    const wanted = triggersOf(row);
    // Rows with no event share the last column, which is on every page.
    if (idOf(wanted[0]!) === idOf({})) return goTo(page, cursor[0], PAGE);
    columns.add(wanted);
    const at = [...known, ...wanted].map(idOf).indexOf(idOf(wanted[0]!));
    goTo(Math.floor(at / PAGE), cursor[0], at % PAGE);
  }

  function removeColumn(trigger: Trigger): void {
    columns.remove(trigger);
    refocus();
  }

  function onKeyDown(event: KeyboardEvent): void {
    const move = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key];
    if (!move) return;
    event.preventDefault();
    const [row, column] = [cursor[0] + move[0]!, cursor[1] + move[1]!];
    if (column >= events.length && page < pages - 1) goTo(page + 1, row, 0);
    else if (column < 0 && page > 0) goTo(page - 1, row, PAGE);
    else goTo(page, row, column);
  }

  return (
    <div class={`sheet matrix ${view.windowed ? "windowed" : ""} ${machine.editable.value ? "editable" : ""}`}>
      <div ref={scroller} class="sheet-scroller">
        <div
          role="grid"
          aria-label={t.matrix}
          aria-rowcount={states.length + 1}
          style={{ "--events": events.length - 1 }}
          class={events.length === 1 ? "no-events" : ""}
          onKeyDown={onKeyDown}
        >
          <div role="row" class="matrix-row matrix-head" aria-rowindex={1}>
            <div role="columnheader">{t.state}</div>
            {events.map((trigger) => (
              <ColumnHeader
                key={idOf(trigger)}
                trigger={trigger}
                onRemove={columns.isSpare(trigger) ? () => removeColumn(trigger) : undefined}
              />
            ))}
          </div>
          <div role="rowgroup" style={view.listStyle}>
            {view.rows.map((at) => {
              const { name, depth } = states[at]!;
              return (
                <div
                  key={at}
                  role="row"
                  class="matrix-row"
                  aria-rowindex={at + 2}
                  data-row={at}
                  style={rowStyle(view.topOf(at))}
                >
                  <StateHeader
                    {...{ name, depth }}
                    current={at === cursor[0] && cursor[1] === NAMES}
                    onFocus={() => setCursor([at, NAMES])}
                    onDelete={() => setDeleting(name)}
                    onRefused={setRemark}
                  />
                  {events.map((trigger, column) => (
                    <MatrixCell
                      key={idOf(trigger)}
                      state={name}
                      {...{ trigger, index, beaten, hints }}
                      current={at === cursor[0] && column === cursor[1]}
                      onFocus={() => setCursor([at, column])}
                    />
                  ))}
                </div>
              );
            })}
          </div>
        </div>
        <Problems problems={machine.diagnostics.value.filter(({ severity }) => severity === "error")} located />
      </div>
      {hinted.length > 0 && <HintList hints={hints} shown={hinted} onDone={refocus} />}
      <Remark text={remark} onClose={() => setRemark("")} />
      <div class="toolbar sheet-foot">
        {machine.editable.value && (
          <AddByName action={t.addEvent} label={t.newEventName} placeholder="event" onAdd={addColumns} />
        )}
        <p class="sheet-tip" role="status">
          {pages > 1 ? t.eventRange(page * PAGE + 1, page * PAGE + events.length - 1, known.length) : t.matrixFooter}
        </p>
        {pages > 1 && (
          <>
            <Button disabled={page === 0} onClick={() => turn(-1)}>
              {t.earlierEvents}
            </Button>
            <Button disabled={page === pages - 1} onClick={() => turn(1)}>
              {t.laterEvents}
            </Button>
          </>
        )}
      </div>
      {deleting !== null && (
        <DeleteState
          name={deleting}
          onClose={() => {
            setDeleting(null);
            refocus();
          }}
        />
      )}
    </div>
  );
}
