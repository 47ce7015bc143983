// The swarm example in Yuka, rule for rule. It is as lean as Yuka allows: no steering behaviours, no EntityManager
// (which would add a matrix and a neighbourhood to every update), a partition for each kind, and queries only on a timer.
import { CellSpacePartitioning, MovingEntity, State, StateMachine, Vector3 } from "yuka";
import { seeded } from "../harness.mjs";

const DT = 1 / 60;

/**
 * `perCell` is the number of animals in a cell: Yuka's query tests every cell, so small cells are not the fastest.
 * `turning` is Yuka's default, that an entity faces where it goes, as ours do.
 */
export function yukaSwarm(scene, [width, depth], counts, perCell, turning) {
  const random = seeded(1);
  const between = (low, high) => low + (high - low) * random();
  const params = (machine) => Object.fromEntries(Object.entries(machine.params).map(([name, it]) => [name, it.value]));
  const [{ notice, speed: fleeing, grass }, { sight, speed: hunting, hunger }] = Object.values(scene.machines).map(
    params,
  );
  const [low, high] = [new Vector3(-width / 2, 0, -depth / 2), new Vector3(width / 2, 0, depth / 2)];
  const found = [];

  class Herd {
    animals = [];

    constructor(count, states, first) {
      const side = Math.sqrt((width * depth * perCell) / count);
      this.space = new CellSpacePartitioning(width, 1, depth, Math.ceil(width / side), 1, Math.ceil(depth / side));
      Object.assign(this, { states: Object.entries(states), first });
      for (let made = 0; made < count; made++) this.add(new Vector3(between(low.x, high.x), 0, between(low.z, high.z)));
    }

    add(position) {
      this.animals.push(new Animal(this, position));
    }

    nearest({ position }, radius) {
      let [best, least] = [null, radius * radius];
      this.space.query(position, radius, found);
      for (let at = 0; at < found.length; at++) {
        const squared = found[at].position.squaredDistanceTo(position);
        if (squared <= least && found[at].active) [best, least] = [found[at], squared];
      }
      return best;
    }

    neighbours({ position }, radius) {
      let count = -1;
      this.space.query(position, radius, found);
      for (let at = 0; at < found.length; at++) {
        if (found[at].position.squaredDistanceTo(position) <= radius * radius && found[at].active) count++;
      }
      return count;
    }

    step() {
      const { animals } = this;
      for (let at = animals.length - 1; at >= 0; at--) {
        const animal = animals[at];
        animal.timer -= DT;
        animal.brain.update();
        if (animal.active || animal.timer > 0) continue;
        this.space.removeEntityFromPartition(animal, animal.cell);
        animals[at] = animals.at(-1);
        animals.pop();
      }
    }
  }

  class Animal extends MovingEntity {
    energy = 50.5;
    timer = 0.5;
    chewing = 0.5;
    goal = new Vector3();
    target = null;

    constructor(herd, position) {
      super();
      this.position.copy(position);
      this.maxSpeed = Infinity;
      this.updateOrientation = turning;
      this.herd = herd;
      this.cell = herd.space.updateEntity(this);
      this.energy = herd.first === "Graze" ? between(20, 90) : between(30, 70);
      this.brain = new StateMachine(this);
      for (const [name, state] of herd.states) this.brain.add(name, state);
      this.brain.changeTo(herd.first);
    }

    /** A negative speed goes away from it. */
    moveTo(place, speed) {
      const distance = this.velocity.subVectors(place, this.position).length();
      if (distance === 0) return;
      this.velocity.multiplyScalar(Math.min(speed, distance / DT) / distance);
      this.update(DT).position.clamp(low, high);
      this.cell = this.herd.space.updateEntity(this, this.cell);
    }

    roam(radius) {
      const [angle, out] = [between(0, 2 * Math.PI), radius * Math.sqrt(random())];
      this.goal
        .set(out * Math.cos(angle), 0, out * Math.sin(angle))
        .add(this.position)
        .clamp(low, high);
    }
  }

  const state = (methods) => Object.assign(new State(), methods);
  const dying = (seconds) => state({ enter: (it) => Object.assign(it, { active: false, timer: seconds }) });
  const pause = (seconds, next, enter) => ({
    enter: (it) => ((it.timer = seconds), enter?.(it)),
    execute: (it) => it.timer <= 0 && it.brain.changeTo(next),
  });
  const breed = (energy) => (it) => (it.herd.add(it.position), (it.energy = energy));
  const starving = ({ enter, execute }) =>
    state({ enter, execute: (it) => ((it.energy -= hunger * DT) <= 0 ? it.brain.changeTo("Starve") : execute(it)) });

  const preyStates = {
    Graze: state({
      enter(it) {
        it.roam(30);
        it.timer = between(0.2, 0.4);
        it.chewing = between(0.8, 1.2);
      },
      execute(it) {
        it.moveTo(it.goal, 4);
        if (it.timer <= 0) {
          it.timer += between(0.2, 0.4);
          if ((it.target = predators.nearest(it, notice))) return it.brain.changeTo("Flee");
        }
        if ((it.chewing -= DT) <= 0) {
          it.chewing += between(0.8, 1.2);
          it.energy += grass - 4 * prey.neighbours(it, 7);
          if (it.position.distanceTo(it.goal) < 2) it.roam(30);
        }
        if (it.energy >= 100) it.brain.changeTo("Breed");
        else if (it.energy <= 0) it.brain.changeTo("Starve");
      },
    }),
    Flee: state({
      enter: (it) => (it.timer = 1),
      execute(it) {
        if (it.target.active) it.moveTo(it.target.position, -fleeing);
        if (it.timer <= 0) it.brain.changeTo("Graze");
      },
    }),
    Breed: state(pause(1, "Graze", breed(40))),
    Starve: dying(1),
    Eaten: dying(0.5),
  };
  const predatorStates = {
    Roam: starving({
      enter: (it) => (it.roam(60), (it.timer = between(1, 3))),
      execute(it) {
        it.moveTo(it.goal, 6);
        if (it.energy >= 100) return it.brain.changeTo("Breed");
        if (it.timer > 0) return;
        it.timer += between(1, 3);
        if ((it.target = prey.nearest(it, sight))) it.brain.changeTo("Hunt");
        else it.roam(60);
      },
    }),
    Hunt: starving({
      enter: (it) => (it.timer = 1.5),
      execute(it) {
        if (it.target.active) it.moveTo(it.target.position, hunting);
        if (it.target.active && it.position.distanceTo(it.target.position) < 1.5) {
          it.target.brain.changeTo("Eaten");
          it.brain.changeTo("Eat");
        } else if (it.timer <= 0) it.brain.changeTo("Roam");
      },
    }),
    Eat: starving(pause(3, "Roam", (it) => (it.energy += 40 - 10 * predators.neighbours(it, 21)))),
    Breed: starving(pause(3, "Roam", breed(50))),
    Starve: dying(1),
  };
  const prey = new Herd(counts.prey, preyStates, "Graze");
  const predators = new Herd(counts.predators, predatorStates, "Roam");

  return {
    step(count) {
      for (let made = 0; made < count; made++) for (const herd of [prey, predators]) herd.step();
    },
    populations: () => [prey.animals.length, predators.animals.length],
  };
}
