import type { Scene } from "stateyard/world/slim";
import { getIn, isRecord, setIn } from "../../editor/model/path.ts";
import type { Session } from "./session.ts";

/** The scene with a param changed. Its slider keeps its range. */
export function withParam(scene: Scene, machine: string, name: string, value: number | boolean): Scene {
  const path = ["machines", machine, "params", name];
  return setIn(scene, isRecord(getIn(scene, path)) ? [...path, "value"] : path, value);
}

/** Sets a param in the document. */
export function setParam(
  session: Session,
  name: string,
  value: number | boolean,
  machine = session.machineName.peek(),
): void {
  session.document.edit((scene) => withParam(scene, machine, name, value), { merge: `param ${machine} ${name}` });
}
