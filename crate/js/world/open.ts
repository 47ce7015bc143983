import { StateyardError } from "../errors/error.ts";
import type { Definition } from "../types/definition.ts";
import { is_scene, to_scene } from "./bare.ts";
import type { Scene } from "./scene.ts";

/** Longer text is over the limit, and is refused without being parsed. */
const LONGEST = 16 * 2 ** 20;

/** The scenes that `open_scene` has put round a bare machine. */
const wrappers = new WeakSet<Scene>();

/** The error with its paths as they are in the caller's document, which for a bare machine has no `machines`. */
export function as_written(error: unknown, scene: Scene | undefined): unknown {
  if (!(error instanceof StateyardError) || !scene || !wrappers.has(scene)) return error;
  const name = Object.keys(scene.machines)[0]!;
  const prefixes = [`machines.${name}`, `machines[${JSON.stringify(name)}]`];
  const shorten = (text: string): string => {
    const prefix = prefixes.find((prefix) => text.startsWith(prefix));
    return prefix ? text.slice(prefix.length).replace(/^(\.|: )/, "") : text;
  };
  const diagnostics = error.diagnostics.map((diagnostic) => ({
    ...diagnostic,
    path: shorten(diagnostic.path),
    keys: diagnostic.keys[0] === "machines" && diagnostic.keys[1] === name ? diagnostic.keys.slice(2) : diagnostic.keys,
  }));
  return new StateyardError(shorten(error.message), diagnostics);
}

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
  wrappers.add(scene);
  return { source: scene, scene };
}
