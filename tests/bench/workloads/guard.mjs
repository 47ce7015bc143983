// The guard of www/examples/guard.json in a small game. Each library is given the same functions.
import { create_machine } from "stateyard";
import { assign, createActor, createMachine } from "xstate";
import scene from "../../../www/examples/guard.json" with { type: "json" };
import { DT, yukaMachine, yukaState } from "./peers.mjs";

// Deciding first lets XState do a whole tick with one event.
const definition = { ...scene.machines.guard, order: "decide-first" };
const { speed, notice, lose, range, shot_gap, flight } = Object.fromEntries(
  Object.entries(definition.params).map(([name, { value }]) => [name, value]),
);
const route = scene.arena.waypoints.round.map(([x, y]) => ({ x, y }));

const distance = (a, b) => Math.sqrt((b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y));

/** A hero who jumps about, so that the guard is in each of its states by turns. */
function game() {
  const [self, hero] = [
    { x: 20, y: 20, heading: 0, shots: 0, turn: 0 },
    { x: 80, y: 50 },
  ];
  let frame = 0;
  const functions = {
    player: () => hero,
    random_waypoint: (self) => route[self.turn++ % route.length],
    move_to(self, place, speed) {
      const share = Math.min(1, (speed * DT) / (distance(self, place) || 1));
      self.x += (place.x - self.x) * share;
      self.y += (place.y - self.y) * share;
    },
    face: (self, place) => void (self.heading = place.x - self.x),
    shoot: (self) => void self.shots++,
    nearest: () => null,
    send_to() {},
    despawn() {},
  };
  function advance() {
    if (++frame % 150 !== 0) return;
    hero.x = self.x + (self.x < 80 ? 1 : -1) * (frame % 300 === 0 ? 60 : 29);
    hero.y = self.y;
  }
  return { self, hero, functions, advance };
}

export function ours() {
  const { self, functions, advance } = game();
  const brain = create_machine(definition, { self, functions });
  return { self, advance, brain };
}

/** The table's guards and actions by hand. `own` holds the variables, and an action returns their new values. */
function byHand() {
  const { self, hero, functions, advance } = game();
  const acts = {
    Patrol({ goal }) {
      const next = distance(self, goal) <= 1 ? functions.random_waypoint(self) : goal;
      functions.move_to(self, next, speed);
      return next;
    },
    Chase() {
      functions.move_to(self, hero, speed);
      return { x: hero.x, y: hero.y };
    },
    Attack({ reload }) {
      if (distance(self, hero) >= range) functions.move_to(self, hero, speed);
      else functions.face(self, hero);
      return reload - DT;
    },
    shoot({ reload }) {
      functions.shoot(self, hero, flight, 10);
      return reload + shot_gap;
    },
  };
  const own = { goal: functions.random_waypoint(self), reload: 0 };
  return { self, advance, own, acts, gap: () => distance(self, hero) };
}

/** The actions are XState's, and the variables its context. */
export function xstate() {
  const { self, advance, own, acts, gap } = byHand();
  const setting = (name, act) => assign({ [name]: ({ context }) => act(context) });
  const ticks = {
    Patrol: setting("goal", acts.Patrol),
    Chase: setting("goal", acts.Chase),
    Attack: setting("reload", acts.Attack),
  };
  const to = (target, guard) => ({ guard, target, actions: ticks[target] });
  const firing = {
    guard: ({ context }) => context.reload <= 0,
    actions: [setting("reload", acts.shoot), ticks.Attack],
  };
  const rows = {
    Patrol: [to("Chase", () => gap() <= notice)],
    Chase: [to("Attack", () => gap() < range), to("Patrol", () => gap() > lose)],
    Attack: [to("Chase", () => gap() > lose), firing],
  };
  const states = Object.fromEntries(
    Object.entries(rows).map(([name, list]) => [name, { on: { tick: [...list, { actions: ticks[name] }] } }]),
  );
  return { self, advance, actor: createActor(createMachine({ context: own, initial: "Patrol", states })).start() };
}

export function yuka() {
  const { self, advance, own, acts, gap } = byHand();
  const states = {
    Patrol: yukaState(0, {
      decide: () => gap() <= notice && brain.changeTo("Chase"),
      execute: () => (own.goal = acts.Patrol(own)),
    }),
    Chase: yukaState(1, {
      decide: () => (gap() < range ? brain.changeTo("Attack") : gap() > lose && brain.changeTo("Patrol")),
      execute: () => (own.goal = acts.Chase()),
    }),
    Attack: yukaState(2, {
      decide: () => (gap() > lose ? brain.changeTo("Chase") : own.reload <= 0 && (own.reload = acts.shoot(own))),
      execute: () => (own.reload = acts.Attack(own)),
    }),
  };
  const brain = yukaMachine(self, states, "Patrol");
  return { self, advance, brain };
}
