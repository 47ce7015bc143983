// The other end of background-replay.ts.
import "../../../ui/array-methods.ts";
import wasm from "stateyard/world.wasm?url";
import { create_world, init } from "stateyard/world/slim";
import { blankScene } from "../../model/blank.ts";
import { replay, type Passage } from "./replay.ts";

const spare = init(wasm).then(() => create_world(blankScene()));

addEventListener("message", ({ data: { passage, agent } }: MessageEvent<{ passage: Passage; agent: number }>) => {
  // Only a reported error reaches the page: a rejected promise does not.
  spare.then((world) => postMessage(replay(world, passage, agent))).catch(reportError);
});
