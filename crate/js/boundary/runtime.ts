import { to_json } from "./json.ts";

/** Where the wasm comes from: a URL, a response, its bytes or a compiled module. */
export type WasmSource = string | URL | Response | Promise<Response> | BufferSource | WebAssembly.Module;

interface Glue {
  set_serializer(serializer: typeof to_json): void;
  default(options: { module_or_path: WasmSource }): Promise<{ memory: WebAssembly.Memory }>;
}

/** One entry's wasm instance. */
export class Runtime<G> {
  #glue: G & Glue;
  #on_load: () => void;
  #loading: Promise<void> | undefined;
  #memory: WebAssembly.Memory | undefined;

  constructor(glue: G & Glue, on_load?: (glue: NoInfer<G>) => void) {
    this.#glue = glue;
    this.#on_load = () => on_load?.(glue);
  }

  /** The promise is shared, because wasm-bindgen makes two instances if it is started twice at once. */
  init(source: () => WasmSource | Promise<WasmSource>): Promise<void> {
    this.#loading ??= this.#load(source).catch((error: unknown) => {
      this.#loading = undefined;
      throw error;
    });
    return this.#loading;
  }

  async #load(source: () => WasmSource | Promise<WasmSource>): Promise<void> {
    this.#memory = (await this.#glue.default({ module_or_path: await source() })).memory;
    this.#glue.set_serializer(to_json);
    this.#on_load();
  }

  get memory(): WebAssembly.Memory {
    if (!this.#memory) throw new Error("Stateyard is not loaded yet. Call `await init()` from the same entry first.");
    return this.#memory;
  }

  /** The wasm-bindgen exports. Throws until `init` has finished. */
  get wasm(): G {
    void this.memory;
    return this.#glue;
  }
}
