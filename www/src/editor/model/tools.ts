import { signal } from "@preact/signals";

export type Tools = typeof import("stateyard/tools/slim");

/** Null until someone has asked for them and they have arrived. */
export const tools = signal<Tools | null>(null);

let load = async (): Promise<Tools> => {
  const [loaded, wasm] = await Promise.all([import("stateyard/tools/slim"), import("stateyard/tools.wasm?url")]);
  await loaded.init(wasm.default);
  return loaded;
};

/** For the inspector, which runs in a game's page and so has no file of the site's to fetch. */
export function loadToolsWith(loader: () => Promise<Tools>): void {
  load = loader;
}

export async function loadTools(): Promise<Tools> {
  return (tools.value = await load());
}
