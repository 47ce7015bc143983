import { is_scene, to_scene, type Scene } from "stateyard/world/slim";
import { getIn, isRecord, isSame, setIn } from "../../editor/model/path.ts";

/**
 * Keeps the scene that was put round a bare machine fit for it as it is edited: a button for each event, and a player
 * once it looks for one. Buttons or groups that the user has changed are left alone from then on.
 */
export function withWrapperRenewed(before: Scene, after: Scene): Scene {
  const [old, fresh] = [before, after].map(wrapperOf);
  if (!old || !fresh) return after;
  const isUntouched = (key: keyof Scene): boolean => isSame(after[key], old[key]);
  // The groups tell a wrapper that has no buttons yet from any other scene with none.
  const isWrapper = old.controls!.length > 0 || isUntouched("groups");
  const hasOwnButtons = !isSame(after.controls ?? [], old.controls);
  let scene = after;
  if (isWrapper && !hasOwnButtons && !isSame(old.controls, fresh.controls)) {
    scene = setIn(scene, ["controls"], fresh.controls);
  }
  if (fresh.groups.length > old.groups.length && isUntouched("groups") && isUntouched("arena")) {
    const { arena, pointer, groups, machines } = fresh;
    scene = { ...scene, arena, pointer, groups, machines: { ...machines, ...scene.machines } };
  }
  return scene;
}

/** The scene that the first group's machine would be given alone. */
function wrapperOf(scene: Scene): Scene | undefined {
  const name = getIn(scene, ["groups", 0, "machine"]);
  if (typeof name !== "string") return undefined;
  const machine = getIn(scene, ["machines", name]);
  if (!isRecord(machine) || is_scene(machine)) return undefined;
  // The wrapper files the machine under its `name`, which it need not have.
  return setIn(to_scene({ ...machine, name }), ["machines", name], machine);
}
