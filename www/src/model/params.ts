import { getIn, isRecord, setIn } from "./path.ts";
import type { Session } from "./session.ts";

/** Sets a param in the document, and keeps its slider's range. */
export function setParam(
  session: Session,
  name: string,
  value: number | boolean,
  machine = session.machineName.peek(),
): void {
  const path = ["machines", machine, "params", name];
  session.document.edit((scene) => setIn(scene, isRecord(getIn(scene, path)) ? [...path, "value"] : path, value), {
    merge: path.join(),
  });
}
