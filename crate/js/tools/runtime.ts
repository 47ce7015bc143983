import * as glue from "#wasm/tools";
import { Runtime } from "../boundary/runtime.ts";

export const runtime = new Runtime(glue);
