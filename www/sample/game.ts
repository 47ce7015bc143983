// The game owns every position. The crowd is told how far each dog is from the thief, and decides what the dog does.
import { create_crowd, init } from "stateyard";
import dog from "./dog.json";

const [WIDTH, HEIGHT, DOGS, THIEF_SPEED] = [720, 480, 12, 220];
const COLORS: Record<string, string> = { Sleep: "#64808f", Prowl: "#f59e0b", Chase: "#ef4444", Pant: "#3b82f6" };

interface Point {
  x: number;
  y: number;
}

const anywhere = (): Point => ({ x: 20 + Math.random() * (WIDTH - 40), y: 20 + Math.random() * (HEIGHT - 40) });
const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);

function walk(body: Point, goal: Point, stride: number): void {
  const share = Math.min(1, stride / (distance(body, goal) || 1));
  body.x += (goal.x - body.x) * share;
  body.y += (goal.y - body.y) * share;
}

const canvas = document.querySelector("canvas")!;
const context = canvas.getContext("2d")!;
const status = document.querySelector("[role=status]")!;

const thief = { x: WIDTH / 2, y: HEIGHT - 30 };
const dogs = Array.from({ length: DOGS }, (_, id) => ({ x: 30 + id * 60, y: 40 + (id % 3) * 70, goal: anywhere() }));
const score = { gems: 0, best: 0, bites: 0 };
let pointer = { ...thief };
let gem = { x: WIDTH / 2, y: HEIGHT / 2 };

await init();
const brains = create_crowd(dog, DOGS);
const gaps = new Float64Array(DOGS);
const speeds = new Float64Array(DOGS);

brains.bind({ Prowl: { enter: (id) => (dogs[id]!.goal = anywhere()) } });
brains.subscribe((notice) => {
  if (notice.type === "emit" && notice.name === "bite") Object.assign(score, { gems: 0, bites: score.bites + 1 });
});

function update(dt: number): void {
  walk(thief, pointer, THIEF_SPEED * dt);
  dogs.forEach((body, id) => (gaps[id] = distance(body, thief)));
  brains.write("gap", gaps);
  if (distance(thief, gem) < 18) {
    score.best = Math.max(score.best, ++score.gems);
    gem = anywhere();
    brains.broadcast("clink");
  }
  brains.tick(dt);
  brains.read("speed", speeds);
  dogs.forEach((body, id) => walk(body, brains.is(id, "Chase") ? thief : body.goal, speeds[id]! * dt));
}

function disc({ x, y }: Point, radius: number, color: string, label: string): void {
  context.fillStyle = color;
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.fill();
  context.fillText(label, x, y - radius - 5);
}

function draw(): void {
  context.setTransform(canvas.width / WIDTH, 0, 0, canvas.height / HEIGHT, 0, 0);
  context.clearRect(0, 0, WIDTH, HEIGHT);
  Object.assign(context, { font: "13px system-ui", textAlign: "center" });
  disc(gem, 6, "#10b981", "gem");
  dogs.forEach((body, id) => disc(body, 10, COLORS[brains.state(id)]!, brains.state(id)));
  disc(thief, 8, "#ffffff", "you");
  const text = `Gems: ${score.gems} · Best: ${score.best} · Bites: ${score.bites} · Chasing: ${brains.counts().Chase}`;
  if (status.textContent !== text) status.textContent = text;
}

canvas.onpointerdown = canvas.onpointermove = ({ offsetX, offsetY }) => {
  pointer = { x: (offsetX / canvas.clientWidth) * WIDTH, y: (offsetY / canvas.clientHeight) * HEIGHT };
};

let last = 0;
requestAnimationFrame(function frame(now) {
  update(Math.min(0.1, (now - last) / 1000));
  last = now;
  draw();
  requestAnimationFrame(frame);
});
