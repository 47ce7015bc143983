import type { WasmSource } from "../boundary/runtime.ts";

/**
 * An `init` that needs no argument, because the wasm travels inside the JavaScript. That is the one way of finding it
 * that works in Node and under every bundler with no configuration.
 */
export function withInlineWasm(
  init: (source: WasmSource) => Promise<void>,
  dataUrl: string,
): (source?: WasmSource) => Promise<void> {
  let bytes: Uint8Array<ArrayBuffer> | undefined;
  return (source) => init(source ?? (bytes ??= decode(dataUrl)));
}

/** Not `fetch`: a Content Security Policy of 'self' refuses data URLs. */
function decode(dataUrl: string): Uint8Array<ArrayBuffer> {
  const binary = atob(dataUrl.slice(dataUrl.indexOf(",") + 1));
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}
