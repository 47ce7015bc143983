import wasm from "stateyard/world.wasm?url";
import { init as initFrom } from "../world/slim.ts";
import { withInlineWasm } from "./inline.ts";

export * from "../world/slim.ts";

/** Loads this entry's wasm. Await it before anything else. It is safe to call twice, or twice at once. */
export const init = withInlineWasm(initFrom, wasm);
