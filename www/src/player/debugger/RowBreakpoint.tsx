import type { JSX } from "preact";
import { useSession } from "../model/session.ts";
import { BreakpointToggle } from "../../editor/explain/BreakpointToggle.tsx";
import { debuggerOf } from "./model/debugger.ts";

/** For the table's gutter. */
export function RowBreakpoint({ row }: { row: number }): JSX.Element {
  return <BreakpointToggle breakpoints={debuggerOf(useSession()).breakpoints} place={{ row }} tabIndex={-1} />;
}
