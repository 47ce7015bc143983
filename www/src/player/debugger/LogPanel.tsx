import type { JSX } from "preact";
import { useSession } from "../model/session.ts";
import { debuggerOf } from "./model/debugger.ts";
import { Log } from "../../editor/explain/Log.tsx";

export function LogPanel(): JSX.Element {
  return <Log probe={debuggerOf(useSession())} />;
}
