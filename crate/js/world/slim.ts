import * as glue from "#wasm/world";
import { lend_grammar } from "../boundary/cell-text.ts";
import { Runtime, type WasmSource } from "../boundary/runtime.ts";
import { machine_api } from "../machines/api.ts";
import type { Definition } from "../types/definition.ts";
import type { Scene, World, WorldOptions } from "./types.ts";
import { start_world } from "./world.ts";

export * from "../machines/common.ts";
export { is_scene, to_scene } from "./bare.ts";
export { state_color, state_colors } from "./colors.ts";
export { read_cell, write_cell, type CellColumn } from "../boundary/cell-text.ts";
export type * from "./types.ts";

const runtime = new Runtime(glue, lend_grammar);

/** Loads `stateyard/world.wasm` from a URL or its bytes. It is safe to call twice, or twice at once. */
export function init(source: WasmSource): Promise<void> {
  return runtime.init(() => source);
}

const machines = /* @__PURE__ */ machine_api(runtime);
export const create_machine: typeof machines.create_machine = (...given) => machines.create_machine(...given);
export const create_crowd: typeof machines.create_crowd = (...given) => machines.create_crowd(...given);

/** Starts a scene, or a bare machine as a scene with one agent. Either may be an object or its JSON text. */
export function create_world(scene: Scene | Definition | string, options: WorldOptions = {}): World {
  return start_world(runtime.wasm.RawWorld, scene, options);
}
