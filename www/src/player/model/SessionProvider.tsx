import type { ComponentChildren, JSX } from "preact";
import { MachineContext } from "../../editor/model/machine.ts";
import { SessionContext, type Session } from "./session.ts";

export function SessionProvider({ session, children }: { session: Session; children: ComponentChildren }): JSX.Element {
  return (
    <SessionContext.Provider value={session}>
      <MachineContext.Provider value={session.machine}>{children}</MachineContext.Provider>
    </SessionContext.Provider>
  );
}
