import type { JSX } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { useMachine, type MachineModel } from "../model/machine.ts";
import { formatPath, setIn } from "../model/path.ts";
import { tools } from "../model/tools.ts";
import { t } from "../text/states/index.ts";
import { t as common } from "../text/ui/index.ts";
import { Button } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { removeState } from "./edits.ts";
import "./states.css";

const MOST_LISTED = 12;

/** Deletes a state: at once if nothing goes with it, and otherwise after saying what does. */
export function DeleteState({ name, onClose }: { name: string; onClose: () => void }): JSX.Element | null {
  const machine = useMachine();
  const losses = useMemo(() => lossesOf(machine, name), [name, tools.value]);

  function remove(): void {
    onClose();
    machine.edit((definition) => removeState(definition, name).definition);
    machine.selection.value = null;
  }

  useLayoutEffect(() => void (losses.length === 0 && remove()), []);
  if (losses.length === 0) return null;
  return (
    <Dialog title={t.confirmDelete(name)} onClose={onClose}>
      <ul class="losses">
        {losses.map((loss) => (
          <li key={loss}>{loss}</li>
        ))}
      </ul>
      <div class="dialog-actions">
        <Button onClick={onClose}>{common.cancel}</Button>
        <Button kind="danger" icon="trash" onClick={remove}>
          {t.delete}
        </Button>
      </div>
    </Dialog>
  );
}

function lossesOf(machine: MachineModel, name: string): string[] {
  const { definition, inner, removedRows, trimmedRows } = removeState(machine.definition.peek(), name);
  const source = machine.source.peek();
  const after = setIn(source.document, machine.path.peek(), definition);
  const mentions = [name, ...inner.slice(0, MOST_LISTED)]
    .flatMap((name) => tools.peek()?.uses(after, { kind: "state", machine: source.machine, name }) ?? [])
    .filter(({ span }) => span)
    .map(({ keys }) => formatPath(keys.slice(machine.path.peek().length)));
  const numbers = (rows: number[]): string[] => rows.map((row) => String(row + 1));
  const lists = [
    [t.losesStates, inner],
    [t.losesRows, numbers(removedRows)],
    [t.trimsRows, numbers(trimmedRows)],
    [t.leavesMentions, [...new Set(mentions)]],
  ] as const;
  return lists
    .filter(([, items]) => items.length > 0)
    .map(([say, items]) =>
      say(items.slice(0, MOST_LISTED).join(", ") + (items.length > MOST_LISTED ? `, … (${items.length})` : "")),
    );
}
