import * as glue from "#wasm/tools";
import { lend_grammar } from "../boundary/cell-text.ts";
import { Runtime } from "../boundary/runtime.ts";

export const runtime = new Runtime(glue, lend_grammar);
