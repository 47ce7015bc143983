import type { Scene } from "stateyard/world/slim";

/** In the gallery's order. The page opens on the first. */
export const EXAMPLES = ["guard", "cat", "beacon", "soldiers", "animals", "rusher", "turret", "swarm"] as const;

const FILES = import.meta.glob<Scene>("../../examples/*.json", { import: "default" });

export function isExample(id: string): boolean {
  return `../../examples/${id}.json` in FILES;
}

export function loadExample(id: string): Promise<Scene> {
  const load = FILES[`../../examples/${id}.json`];
  return load ? load() : Promise.reject(new Error(`No example is named "${id}". There are ${EXAMPLES.join(", ")}.`));
}
