// The game: bodies, bullets, input and drawing. What a guard does is decided by its table, in brain.ts.
import Phaser from "phaser";
import type { Machine, Place } from "stateyard";
import scene from "stateyard/examples/guard.json";
import { addBrain } from "./brain.ts";
import type Guard from "./guard.types.ts";

export type Actor = Phaser.Types.Physics.Arcade.ImageWithDynamicBody;

/** The game measures in the scene's units, so that the table's distances and speeds hold. The camera enlarges them. */
export const [WIDTH, HEIGHT, ZOOM] = [160, 100, 6];

const HERO = { x: 80, y: 50, speed: 40, health: 100, reach: 25, damage: 25, color: 0x10b981 };
const COLORS: Record<string, number> = { Patrol: 0x60a5fa, Chase: 0xf59e0b, Attack: 0xf87171, Dead: 0x8b93a1 };
const [PICTURE, BODY, BULLET] = [64, 5.2, 1.6];
const distance = Phaser.Math.Distance.BetweenPoints;

/** It emits "change" when the score or a guard's state changes. */
export class Yard extends Phaser.Scene {
  readonly waypoints: Place[] = scene.arena.waypoints.round.map(([x = 0, y = 0]) => ({ x, y }));
  readonly guards = new Map<Actor, Machine<Guard>>();
  readonly score = { health: HERO.health, down: 0 };
  hero!: Actor;
  post!: Actor;
  #crowd!: Phaser.Physics.Arcade.Group;
  #heading: Place = HERO;

  create(): void {
    this.cameras.main.setZoom(ZOOM).centerOn(WIDTH / 2, HEIGHT / 2);
    this.physics.world.setBounds(0, 0, WIDTH, HEIGHT);
    this.#paint();
    this.#crowd = this.physics.add.group({ collideWorldBounds: true });
    this.physics.add.collider(this.#crowd, this.#crowd);

    this.post = this.#actor("disc", { x: 9, y: 88 }, BODY * 1.3).setTint(0x64808f);
    this.post.on("down", () => {
      this.score.down++;
      this.time.delayedCall(4000, () => this.#addGuard(this.post));
    });
    this.hero = this.#actor("arrow", HERO, BODY).setTint(HERO.color).setCollideWorldBounds().setDepth(1);
    for (const start of this.waypoints.filter((_, index) => index % 2 === 0)) this.#addGuard(start);

    const lead = (pointer: Phaser.Input.Pointer): void => {
      this.#heading = this.cameras.main.getWorldPoint(pointer.x, pointer.y);
    };
    this.input.on("pointermove", lead).on("pointerdown", lead);
    this.input.on("pointerdown", () => this.#strike());
  }

  override update(_time: number, milliseconds: number): void {
    const speed = Math.min(HERO.speed, distance(this.hero, this.#heading) * 8);
    if (this.hero.active && speed > 1)
      this.hero.setRotation(this.physics.moveToObject(this.hero, this.#heading, speed));
    else this.hero.setVelocity(0);
    for (const sprite of this.guards.keys()) sprite.emit("frame", milliseconds / 1000);
  }

  shoot(from: Place, to: Place, seconds: number, damage: number): void {
    const bullet = this.#actor("disc", from, BULLET).setTint(0xfde68a);
    this.physics.moveToObject(bullet, to, 0, seconds * 1000);
    const contact = this.physics.add.overlap(bullet, this.hero, () => {
      bullet.destroy();
      this.#hurt(damage);
    });
    bullet.on("destroy", () => contact.destroy());
    this.time.delayedCall(seconds * 1000, () => bullet.destroy());
  }

  #addGuard(start: Place): void {
    const sprite = this.#actor("arrow", start, BODY);
    this.#crowd.add(sprite);
    const brain = addBrain(this, sprite);
    this.guards.set(sprite, brain);

    const label = this.add
      .text(0, 0, "", { font: "600 26px system-ui" })
      .setOrigin(0.5, 1.7)
      .setScale(1 / ZOOM);
    const show = (): void => {
      sprite.setTint(COLORS[brain.state]);
      label.setText(brain.state).copyPosition(sprite);
      this.game.events.emit("change", this);
    };
    show();
    brain.subscribe((notice) => notice.type === "enter" && show());
    sprite.on("frame", () => label.copyPosition(sprite));
    sprite.on("destroy", () => {
      label.destroy();
      this.guards.delete(sprite);
      this.game.events.emit("change", this);
    });
  }

  #strike(): void {
    if (!this.hero.active) return;
    const wave = this.add.circle(this.hero.x, this.hero.y, HERO.reach, HERO.color, 0.3);
    this.tweens.add({ targets: wave, alpha: 0, duration: 300, onComplete: () => wave.destroy() });
    for (const sprite of this.guards.keys()) {
      if (distance(sprite, this.hero) <= HERO.reach) sprite.emit("hit", HERO.damage);
    }
  }

  /** A hero with no health is out for a while. The guards' table sees that through `alive`. */
  #hurt(damage: number): void {
    if (!this.hero.active) return;
    this.#setHealth(Math.max(0, this.score.health - damage));
    if (this.score.health === 0) this.time.delayedCall(3000, () => this.#setHealth(HERO.health));
  }

  #setHealth(health: number): void {
    this.score.health = health;
    this.hero.setActive(health > 0).setAlpha(health > 0 ? 1 : 0.25);
    this.game.events.emit("change", this);
  }

  #actor(picture: "arrow" | "disc", { x, y }: Place, size: number): Actor {
    return this.physics.add
      .image(x, y, picture)
      .setDisplaySize(size, size)
      .setCircle(PICTURE / 2);
  }

  /** The floor, and the two pictures, which are white so that a tint colours them. */
  #paint(): void {
    for (const { x, y } of this.waypoints) this.add.circle(x, y, 1, 0x475063);
    const pen = this.make.graphics().fillStyle(0xffffff);
    pen.fillCircle(32, 32, 31).generateTexture("disc", PICTURE, PICTURE);
    pen.fillStyle(0x1f232b).fillTriangle(56, 32, 24, 16, 24, 48).generateTexture("arrow", PICTURE, PICTURE).destroy();
  }
}
