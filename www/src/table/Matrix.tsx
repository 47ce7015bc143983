import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Row } from "stateyard/world/slim";
import { Problems } from "../expression/Problems.tsx";
import { eventsOf, namesOf, rowsOf } from "../model/definition.ts";
import { useMachine } from "../model/machine.ts";
import { t } from "../text/table/index.ts";
import { StateChip } from "../ui/StateChip.tsx";
import { TextField } from "../ui/TextField.tsx";
import { rowStyle, useRowWindow } from "../ui/window.ts";
import { flashFiredRows } from "./flash.ts";
import { MatrixCell } from "./MatrixCell.tsx";
import "./matrix.css";
import "./table.css";

const MOST_EVENTS = 40;

/** For each state, and each event or null for none, the rows that it has. */
type Index = Map<string, Map<string | null, number[]>>;

/** The table as textbooks draw it: states down, events across. */
export function Matrix(): JSX.Element {
  const machine = useMachine();
  const scroller = useRef<HTMLDivElement>(null);
  const [[down, across], setCursor] = useState([0, 0]);
  const [addedEvents, setAddedEvents] = useState<string[]>([]);
  const definition = machine.definition.value;
  const index = useMemo(() => indexRows(rowsOf(definition)), [definition]);
  const known = [...new Set([...eventsOf(definition), ...addedEvents])];
  const events = [...known.slice(0, MOST_EVENTS), null];
  const states = [...machine.states.value, { name: "*", depth: 0 }];
  const cursor = [Math.min(down, states.length - 1), Math.min(across, events.length - 1)] as const;
  const view = useRowWindow(scroller, states.length, cursor[0]);

  useLayoutEffect(
    () => flashFiredRows(machine, (row) => scroller.current!.querySelectorAll(`[data-entry="${row}"]`)),
    [machine],
  );
  useLayoutEffect(() => {
    const grid = scroller.current!;
    if (grid.querySelector(".cell:focus")) grid.querySelector<HTMLElement>('.cell[tabindex="0"]')?.focus();
  }, [down, across]);

  function onKeyDown(event: KeyboardEvent): void {
    const move = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key];
    if (!move) return;
    event.preventDefault();
    setCursor([Math.max(0, cursor[0] + move[0]!), Math.max(0, cursor[1] + move[1]!)]);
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
          <TextField
            label={t.addEvent}
            placeholder={t.addEvent}
            value=""
            onCommit={(name) => name.trim() && setAddedEvents([...addedEvents, name.trim()])}
          />
        )}
        <p class="sheet-tip">
          {known.length > MOST_EVENTS ? t.moreEvents(known.length - MOST_EVENTS) : t.matrixFooter}
        </p>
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
