import type { JSX } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import type { Definition } from "stateyard/world/slim";
import { sameName } from "../model/definition.ts";
import { useMachine, type MachineModel } from "../model/machine.ts";
import type { Path } from "../model/path.ts";
import { describePlace } from "../model/place.ts";
import { tools } from "../model/tools.ts";
import { t } from "../../text/states/index.ts";
import { t as common } from "../../text/ui/index.ts";
import { Button } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { removeState } from "../model/state-edits.ts";
import { StartTree } from "../model/start.ts";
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
  const entry = machine.states.peek().find((entry) => sameName(entry.name, name));
  if (!entry) return [];
  const { definition, inner, removedRows, trimmedRows } = removeState(machine.definition.peek(), name);
  const source = machine.source.peek();
  const home = machine.path.peek();
  // Places are named as they are now, before the rows below a deleted one move up.
  const going = [entry.path, ...removedRows.map((row) => ["transitions", row])];
  const isGoing = (keys: Path): boolean => going.some((path) => path.every((key, at) => keys[at] === key));
  const mentions = [name, ...inner.slice(0, MOST_LISTED)]
    .flatMap((name) => tools.peek()?.uses(source.document, { kind: "state", machine: source.machine, name }) ?? [])
    .filter(({ span }) => span)
    .map(({ keys }) => keys.slice(home.length))
    .filter((keys) => !isGoing(keys))
    .map((keys) => `“${describePlace(machine.definition.peek(), keys)}”`);
  const numbers = (rows: number[]): string[] => rows.map((row) => String(row + 1));
  const lists = [
    [t.losesStates, inner],
    [t.losesRows, numbers(removedRows)],
    [t.trimsRows, numbers(trimmedRows)],
    [t.movesStart, newStart(machine.definition.peek(), definition)],
    [t.leavesMentions, [...new Set(mentions)]],
  ] as const;
  return lists
    .filter(([, items]) => items.length > 0)
    .map(([say, items]) =>
      say(items.slice(0, MOST_LISTED).join(", ") + (items.length > MOST_LISTED ? `, … (${items.length})` : "")),
    );
}

/** The innermost states that the machine will start in, and did not before. */
function newStart(before: Definition, after: Definition): string[] {
  const [old, tree] = [new StartTree(before).entered(null), new StartTree(after)];
  return tree.entered(null).filter((name) => tree.isLeaf(name) && !old.includes(name));
}
