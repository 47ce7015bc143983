import Phaser from "phaser";
import { create_machine, type Machine } from "stateyard";
import scene from "stateyard/examples/guard.json";
import type Guard from "./guard.types.ts";
import type { Actor, Yard } from "./yard.ts";

export function addBrain(yard: Yard, sprite: Actor): Machine<Guard> {
  const brain = create_machine(scene.machines.guard as Guard, {
    self: sprite,
    functions: {
      player: () => yard.hero,
      nearest: () => yard.post,
      alive: (agent) => agent.active,
      random_waypoint: () => Phaser.Math.RND.pick(yard.waypoints),
      face: (self, place) => self.setRotation(Phaser.Math.Angle.BetweenPoints(self, place)),
      move_to: (self, place, speed) => self.setRotation(yard.physics.moveToObject(self, place, speed)),
      shoot: (self, place, seconds, damage) => yard.shoot(self, place, seconds, damage),
      send_to: (_self, agent, event) => agent.emit(event),
      despawn: (self, seconds) => yard.time.delayedCall(seconds * 1000, () => self.destroy()),
    },
  });
  sprite.on("frame", () => sprite.setVelocity(0)); // A move lasts one tick, as in a scene.
  sprite.on("frame", (seconds: number) => brain.tick(seconds));
  sprite.on("hit", (damage: number) => brain.send("hit", { damage }));
  sprite.on("destroy", () => brain.dispose());
  return brain;
}
