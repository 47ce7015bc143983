import * as glue from "#wasm/tools";
import { Runtime } from "../runtime.ts";

export const runtime = new Runtime(glue);
