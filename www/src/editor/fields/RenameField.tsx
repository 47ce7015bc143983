import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Named } from "stateyard/tools/slim";
import type { Diagnostic } from "stateyard/world/slim";
import { diagnosticsOf } from "../model/document.ts";
import type { OnType } from "../../ui/typed.ts";
import { useMachine, type MachineModel } from "../model/machine.ts";
import { tools } from "../model/tools.ts";
import { Problem } from "../../ui/Problem.tsx";
import { TextField } from "../../ui/TextField.tsx";
import { toastFailure } from "../../ui/toast.ts";

interface RenameFieldProps {
  thing: Named & { name: string };
  label: string;
  /** Hears only of a name that is new and not empty. Throws if that won't do. */
  onRename: (to: string) => Promise<void>;
  class?: string;
}

/** A name that the rest of the document uses. A draft has it renamed everywhere while it is still being typed. */
export function RenameField({ thing: { kind, machine, name }, onRename, ...rest }: RenameFieldProps): JSX.Element {
  const [refused, setRefused] = useState<{ name: string; reason: Diagnostic | undefined }>();

  function commit(to: string): void {
    setRefused(undefined);
    if (!to || to === name) return;
    onRename(to)
      .catch((error: unknown) => setRefused({ name, reason: diagnosticsOf(error)[0] }))
      .catch(toastFailure);
  }

  return (
    <>
      <TextField
        {...rest}
        value={name}
        onType={typingName(useMachine(), { kind, machine, name })}
        onCommit={(text) => commit(readName(text))}
      />
      {refused?.name === name && refused.reason && <Problem diagnostic={refused.reason} />}
    </>
  );
}

export function readName(text: string): string {
  return text.trim().normalize();
}

/** For a field whose text would rename the thing. */
export function typingName(model: MachineModel, { kind, machine, name }: RenameFieldProps["thing"]): OnType {
  return model.typingInDocument(
    (document, text) => tools.peek()?.rename(document, { kind, machine, from: name, to: readName(text) }) ?? document,
  );
}
