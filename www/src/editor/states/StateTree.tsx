import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { namesOf, type StateEntry } from "../model/definition.ts";
import { useMachine } from "../model/machine.ts";
import { t } from "../../text/states/index.ts";
import { Icon } from "../../ui/Icon.tsx";
import { StateChip } from "../fields/StateChip.tsx";
import { reveal, rowStyle, useRowWindow } from "../../ui/window.ts";
import { shiftState } from "../model/state-edits.ts";

interface StateTreeProps {
  /** Undefined stands for the machine itself, which is the first line. */
  selected: StateEntry | undefined;
  onDelete: () => void;
}

export function StateTree({ selected, onDelete }: StateTreeProps): JSX.Element {
  const machine = useMachine();
  const scroller = useRef<HTMLDivElement>(null);
  const lines = [undefined, ...machine.states.value];
  const current = lines.indexOf(selected);
  const view = useRowWindow(scroller, lines.length, current);
  const start = namesOf(machine.definition.value.initial ?? lines[1]?.name);

  useLayoutEffect(() => {
    const line = scroller.current!.querySelector<HTMLElement>("[aria-selected=true]");
    reveal(scroller.current!, line);
    if (scroller.current!.matches(":focus-within")) line?.focus();
  }, [current]);

  function select(at: number): void {
    const entry = lines[Math.max(0, Math.min(at, lines.length - 1))];
    machine.selection.value = entry ? { kind: "state", name: entry.name } : null;
  }

  function onKeyDown(event: KeyboardEvent): void {
    const by = ({ ArrowUp: -1, ArrowDown: 1 } as const)[event.key as "ArrowUp"] as -1 | 1 | undefined;
    if (by && event.altKey && selected) machine.edit((definition) => shiftState(definition, selected.name, by));
    else if (by) select(current + by);
    else if (event.key === "Home" || event.key === "End") select(event.key === "Home" ? 0 : lines.length);
    else if (event.key === "Delete" && selected) onDelete();
    else return;
    event.preventDefault();
  }

  return (
    <div ref={scroller} class="state-tree">
      <div role="tree" aria-label={t.states} style={view.listStyle} onKeyDown={onKeyDown}>
        {view.rows.map((at) => {
          const entry = lines[at];
          const depth = entry ? entry.depth + 1 : 0;
          const problem = machine.diagnosticsOfState(entry)[0];
          return (
            <div
              key={at}
              role="treeitem"
              aria-level={depth + 1}
              aria-selected={at === current}
              tabIndex={at === current ? 0 : -1}
              data-row={at}
              style={{ ...rowStyle(view.topOf(at)), "--depth": Math.min(8, Math.max(0, depth - 1)) }}
              onClick={() => select(at)}
            >
              {entry ? <StateChip name={entry.name} live /> : <strong>{t.wholeMachine}</strong>}
              <span class="muted">
                {entry?.state.type ? t.types[entry.state.type] : entry && start.includes(entry.name) && t.start}
              </span>
              {problem && (
                <span class={`mark-${problem.severity}`} title={problem.message}>
                  <Icon name="warning" />
                </span>
              )}
            </div>
          );
        })}
      </div>
    </div>
  );
}
