// Written by `stateyard types`. Run that again when the machine changes.
import type * as stateyard from "stateyard";

/** `Agent` is the type of the game's own objects. */
type Table<Agent = stateyard.Untyped> = stateyard.Outlined<{
  states: "Patrol" | "Chase" | "Attack" | "Dead";
  events: {
    hit: { damage: number };
  };
  emits: Record<never, never>;
  vars: { hp: number; reload: number; goal: stateyard.Place | null; target: Agent | null };
  params: { speed: number; notice: number; lose: number; range: number; shot_gap: number; flight: number };
  functions: {
    random_waypoint: (route: string) => stateyard.Place | null | undefined;
    player: () => Agent | null | undefined;
    move_to: (place: stateyard.Place, speed: number) => void;
    face: (place: stateyard.Place) => void;
    despawn: (seconds: number) => void;
    nearest: (group: string, radius: number | undefined) => Agent | null | undefined;
    send_to: (to: Agent | string, event: string, fields: Partial<Record<never, never>>) => void;
    shoot: (place: stateyard.Place, seconds: number, damage: number) => void;
  };
  agent: Agent;
}>;

export type { Table as default };
