import type { Definition, StateDefinition } from "../types/definition.ts";
import type { Control, Scene } from "./scene.ts";

/** A scene has `machines`; anything else is taken for a bare machine. */
export function is_scene(document: unknown): document is Scene {
  return typeof document === "object" && document !== null && ("machines" in document || "groups" in document);
}

/**
 * Opens a bare machine as a scene with one agent, a button for each event, and a player if the machine looks for one.
 * A scene is returned as it is.
 */
export function to_scene(document: Scene | Definition): Scene {
  if (is_scene(document)) return document;
  const name = typeof document.name === "string" && document.name ? document.name : "machine";
  const scene: Scene = {
    format: 1,
    title: name,
    arena: { size: [80, 50] },
    machines: { [name]: document },
    groups: [{ name: "agents", machine: name, count: 1, start: [40, 25], heading: 0, body: { radius: 5 } }],
    controls: eventsOf(document).map(button),
  };
  return looksForPlayer(document) ? withPlayer(scene, name === "player" ? "you" : "player") : scene;
}

/** The arena is larger, and the player's walk leads past the agent and far off, so that ranges are crossed both ways. */
function withPlayer(scene: Scene, machine: string): Scene {
  return {
    ...scene,
    arena: {
      size: [160, 100],
      waypoints: {
        tour: [
          [15, 85],
          [80, 58],
          [145, 85],
          [145, 15],
          [15, 15],
        ],
      },
    },
    pointer: { route: "tour" },
    machines: { ...scene.machines, [machine]: { states: [{ name: "Walk", tick: "move_to(pointer, 25)" }] } },
    groups: [
      { ...scene.groups[0]!, start: [80, 50], body: { radius: 3 } },
      { name: "player", machine, player: true, start: [15, 85], body: { radius: 3, shape: "arrow" } },
    ],
  };
}

/** The document is not checked yet, so nothing about its shape is assumed. */
function listed<Item>(list: readonly Item[] | undefined): readonly (Item | null)[] {
  return Array.isArray(list) ? list : [];
}

const PLAYER = /(?<![\p{ID_Continue}.'"])player(?!\p{ID_Continue})/u;
const ENEMY = /['"]enemy['"]/;

/** It goes by the text, because the machine may have mistakes, and the wasm may not be loaded yet. */
function looksForPlayer(machine: Definition): boolean {
  const isOwnName = "player" in { ...machine.vars, ...machine.params };
  return codeOf(machine).some((code) => ENEMY.test(code) || (!isOwnName && PLAYER.test(code)));
}

function codeOf(machine: Definition): string[] {
  const code = listed(machine.transitions).flatMap((row) => [row?.when, row?.do, row?.after, row?.every]);
  code.push(...Object.values({ ...machine.functions }).map((declared) => declared?.stand_in));
  // A set takes in what is added during the loop, and stops at a state that holds itself.
  const states = new Set<Partial<StateDefinition> | null>([machine]);
  for (const state of states) {
    code.push(state?.enter, state?.tick, state?.exit);
    for (const child of listed(state?.states)) if (typeof child === "object") states.add(child);
  }
  return code.filter((text) => typeof text === "string");
}

function eventsOf({ transitions }: Definition): string[] {
  const events = listed(transitions)
    .flatMap((row) => row?.on)
    .filter((event) => typeof event === "string")
    .map((event) => event.replace(/\.\*$/, ""))
    .filter((event) => event !== "" && event !== "*" && !event.startsWith("done.state"));
  return [...new Set(events)];
}

function button(event: string, index: number): Control {
  return { label: event, send: event, ...(index < 9 && { key: `Digit${index + 1}` }) };
}
