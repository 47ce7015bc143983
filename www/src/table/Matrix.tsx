import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Row } from "stateyard/world/slim";
import { Problems } from "../expression/Problems.tsx";
import { namesOf, rowsOf } from "../model/definition.ts";
import { useMachine } from "../model/machine.ts";
import { t } from "../text/table/index.ts";
import { AddByName } from "../ui/AddByName.tsx";
import { Button } from "../ui/Button.tsx";
import { StateChip } from "../ui/StateChip.tsx";
import { rowStyle, useRowWindow } from "../ui/window.ts";
import { useEventColumns } from "./events.ts";
import { flashFiredRows } from "./flash.ts";
import { MatrixCell } from "./MatrixCell.tsx";
import "./matrix.css";
import "./table.css";

/** Events to a page. */
const PAGE = 40;

/** For each state, and each event or null for none, the rows that it has. */
type Index = Map<string, Map<string | null, number[]>>;

/** The table as textbooks draw it: states down, events across. */
export function Matrix(): JSX.Element {
  const machine = useMachine();
  const scroller = useRef<HTMLDivElement>(null);
  /** The focus goes to the cursor once that is drawn. */
  const moved = useRef(false);
  const [[down, across], setCursor] = useState([0, 0]);
  const [wantedPage, setPage] = useState(0);
  const { names: known, spare, setSpare } = useEventColumns();
  const definition = machine.definition.value;
  const index = useMemo(() => indexRows(rowsOf(definition)), [definition]);
  const pages = Math.max(1, Math.ceil(known.length / PAGE));
  const page = Math.min(wantedPage, pages - 1);
  const events = [...known.slice(page * PAGE, (page + 1) * PAGE), null];
  const states = [...machine.states.value, { name: "*", depth: 0 }];
  const cursor = [Math.min(down, states.length - 1), Math.min(across, events.length - 1)] as const;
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
    setCursor([Math.max(0, row), Math.max(0, column)]);
  }

  function turn(by: -1 | 1): void {
    setPage(page + by);
    scroller.current!.scrollLeft = 0;
  }

  function addEvent(name: string): void {
    const at = known.includes(name) ? known.indexOf(name) : known.length;
    if (at === known.length) setSpare([...spare, name]);
    goTo(Math.floor(at / PAGE), cursor[0], at % PAGE);
  }

  function removeEvent(name: string): void {
    setSpare(spare.filter((other) => other !== name));
    goTo(page, ...cursor);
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
            {events.map((event) => (
              <div key={event} role="columnheader">
                {event === null ? t.noEvent : <span class="code token-string">{event}</span>}
                {event !== null && spare.includes(event) && (
                  <Button kind="quiet" icon="close" label={t.removeEvent(event)} onClick={() => removeEvent(event)} />
                )}
              </div>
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
                  <div role="rowheader" class="cell-text" style={{ "--depth": Math.min(depth, 5) }}>
                    {name === "*" ? <span class="muted">* {t.anyState}</span> : <StateChip name={name} live />}
                  </div>
                  {events.map((event, column) => (
                    <MatrixCell
                      key={event}
                      state={name}
                      event={event}
                      entries={index.get(name.normalize())?.get(event) ?? []}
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
      <div class="toolbar sheet-foot">
        {machine.editable.value && (
          <AddByName action={t.addEvent} label={t.newEventName} placeholder="event" onAdd={addEvent} />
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
    </div>
  );
}

function indexRows(rows: readonly Row[]): Index {
  const index: Index = new Map();
  rows.forEach((row, at) => {
    for (const state of namesOf(row.from).map((name) => name.normalize())) {
      const events = index.get(state) ?? new Map<string | null, number[]>();
      index.set(state, events);
      for (const event of row.on === undefined ? [null] : namesOf(row.on)) {
        if (!events.get(event)?.push(at)) events.set(event, [at]);
      }
    }
  });
  return index;
}
