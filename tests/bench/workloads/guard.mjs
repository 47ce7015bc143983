// The guard of www/examples/guard.json in a small game. Each library is given the same functions.
import { create_machine } from "stateyard";
import { createActor, createMachine } from "xstate";
import scene from "../../../www/examples/guard.json" with { type: "json" };
import { DT, yukaMachine, yukaState } from "./peers.mjs";

const definition = scene.machines.guard;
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

/** The table's `tick` actions, by hand. */
function byHand() {
  const { self, hero, functions, advance } = game();
  const own = { goal: functions.random_waypoint(self), reload: 0 };
  const acts = {
    Patrol() {
      if (distance(self, own.goal) <= 1) own.goal = functions.random_waypoint(self);
      functions.move_to(self, own.goal, speed);
    },
    Chase() {
      own.goal = { x: hero.x, y: hero.y };
      functions.move_to(self, hero, speed);
    },
    Attack() {
      own.reload -= DT;
      if (distance(self, hero) >= range) functions.move_to(self, hero, speed);
      else functions.face(self, hero);
    },
  };
  function shoot() {
    functions.shoot(self, hero, flight, 10);
    own.reload += shot_gap;
  }
  return { self, advance, acts, shoot, gap: () => distance(self, hero), isLoaded: () => own.reload <= 0 };
}

/** As kind to XState as can be: one event a tick, no `assign`, and the `tick` actions outside the actor. */
export function xstate() {
  const { self, advance, acts, shoot, gap, isLoaded } = byHand();
  const states = {
    Patrol: { on: { tick: { guard: () => gap() <= notice, target: "Chase" } } },
    Chase: {
      on: {
        tick: [
          { guard: () => gap() < range, target: "Attack" },
          { guard: () => gap() > lose, target: "Patrol" },
        ],
      },
    },
    Attack: {
      on: {
        tick: [
          { guard: () => gap() > lose, target: "Chase" },
          { guard: isLoaded, actions: shoot },
        ],
      },
    },
  };
  return { self, advance, acts, actor: createActor(createMachine({ initial: "Patrol", states })).start() };
}

export function yuka() {
  const { self, advance, acts, shoot, gap, isLoaded } = byHand();
  const states = {
    Patrol: yukaState(0, {
      execute() {
        acts.Patrol();
        if (gap() <= notice) brain.changeTo("Chase");
      },
    }),
    Chase: yukaState(1, {
      execute() {
        acts.Chase();
        if (gap() < range) brain.changeTo("Attack");
        else if (gap() > lose) brain.changeTo("Patrol");
      },
    }),
    Attack: yukaState(2, {
      execute() {
        acts.Attack();
        if (gap() > lose) brain.changeTo("Chase");
        else if (isLoaded()) shoot();
      },
    }),
  };
  const brain = yukaMachine(self, states, "Patrol");
  return { self, advance, brain };
}
