import { StateyardError } from "stateyard";
import { expect } from "vitest";

/** The `StateyardError` that the call throws. */
export function refusal(call) {
  try {
    call();
  } catch (error) {
    expect(error).toBeInstanceOf(StateyardError);
    return error;
  }
  throw new Error(`nothing was thrown by ${call}`);
}

export const guard = {
  name: "guard",
  vars: { gap: 100, hp: 100, alert: false },
  params: { notice: 30 },
  states: ["Patrol", { name: "Combat", states: ["Chase", "Attack"] }, { name: "Dead", type: "final" }],
  transitions: [
    { from: "*", on: "hit", do: "hp -= event.damage", continue: true },
    { from: "*", always: true, when: "hp <= 0", to: "Dead" },
    { from: "Patrol", when: "gap <= notice or alert", to: "Combat" },
    { from: "Combat", when: "gap > 35", to: "Patrol" },
    { from: "Chase", when: "gap < 20", to: "Attack" },
    { from: "Attack", every: 1, do: "emit('shot', damage: 10, close: gap < 5)" },
  ],
};

export const toggle = {
  transitions: [
    { from: "Off", on: "flip", to: "On" },
    { from: "On", on: "flip", to: "Off" },
  ],
};
