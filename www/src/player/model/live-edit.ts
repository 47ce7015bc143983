import type { Group, Scene, SceneRenames, World } from "stateyard/world/slim";
import { getIn } from "../../editor/model/path.ts";
import { reverseRenames } from "../../editor/model/renames.ts";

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
    for (const name of earlier ? Object.keys(getIn(scene, ["machines", group.machine, "vars"]) ?? {}) : []) {
      const old = startOf(before, earlier!, String(oldName(["within", group.machine, "vars"], name)));
      const value = startOf(scene, group, name);
      if (old === value || typeof old !== typeof value || typeof value === "string") continue;
      for (const agent of world.agents(group.name)) {
        const { vars, done } = world.agent(agent);
        if (!done && vars[name.normalize()] === old) world.set(agent, name, value!);
      }
    }
  }
}

/** Text is a note. */
function startOf(scene: Scene, group: Group, name: string): number | boolean | string | undefined {
  const own = getIn(group, ["vars", name]) ?? getIn(scene, ["machines", group.machine, "vars", name]);
  return own as ReturnType<typeof startOf>;
}
