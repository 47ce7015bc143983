import type { JSX } from "preact";
import { useSession } from "../model/session.ts";
import { debuggerOf } from "./model/debugger.ts";
import { Why } from "../../editor/explain/Why.tsx";

export function WhyPanel(): JSX.Element {
  return <Why probe={debuggerOf(useSession())} />;
}
