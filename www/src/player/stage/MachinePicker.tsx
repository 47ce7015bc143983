import type { JSX } from "preact";
import { useSession } from "../model/session.ts";
import { Button } from "../../ui/Button.tsx";

/** A button for each of the scene's machines, to put it on show. */
export function MachinePicker({ label }: { label: string }): JSX.Element {
  const session = useSession();
  return (
    <div class="toolbar machine-picker" role="group" aria-label={label}>
      {session.machineNames.value.map((name) => (
        <Button
          key={name}
          kind="quiet"
          aria-pressed={name === session.machineName.value}
          onClick={() => session.showMachine(name)}
        >
          {name}
        </Button>
      ))}
    </div>
  );
}
