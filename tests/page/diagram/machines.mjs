// Random machines for the diagram's tests and benchmark. They are drawn, never run, so their guards are only text.
import { seeded } from "../../bench/harness.mjs";

const NAMES = ["Idle", "Patrol", "LookingForSomethingToEat", "追击", "공격 준비", "Tuần tra", "W"];
const EVENTS = ["hit", "player.seen", "发现敌人并且距离很近", "다시 시작", "nghỉ ngơi"];
const GUARDS = ["hp <= 0", "distance(player) <= notice and sees(player) and not reachable(goal)", "体力 > 10", "x"];

export function randomMachine(seed, stateCount, rowCount) {
  const random = seeded(seed);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const machine = { states: [], transitions: [] };
  const states = [];
  for (let index = 0; index < stateCount; index++) {
    const state = { name: `${pick(NAMES)}${index}` };
    const parent = (random() < 0.3 && pick(states)) || machine;
    (parent.states ??= []).push(state);
    states.push(state);
  }
  for (const state of states) {
    if (random() < 0.25) state.type = state.states ? "parallel" : pick(["final", "history", "deep-history"]);
  }
  if (random() < 0.2) machine.initial = pick(states).name;
  for (let index = 0; index < rowCount; index++) {
    const at = Math.floor(random() * stateCount);
    // Most rows lead to a state that was written nearby, as in real machines.
    const near = states[(at + Math.floor(random() * 6)) % stateCount];
    machine.transitions.push({
      from: random() < 0.08 ? "*" : random() < 0.08 ? [states[at].name, pick(states).name] : states[at].name,
      ...(random() < 0.5 && { on: pick(EVENTS) }),
      ...(random() < 0.6 && { when: pick(GUARDS) }),
      ...(random() < 0.85 ? { to: (random() < 0.9 ? near : pick(states)).name } : { do: "hp -= event.damage" }),
    });
  }
  return machine;
}

/** Stands in for the browser's fonts: East Asian characters are about twice as wide as others. */
export const lettering = { anyState: "Any state", measure: (character) => (character >= "\u2e80" ? 12 : 6.2) };

export function finish(work) {
  for (;;) {
    const { done, value } = work.next();
    if (done) return value;
  }
}
