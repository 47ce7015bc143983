import type { JSX } from "preact";
import { useMachine } from "../model/machine.ts";
import { RenameField } from "../fields/RenameField.tsx";
import { renameIn } from "../model/rename.ts";

interface NameFieldProps {
  kind: "state" | "event";
  name: string;
  label: string;
}

/** The name of a state or event. Changing it changes every use. */
export function NameField({ kind, name, label }: NameFieldProps): JSX.Element {
  const machine = useMachine();
  const thing = { kind, machine: machine.source.peek().machine, name };
  return (
    <div class="name-field">
      <RenameField thing={thing} label={label} onRename={(to) => renameIn(machine, kind, name, to)} />
    </div>
  );
}
