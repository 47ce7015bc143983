import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { pending } from "../../model/pending.ts";
import { rowsOf } from "../../model/definition.ts";
import { useMachine } from "../../model/machine.ts";
import { idOf, triggersOf, type Trigger } from "../cells.ts";

export interface Columns {
  /** The events and timers across the matrix. The column for rows with neither is not among them. */
  triggers: Trigger[];
  /** Whether no row has it. */
  isSpare: (trigger: Trigger) => boolean;
  add: (triggers: Trigger[]) => void;
  remove: (trigger: Trigger) => void;
}

const byId = (triggers: readonly Trigger[]): Map<string, Trigger> => new Map(triggers.map((it) => [idOf(it), it]));

/** While the matrix is on show, no edit moves a column or takes it away: one that loses its last row stays, empty. */
export function useColumns(): Columns {
  const machine = useMachine();
  const definition = machine.definition.value;
  const used = useMemo(() => byId(rowsOf(definition).flatMap(triggersOf)), [definition]);
  const [kept, keep] = pending<Trigger[]>(`columns of ${machine.source.value.machine}`, []);
  const shown = useRef(new Map<string, Trigger>());
  shown.current = new Map([...shown.current, ...used, ...byId(kept)]);
  shown.current.delete(idOf({}));

  const triggers = [...shown.current.values()];
  const isSpare = (trigger: Trigger): boolean => shown.current.has(idOf(trigger)) && !used.has(idOf(trigger));
  const spare = triggers.filter(isSpare);
  // Only empty columns outlast the matrix. The others are the table's, to rename or delete.
  useLayoutEffect(() => {
    if (JSON.stringify(spare) !== JSON.stringify(kept)) keep(spare);
  });
  return {
    triggers,
    isSpare,
    add: (added) => keep([...spare, ...added]),
    remove(trigger) {
      shown.current.delete(idOf(trigger));
      keep(spare.filter((other) => idOf(other) !== idOf(trigger)));
    },
  };
}
