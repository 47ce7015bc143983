import type { Definition } from "../definition.ts";
import type { Control, Scene } from "./scene.ts";

/** A scene has `machines`; anything else is taken for a bare machine. */
export function is_scene(document: unknown): document is Scene {
  return typeof document === "object" && document !== null && ("machines" in document || "groups" in document);
}

/** Opens a bare machine as a scene with one agent and a button for each event. A scene is returned as it is. */
export function to_scene(document: Scene | Definition): Scene {
  if (is_scene(document)) return document;
  const name = typeof document.name === "string" && document.name ? document.name : "machine";
  return {
    format: 1,
    title: name,
    arena: { size: [80, 50] },
    machines: { [name]: document },
    groups: [{ name: "agents", machine: name, count: 1, start: [40, 25], heading: 0, body: { radius: 5 } }],
    controls: eventsOf(document).map(button),
  };
}

/** The document is not checked yet, so nothing about its shape is assumed. */
function eventsOf({ transitions }: Definition): string[] {
  const rows: readonly ({ on?: unknown } | null)[] = Array.isArray(transitions) ? transitions : [];
  const events = rows
    .flatMap((row) => row?.on)
    .filter((event) => typeof event === "string")
    .map((event) => event.replace(/\.\*$/, ""))
    .filter((event) => event !== "*" && !event.startsWith("done.state"));
  return [...new Set(events)];
}

function button(event: string, index: number): Control {
  return { label: event, send: event, ...(index < 9 && { key: `Digit${index + 1}` }) };
}
