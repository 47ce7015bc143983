import type { Group, Point, Scene, SceneRenames, World, WorldValue } from "stateyard/world/slim";
import { getIn, isSame } from "../../editor/model/path.ts";
import { reverseRenames } from "../../editor/model/renames.ts";
import { startValue, valueNames } from "../../editor/model/values.ts";

/** Each agent that is set is one input to record. A larger crowd gets a new start value at the next reset. */
const MOST_AGENTS = 2000;

/** Gives a running world an edited scene, so that the edit shows at once. A scene with a mistake throws. */
export function editLive(world: World, scene: Scene, renames?: SceneRenames): void {
  const before = world.scene;
  world.update(scene, { renames });
  if (world.scene.population?.value !== before.population?.value) world.reset({});
  else if (world.population <= MOST_AGENTS) passOnStartValues(world, before, reverseRenames(renames ?? {}));
}

/**
 * Gives a variable's new start value to the agents that still have the old one. Otherwise a new `hp`, which is 0 until
 * its value is typed, would stay 0 for all who are there. `oldNames` leads back to `before`.
 */
function passOnStartValues(world: World, before: Scene, oldNames: SceneRenames): void {
  const { scene } = world;
  const oldName = (path: string[], name: string): unknown => getIn(oldNames, [...path, name]) ?? name;
  for (const group of scene.groups) {
    const earlier = before.groups.find(
      ({ name, machine }) =>
        name === oldName(["groups"], group.name) && machine === oldName(["machines"], group.machine),
    );
    for (const name of earlier ? valueNames(getIn(scene, ["machines", group.machine, "vars"])) : []) {
      const old = startOf(before, earlier!, String(oldName(["within", group.machine, "vars"], name)));
      const value = startOf(scene, group, name);
      if (isSame(old, value) || typeof old !== typeof value) continue;
      for (const agent of world.agents(group.name)) {
        const { vars, done } = world.agent(agent);
        if (!done && isSame(vars[name.normalize()], old)) world.set(agent, name, value!);
      }
    }
  }
}

/** As `get` would give it. Undefined if there is no such variable. */
function startOf(scene: Scene, group: Group, name: string): WorldValue | undefined {
  const written = getIn(group, ["vars", name]) ?? getIn(scene, ["machines", group.machine, "vars", name]);
  if (written === undefined) return undefined;
  const start = startValue(written) as WorldValue | Point | undefined;
  return Array.isArray(start) ? { x: start[0] as number, y: start[1] as number } : ((start ?? null) as WorldValue);
}
