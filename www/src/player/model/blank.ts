import type { Scene } from "stateyard/world/slim";

/** What "New" opens: one agent with one state, and a player for it to react to. */
export function blankScene(): Scene {
  return {
    format: 1,
    arena: {
      size: [160, 100],
      waypoints: {
        tour: [
          [30, 80],
          [130, 80],
          [130, 20],
          [30, 20],
        ],
      },
    },
    pointer: { route: "tour" },
    machines: {
      agent: { states: ["Idle"], transitions: [] },
      player: { states: [{ name: "Walk", tick: "move_to(pointer, 25)" }], transitions: [] },
    },
    groups: [
      { name: "agents", machine: "agent", count: 1, start: [80, 50], body: { radius: 3 } },
      { name: "you", machine: "player", count: 1, start: [45, 80], player: true, body: { radius: 3, shape: "arrow" } },
    ],
    colors: { player: { Walk: "#64808f" } },
  };
}
