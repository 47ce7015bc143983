import wasm from "stateyard/tools.wasm?url";
import { init as initFrom } from "../tools/slim.ts";
import { withInlineWasm } from "./inline.ts";

export * from "../tools/slim.ts";

/** Loads this entry's wasm. Await it before anything else. It is safe to call twice, or twice at once. */
export const init = withInlineWasm(initFrom, wasm);
