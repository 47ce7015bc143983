import type { Scene } from "stateyard/world/slim";
import { withParamAt } from "../../editor/model/definition.ts";
import type { EditedDocument } from "../../editor/model/document.ts";
import { getIn, isRecord, setIn } from "../../editor/model/path.ts";

/** The scene with a param changed. */
export function withParam(scene: Scene, machine: string, name: string, value: number | boolean): Scene {
  return withParamAt(scene, ["machines", machine, "params", name], value);
}

/** Sets a param in the document. */
export function setParam(
  document: EditedDocument<Scene>,
  machine: string,
  name: string,
  value: number | boolean,
): void {
  document.edit((scene) => withParam(scene, machine, name, value), { merge: `param ${machine} ${name}` });
}

/** The scene with its sliders where another version has them. */
export function withSlidersOf(scene: Scene, other: Scene): Scene {
  const population = getIn(other, ["population", "value"]);
  let tuned = scene.population ? setIn(scene, ["population", "value"], population) : scene;
  for (const [machine, { params }] of Object.entries(scene.machines)) {
    for (const name of Object.keys(params ?? {})) {
      const written = getIn(other, ["machines", machine, "params", name]);
      const value = isRecord(written) ? written.value : written;
      if (typeof value === "number" || typeof value === "boolean") tuned = withParam(tuned, machine, name, value);
    }
  }
  return tuned;
}
