import { useLayoutEffect, useRef } from "preact/hooks";
import { pending } from "../drafts/pending.ts";
import { eventsOf } from "../model/definition.ts";
import { useMachine } from "../model/machine.ts";

export interface EventColumns {
  names: string[];
  /** Those that were added, and have no row yet. */
  spare: string[];
  setSpare: (names: string[]) => void;
}

/** The events across the matrix. While it is on show, no edit makes them change places. */
export function useEventColumns(): EventColumns {
  const machine = useMachine();
  const used = new Set(eventsOf(machine.definition.value));
  const [added, setSpare] = pending<string[]>(`events of ${machine.source.value.machine}`, []);
  const spare = added.filter((name) => !used.has(name));
  // From its first row on an event is the table's, to rename or delete.
  useLayoutEffect(() => {
    if (spare.length < added.length) setSpare(spare);
  });

  const shown = useRef<string[]>([]);
  const present = new Set([...used, ...spare]);
  shown.current = [...new Set([...shown.current.filter((name) => present.has(name)), ...present])];
  return { names: shown.current, spare, setSpare };
}
