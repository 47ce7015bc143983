import type { Group, Scene } from "stateyard/world/slim";
import { getIn } from "../model/path.ts";
import type { Session } from "../model/session.ts";

/** Each agent that is set is one input to record. A larger crowd gets a new start value at the next reset. */
const MOST_AGENTS = 2000;

/**
 * When a variable's start value is edited, gives it to the running agents that still have the old one. Otherwise a new
 * `hp`, which is 0 until its value is typed, would stay 0 for all who are there.
 */
export function passOnStartValues({ document, simulation }: Session): void {
  let last = { world: simulation.world.peek(), scene: document.good.peek() };
  document.good.subscribe((scene) => {
    const [world, before] = [simulation.world.peek(), last];
    last = { world, scene };
    if (world !== before.world || world.population > MOST_AGENTS) return;
    for (const group of scene.groups) {
      const earlier = before.scene.groups.find(({ name, machine }) => name === group.name && machine === group.machine);
      for (const name of earlier ? Object.keys(getIn(scene, ["machines", group.machine, "vars"]) ?? {}) : []) {
        const [old, value] = [startOf(before.scene, earlier!, name), startOf(scene, group, name)];
        if (old === value || typeof old !== typeof value || typeof value === "string") continue;
        for (const agent of world.agents(group.name)) {
          const { vars, done } = world.agent(agent);
          if (!done && vars[name.normalize()] === old) simulation.input({ type: "set", agent, name, value: value! });
        }
      }
    }
  });
}

/** Text is a note. */
function startOf(scene: Scene, group: Group, name: string): number | boolean | string | undefined {
  const own = getIn(group, ["vars", name]) ?? getIn(scene, ["machines", group.machine, "vars", name]);
  return own as ReturnType<typeof startOf>;
}
