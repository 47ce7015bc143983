// A session with its debugger and no page. The worker's part is played by a spare world, a little later.
import { readFileSync } from "node:fs";
import { create_world, init } from "stateyard/world/slim";
import { beforeAll, expect, vi } from "vitest";
import { debuggerOf } from "../../../www/src/player/debugger/model/debugger.ts";
import { replay } from "../../../www/src/player/debugger/model/replay.ts";
import { blankScene } from "../../../www/src/player/model/blank.ts";
import { setIn } from "../../../www/src/editor/model/path.ts";
import { Session } from "../../../www/src/player/model/session.ts";

let spare;

async function replayLater(passage, agent) {
  const sent = structuredClone(passage);
  await Promise.resolve();
  return structuredClone(replay(spare, sent, agent));
}

beforeAll(async () => {
  await init(readFileSync("pkg/wasm/world.wasm"));
  spare = create_world(blankScene());
});

/** `prepare` gets the world before the debugger does. */
export function debugging(scene, prepare = () => {}) {
  const frames = [];
  vi.stubGlobal("requestAnimationFrame", (callback) => frames.push(callback));
  const session = new Session({ scene, origin: { kind: "new" } });
  const { simulation, document } = session;
  const world = simulation.world.value;
  expect(document.errors.value).toEqual([]);
  simulation.pause();
  prepare(world);
  const debug = debuggerOf(session, replayLater);
  return {
    session,
    simulation,
    document,
    world,
    debug,
    set: (path, value, renames) => document.edit((scene) => setIn(scene, path, value), { renames }),
    seek(step) {
      debug.seek(step);
      while (frames.length > 0) frames.shift()(0);
    },
    /** Log's page, once every replay that it asks for has ended. */
    async read(past = 1000, ahead = 1000) {
      for (let replays = 0; replays < 1000; replays++) {
        const page = debug.journal.read(past, ahead);
        if (page.gap !== "working") return page;
        await new Promise(setImmediate);
      }
      throw new Error("Log never stops replaying");
    },
  };
}
