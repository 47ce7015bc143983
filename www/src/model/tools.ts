import { signal } from "@preact/signals";

export type Tools = typeof import("stateyard/tools/slim");

/** Null until someone has asked for them and they have arrived. */
export const tools = signal<Tools | null>(null);

export async function loadTools(): Promise<Tools> {
  const [loaded, wasm] = await Promise.all([import("stateyard/tools/slim"), import("stateyard/tools.wasm?url")]);
  await loaded.init(wasm.default);
  tools.value = loaded;
  return loaded;
}
