import type { Scene } from "stateyard/world/slim";
import type { Opening, Origin, Session } from "./session.ts";

/** In the gallery's order. The page opens on the first. */
export const EXAMPLES = ["guard", "cat", "beacon", "soldiers", "animals", "rusher", "turret", "swarm"] as const;

const FILES = import.meta.glob<Scene>("../../../examples/*.json", { import: "default" });

export function isExample(id: string): boolean {
  return `../../../examples/${id}.json` in FILES;
}

export function loadExample(id: string): Promise<Scene> {
  const load = FILES[`../../../examples/${id}.json`];
  return load ? load() : Promise.reject(new Error(`No example is named "${id}". There are ${EXAMPLES.join(", ")}.`));
}

export async function exampleOpening(id: string): Promise<Opening> {
  return { scene: await loadExample(id), origin: { kind: "example", id } };
}

export async function openExample(session: Session, id: string): Promise<void> {
  session.open(await exampleOpening(id));
}

/** The example that a scene began as. */
export function exampleOf(origin: Origin): string | undefined {
  const id = origin.kind === "example" ? origin.id : origin.kind === "draft" ? origin.example : undefined;
  return id !== undefined && isExample(id) ? id : undefined;
}
