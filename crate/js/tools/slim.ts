import type { WasmSource } from "../boundary/runtime.ts";
import { runtime } from "./runtime.ts";

export { read_cell, write_cell, type CellColumn } from "../boundary/cell-text.ts";
export { StateyardError, type Diagnostic } from "../errors/error.ts";
export type { WasmSource };
export * from "./analysis.ts";
export * from "./formats.ts";
export type * from "./types.ts";

/** Loads this entry's wasm from a URL or bytes. It is safe to call twice, or twice at once. */
export function init(source: WasmSource): Promise<void> {
  return runtime.init(() => source);
}
