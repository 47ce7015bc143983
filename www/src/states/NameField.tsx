import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Diagnostic } from "stateyard/world/slim";
import { useMachine } from "../model/machine.ts";
import { Problem } from "../ui/Problem.tsx";
import { RenameField } from "../ui/RenameField.tsx";
import { renameIn } from "./rename.ts";

interface NameFieldProps {
  kind: "state" | "event";
  name: string;
  label: string;
}

/** The name of a state or event. Changing it changes every use. */
export function NameField({ kind, name, label }: NameFieldProps): JSX.Element {
  const machine = useMachine();
  const [refused, setRefused] = useState<{ name: string; reason: Diagnostic | undefined }>();
  return (
    <div class="name-field">
      <RenameField
        thing={{ kind, machine: machine.source.peek().machine, name }}
        label={label}
        onRename={async (to) => setRefused({ name, reason: (await renameIn(machine, kind, name, to))[0] })}
      />
      {refused?.name === name && refused.reason && <Problem diagnostic={refused.reason} />}
    </div>
  );
}
