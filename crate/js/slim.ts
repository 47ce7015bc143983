import * as glue from "#wasm/core";
import { Runtime, type WasmSource } from "./boundary/runtime.ts";
import { machine_api } from "./machines/api.ts";

export * from "./machines/common.ts";

const runtime = new Runtime(glue);

/** Loads `stateyard/core.wasm` from a URL or its bytes. It is safe to call twice, or twice at once. */
export function init(source: WasmSource): Promise<void> {
  return runtime.init(() => source);
}

export const { create_machine, create_crowd } = machine_api(runtime);
