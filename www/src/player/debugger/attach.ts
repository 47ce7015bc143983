import type { Diagnostic } from "stateyard/world/slim";
import { formatPath } from "../../editor/model/path.ts";
import type { Session } from "../model/session.ts";
import { t } from "../../text/debugger/index.ts";
import { RowBreakpoint } from "./RowBreakpoint.tsx";
import { replayInBackground } from "./model/background-replay.ts";
import { debuggerOf } from "./model/debugger.ts";
import type { Flicker } from "../../editor/explain/model/flicker.ts";
import { keepWarnings } from "../../editor/model/warnings.ts";

/** Starts recording, and checks the scene whenever it is edited. */
export function attachDebugger(session: Session): void {
  const { flickers } = debuggerOf(session, replayInBackground);
  session.machine.rowExtra.value = RowBreakpoint;
  keepWarnings(session.document, (checked) =>
    [...flickers.value]
      .map(([machine, flicker]) => warningOf(machine, flicker))
      .filter((seen) => !checked.some(({ code, path }) => code === seen.code && path.startsWith(seen.path))),
  );
}

function warningOf(machine: string, { rows, states }: Flicker): Diagnostic {
  const keys = ["machines", machine, "transitions", rows[1]];
  const message = t.flickerSeen(rows[0] + 1, rows[1] + 1, ...states);
  const words = { id: "flicker_seen", args: {}, message, help: t.flickerHelp, advice: null };
  return { severity: "warning", code: "flicker", path: formatPath(keys), keys, span: null, ...words, fix: null };
}
