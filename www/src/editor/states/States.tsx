import { batch } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { namesOf, rowsOf, sameName } from "../model/definition.ts";
import { useMachine } from "../model/machine.ts";
import { t } from "../../text/states/index.ts";
import { Button } from "../../ui/Button.tsx";
import { DeleteState } from "./DeleteState.tsx";
import { addState, shiftState } from "../model/state-edits.ts";
import { StateForm } from "./StateForm.tsx";
import { StateTree } from "./StateTree.tsx";
import "./states.css";

/** The machine's states as a tree, and a form for the selected one. */
export function States(): JSX.Element {
  const machine = useMachine();
  const root = useRef<HTMLDivElement>(null);
  const [deleting, setDeleting] = useState<string | null>(null);
  const [added, setAdded] = useState(0);
  const states = machine.states.value;
  const selection = machine.selection.value;
  // A selected row stands for the state that it leads to, which is usually the next thing to write.
  const row = selection?.kind === "row" ? rowsOf(machine.definition.value)[selection.row] : undefined;
  const name = selection?.kind === "state" ? selection.name : namesOf(row?.to ?? row?.from)[0];
  const entry = name === undefined ? undefined : states.find((entry) => sameName(entry.name, name));

  useLayoutEffect(() => {
    if (added > 0) root.current!.querySelector<HTMLInputElement>(".name-field input")?.select();
  }, [added]);

  // Deleting a state disables the button that did it, and the keyboard's place must not go with that.
  useLayoutEffect(() => {
    if (deleting === null) return;
    return () =>
      void requestAnimationFrame(() => {
        if (document.activeElement?.matches("body, :disabled")) {
          root.current?.querySelector<HTMLElement>("[role=treeitem][aria-selected=true]")?.focus();
        }
      });
  }, [deleting]);

  function add(parent: string | null): void {
    const taken = new Set(states.map(({ name }) => name));
    let number = states.length + 1;
    while (taken.has(`${t.newName}${number}`)) number++;
    const name = `${t.newName}${number}`;
    batch(() => {
      machine.edit((definition) => addState(definition, name, parent));
      machine.selection.value = { kind: "state", name };
    });
    setAdded(added + 1);
  }

  const shift = (by: -1 | 1) => () => machine.edit((definition) => shiftState(definition, entry!.name, by));
  const remove = (): void => setDeleting(entry!.name);
  return (
    <div ref={root} class="states">
      <div class="states-body">
        <StateTree selected={entry} onDelete={remove} />
        <StateForm entry={entry} />
        <div class="toolbar states-foot">
          <Button icon="plus" onClick={() => add(entry?.parent ?? null)}>
            {t.addState}
          </Button>
          <Button kind="quiet" icon="nest" label={t.addInside} disabled={!entry} onClick={() => add(entry!.name)} />
          <Button kind="quiet" icon="up" label={t.moveUp} disabled={!entry} onClick={shift(-1)} />
          <Button kind="quiet" icon="down" label={t.moveDown} disabled={!entry} onClick={shift(1)} />
          <Button
            kind="quiet"
            icon="trash"
            label={t.deleteState}
            disabled={!entry || states.length < 2}
            onClick={remove}
          />
        </div>
      </div>
      {deleting !== null && <DeleteState name={deleting} onClose={() => setDeleting(null)} />}
    </div>
  );
}
