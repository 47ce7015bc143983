// Starts the game, and keeps the page around it up to date.
import Phaser from "phaser";
import { init, type Machine } from "stateyard";
import { inspect } from "stateyard/inspect";
import { HEIGHT, WIDTH, Yard, ZOOM } from "./yard.ts";

await init();

const game = new Phaser.Game({
  scene: Yard,
  physics: { default: "arcade" },
  scale: { parent: "game", mode: Phaser.Scale.FIT, width: WIDTH * ZOOM, height: HEIGHT * ZOOM },
  backgroundColor: "#1f232b",
  audio: { noAudio: true },
  banner: false,
  seed: ["guards"],
});

const status = document.querySelector("#score")!;
let watched: { brain: Machine; close: () => void } | undefined;

game.events.on("change", ({ guards, score }: Yard) => {
  const brains = [...guards.values()];
  const states = brains.map((brain) => brain.state).join(", ");
  status.textContent = `Health: ${score.health} · Beaten: ${score.down} · Guards: ${states}`;

  const [brain] = brains;
  if (brain === watched?.brain) return;
  watched?.close();
  watched = brain && { brain, close: inspect(brain, document.querySelector("#inspector"), { theme: "dark" }) };
});
