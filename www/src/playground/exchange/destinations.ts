import type { Diagnostic } from "stateyard/tools/slim";
import { to_scene, type Definition, type Scene } from "stateyard/world/slim";
import { setIn } from "../../editor/model/path.ts";
import type { Session } from "../../player/model/session.ts";
import type { Tools } from "../../editor/model/tools.ts";

/** Where an imported machine goes: in place of the open scene's machine of this name, or with null, into a new scene. */
export type Destination = string | null;

export function sceneWith(session: Session, definition: Definition, destination: Destination): Scene {
  if (destination === null) return to_scene(definition);
  const { name, ...machine } = definition;
  return setIn(session.document.value.peek(), ["machines", destination], machine);
}

export function mistakesOf(tools: Tools, scene: Scene): Diagnostic[] {
  return tools.check(scene).filter(({ severity }) => severity === "error");
}

/** The machine of its name, which it most likely is. Failing that a new scene, unless it only runs in this one. */
export function likelyDestination(session: Session, tools: Tools, definition: Definition): Destination {
  const names = session.machineNames.peek();
  const runsIn = (place: Destination): boolean => mistakesOf(tools, sceneWith(session, definition, place)).length === 0;
  if (names.includes(definition.name!)) return definition.name!;
  return names.length > 0 && !runsIn(null) && runsIn(session.machineName.peek()) ? session.machineName.peek() : null;
}

/** Replacing a machine is one edit, which Undo takes back. */
export function importInto(session: Session, definition: Definition, destination: Destination): void {
  const scene = sceneWith(session, definition, destination);
  if (destination === null) return session.open({ scene, origin: { kind: "import" } });
  session.document.edit(() => scene);
  session.showMachine(destination);
  session.machine.selection.value = null;
}
