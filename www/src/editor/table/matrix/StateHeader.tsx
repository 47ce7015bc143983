import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { Field, type Ending } from "../../fields/Field.tsx";
import { useMachine } from "../../model/machine.ts";
import { renameIn } from "../../model/rename.ts";
import { t as states } from "../../../text/states/index.ts";
import { t } from "../../../text/table/index.ts";
import { Menu, MenuItem } from "../../../ui/Menu.tsx";
import { readName, typingName } from "../../fields/RenameField.tsx";
import { StateChip } from "../../fields/StateChip.tsx";

interface StateHeaderProps {
  /** A state, or `*`. */
  name: string;
  depth: number;
  current: boolean;
  onFocus: () => void;
  onDelete: () => void;
  /** Hears why a new name won't do, or "" when another is tried. */
  onRefused: (reason: string) => void;
}

/** The name at the start of a line of the matrix, where its state is renamed or deleted. */
export function StateHeader({ name, depth, current, onFocus, onDelete, onRefused }: StateHeaderProps): JSX.Element {
  const machine = useMachine();
  const header = useRef<HTMLDivElement>(null);
  const [renaming, setRenaming] = useState(false);
  const editable = machine.editable.value && name !== "*";
  const deletable = editable && machine.states.value.length > 1;

  function close(ending?: Ending): void {
    setRenaming(false);
    if (ending?.by !== "blur") header.current!.focus();
  }

  function commit(text: string, ending: Ending): void {
    const to = readName(text);
    close(ending);
    onRefused("");
    if (to && to !== name) renameIn(machine, "state", name, to).catch((error: Error) => onRefused(error.message));
  }

  function onKeyDown(press: KeyboardEvent): void {
    if (press.target !== header.current) return;
    if (editable && (press.key === "Enter" || press.key === "F2")) setRenaming(true);
    else if (deletable && press.key === "Delete") onDelete();
    else return;
    press.preventDefault();
  }

  return (
    <div
      ref={header}
      role="rowheader"
      class="cell matrix-state"
      style={{ "--depth": Math.min(depth, 5) }}
      tabIndex={current ? 0 : -1}
      onFocus={onFocus}
      onKeyDown={onKeyDown}
    >
      {renaming ? (
        <Field
          label={states.stateName}
          value={name}
          opening
          onCommit={commit}
          onCancel={close}
          onType={typingName(machine, { kind: "state", machine: machine.source.value.machine, name })}
        />
      ) : (
        <>
          <div class="cell-text" onDblClick={() => setRenaming(editable)}>
            {name === "*" ? <span class="muted">* {t.anyState}</span> : <StateChip name={name} live />}
          </div>
          {editable && (
            <Menu icon="more" label={t.stateMenu(name)} tabIndex={current ? 0 : -1}>
              <MenuItem icon="edit" keys="F2" onSelect={() => setRenaming(true)}>
                {t.renameState}
              </MenuItem>
              <MenuItem icon="trash" keys="Delete" disabled={!deletable} onSelect={onDelete}>
                {states.deleteState}
              </MenuItem>
            </Menu>
          )}
        </>
      )}
    </div>
  );
}
