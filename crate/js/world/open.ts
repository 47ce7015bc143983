import type { Definition } from "../definition.ts";
import { is_scene, to_scene } from "./bare.ts";
import type { Scene } from "./scene.ts";

/** Longer text is over the limit, and is refused without being parsed. */
const LONGEST = 16 * 2 ** 20;

/**
 * What to give Rust for a scene, a bare machine or the JSON text of either, and the scene as an object.
 * What is none of these goes to Rust as it is, which says what is wrong with it.
 */
export function open_scene(document: Scene | Definition | string): { source: unknown; scene?: Scene } {
  let parsed: unknown = document;
  try {
    // `trimStart` also drops a byte order mark.
    if (typeof document === "string" && document.length <= LONGEST) parsed = JSON.parse(document.trimStart());
  } catch {
    return { source: document };
  }
  if (is_scene(parsed)) return { source: document, scene: parsed };
  if (typeof parsed !== "object" || parsed === null || Array.isArray(parsed)) return { source: document };
  const scene = to_scene(parsed);
  return { source: scene, scene };
}
