import type { JSX } from "preact";
import type { Named } from "stateyard/tools/slim";
import { useMachine } from "../model/machine.ts";
import { tools } from "../model/tools.ts";
import { TextField } from "./TextField.tsx";

interface RenameFieldProps {
  thing: Named & { name: string };
  label: string;
  /** Hears only of a name that is new and not empty. */
  onRename: (to: string) => void;
  class?: string;
}

/** A name that the rest of the document uses. A draft has it renamed everywhere while it is still being typed. */
export function RenameField({ thing: { kind, machine, name }, onRename, ...rest }: RenameFieldProps): JSX.Element {
  const read = (text: string): string => text.trim().normalize();
  return (
    <TextField
      {...rest}
      value={name}
      onType={useMachine().typingInDocument(
        (document, text) => tools.peek()?.rename(document, { kind, machine, from: name, to: read(text) }) ?? document,
      )}
      onCommit={(text) => {
        const to = read(text);
        if (to && to !== name) onRename(to);
      }}
    />
  );
}
