// The renderer through the package alone, read back from the canvas.
import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";

const root = new URL("../../../", import.meta.url);

test.use({ deviceScaleFactor: 2 });

test.beforeEach(async ({ page }) => {
  await page.route("**/drawing/**", (route) => {
    const file = route.request().url().split("/drawing/")[1];
    const body = file ? readFileSync(new URL(file, root)) : "<canvas></canvas>";
    return route.fulfill({ body, contentType: file ? "text/javascript" : "text/html" });
  });
  await page.goto("./drawing/");
  await page.evaluate(async () => {
    const { create_world, init } = await import("./pkg/world.js");
    await init();
    const canvas = document.querySelector("canvas");
    const read = (...box) => canvas.getContext("2d").getImageData(...box).data;
    globalThis.rig = {
      canvas,
      create_world,
      start: async (id) => create_world(await (await fetch(`www/examples/${id}.json`)).text()),
      colorAt(world, point) {
        const [x, y] = world.to_screen(point);
        return `#${Array.from(read(2 * x, 2 * y, 1, 1).slice(0, 3), (it) => it.toString(16).padStart(2, "0")).join("")}`;
      },
      picture: (world, options) => (world.draw(canvas, options), canvas.toDataURL()),
    };
  });
});

test("a canvas with no size in CSS is sharp, and does not grow from frame to frame", async ({ page }) => {
  const sizes = await page.evaluate(async () => {
    const { canvas, start } = globalThis.rig;
    const world = await start("guard");
    for (let frame = 0; frame < 3; frame++) world.draw(canvas);
    return [canvas.clientWidth, canvas.clientHeight, canvas.width, canvas.height];
  });
  expect(sizes).toEqual([300, 150, 600, 300]);
});

for (const [id, zoom, kind, hidden] of [
  ["guard", 3, "shapes", 0],
  // In a crowd, some stand under others.
  ["swarm", 1, "dots", 20],
]) {
  test(`as ${kind}, agents have their states' colours, where to_screen says they are`, async ({ page }) => {
    const wrong = await page.evaluate(
      async ([id, zoom]) => {
        const { canvas, start, colorAt } = globalThis.rig;
        canvas.style = "width: 1200px; height: 750px";
        const world = await start(id);
        // Before any bullet is there to cover a body.
        world.step(90);
        world.follow(null);
        world.point([0, 0]);
        const agents = world
          .agents()
          .slice(0, 100)
          .map((agent) => world.agent(agent));
        return agents.filter(({ position, machine, state }) => {
          world.camera = { center: position, zoom };
          world.draw(canvas);
          return colorAt(world, position) !== world.colors(machine)[state];
        });
      },
      [id, zoom],
    );
    expect(wrong.slice(hidden)).toEqual([]);
  });
}

test("at 144 Hz every frame differs, and reduced motion leaves out the pulse", async ({ page }) => {
  const found = await page.evaluate(async () => {
    const { start, picture } = globalThis.rig;
    const world = await start("guard");
    world.step(30);
    const frames = Array.from({ length: 12 }, () => (world.tick(1 / 144), picture(world)));
    const beacon = await start("beacon");
    const pulses = () => picture(beacon, { reduced_motion: false }) !== picture(beacon, { reduced_motion: true });
    beacon.step(60);
    const before = pulses();
    beacon.press(0);
    return [new Set(frames).size, before, pulses()];
  });
  expect(found).toEqual([12, false, true]);
});

test("at 144 Hz every frame differs for a body that only turns", async ({ page }) => {
  const pictures = await page.evaluate(async () => {
    const { create_world } = await import("./pkg/world.js");
    const world = create_world({
      format: 1,
      machines: { vane: { states: [{ name: "Turn", tick: "face(point(0, 49))" }] } },
      groups: [{ name: "vanes", machine: "vane", start: [80, 50], heading: 0, body: { radius: 20, turn_rate: 120 } }],
    });
    world.step(5);
    return new Set(Array.from({ length: 12 }, () => (world.tick(1 / 144), globalThis.rig.picture(world)))).size;
  });
  expect(pictures).toBe(12);
});

test("in a melee on a phone the followed soldier has a label, and no other label hides a body", async ({ page }) => {
  const frames = await page.evaluate(async () => {
    const { canvas, start } = globalThis.rig;
    canvas.style = "width: 360px; height: 225px";
    const [world, context] = [await start("soldiers"), canvas.getContext("2d")];
    const states = world.state_names("soldier");
    return Array.from({ length: 40 }, () => {
      const labels = [];
      context.fillText = (text, x, y) => states.includes(text) && labels.push({ text, x, y });
      world.step(30);
      world.follow(world.agents("red")[0] ?? world.agents("blue")[0]);
      world.draw(canvas);
      const centres = world.agents().map((id) => world.to_screen(world.agent(id).position));
      const hides = ({ text, x, y }) =>
        centres.some((at) => Math.abs(at[0] - x) < context.measureText(text).width / 2 && Math.abs(at[1] - y) < 6);
      const [first, ...others] = labels;
      return {
        isNamed: first.text === world.state(world.followed),
        others: others.length,
        hiding: others.filter(hides),
      };
    });
  });
  expect(frames.filter(({ isNamed, hiding }) => !isNamed || hiding.length > 0)).toEqual([]);
  expect(frames.some(({ others }) => others > 3)).toBe(true);
});

test("speech steps aside from a body that is just above the speaker", async ({ page }) => {
  const seen = await page.evaluate(() => {
    const { canvas, create_world, colorAt } = globalThis.rig;
    canvas.style = "width: 480px; height: 300px";
    const body = { radius: 2, shape: "square" };
    const world = create_world({
      format: 1,
      arena: { size: [160, 100] },
      machines: { loud: { states: [{ name: "Shout", tick: "say('Ow!')" }] }, calm: { states: ["Listen"] } },
      groups: [
        { name: "loud", machine: "loud", start: [80, 50], body },
        { name: "calm", machine: "calm", start: [80, 43], heading: 0, body },
      ],
      colors: { calm: { Listen: "#123456" } },
    });
    const texts = [];
    canvas.getContext("2d").fillText = (text) => texts.push(text);
    world.step(60);
    world.draw(canvas);
    return { isHeard: texts.includes("Ow!"), listener: colorAt(world, [79.5, 43]) };
  });
  expect(seen).toEqual({ isHeard: true, listener: "#123456" });
});
