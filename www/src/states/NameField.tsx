import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Diagnostic } from "stateyard/world/slim";
import { useMachine } from "../model/machine.ts";
import { Problem } from "../ui/Problem.tsx";
import { TextField } from "../ui/TextField.tsx";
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
      <TextField
        label={label}
        value={name}
        onCommit={async (typed) => {
          const to = typed.trim();
          if (to && to !== name) setRefused({ name, reason: (await renameIn(machine, kind, name, to))[0] });
        }}
      />
      {refused?.name === name && refused.reason && <Problem diagnostic={refused.reason} />}
    </div>
  );
}
