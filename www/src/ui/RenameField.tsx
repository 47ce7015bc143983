import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Named } from "stateyard/tools/slim";
import type { Diagnostic } from "stateyard/world/slim";
import { diagnosticsOf } from "../model/document.ts";
import { useMachine } from "../model/machine.ts";
import { tools } from "../model/tools.ts";
import { Problem } from "./Problem.tsx";
import { TextField } from "./TextField.tsx";
import { toastFailure } from "./toast.ts";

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
  const read = (text: string): string => text.trim().normalize();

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
        onType={useMachine().typingInDocument(
          (document, text) => tools.peek()?.rename(document, { kind, machine, from: name, to: read(text) }) ?? document,
        )}
        onCommit={(text) => commit(read(text))}
      />
      {refused?.name === name && refused.reason && <Problem diagnostic={refused.reason} />}
    </>
  );
}
