import type { Scene } from "stateyard/world/slim";
import { withParamAt } from "../../editor/model/definition.ts";
import type { Session } from "./session.ts";

/** The scene with a param changed. */
export function withParam(scene: Scene, machine: string, name: string, value: number | boolean): Scene {
  return withParamAt(scene, ["machines", machine, "params", name], value);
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
