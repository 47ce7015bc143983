import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Diagnostic } from "stateyard/world/slim";
import { useMachine } from "../model/machine.ts";
import { tools } from "../model/tools.ts";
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
  const home = machine.source.peek().machine;
  return (
    <div class="name-field">
      <TextField
        label={label}
        value={name}
        onType={machine.typingInDocument((document, text) => {
          const change = { kind, machine: home, from: name, to: text.trim() };
          return tools.peek()?.rename(document, change) ?? document;
        })}
        onCommit={async (typed) => {
          const to = typed.trim();
          if (to && to !== name) setRefused({ name, reason: (await renameIn(machine, kind, name, to))[0] });
        }}
      />
      {refused?.name === name && refused.reason && <Problem diagnostic={refused.reason} />}
    </div>
  );
}
