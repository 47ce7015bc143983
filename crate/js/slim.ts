import * as glue from "#wasm/core";
import { machine_api } from "./api.ts";
import { Runtime, type WasmSource } from "./runtime.ts";

export * from "./common.ts";

const runtime = new Runtime(glue);

/** Loads `stateyard/core.wasm` from a URL or its bytes. It is safe to call twice, or twice at once. */
export function init(source: WasmSource): Promise<void> {
  return runtime.init(() => source);
}

export const { create_machine, create_crowd } = machine_api(runtime);
