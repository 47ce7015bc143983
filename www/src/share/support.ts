import { t } from "../text/link/index.ts";

/** A module with one function that returns a v128: `(func (result v128) (i8x16.splat (i32.const 0)))`. */
const SIMD_MODULE = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11,
];

/** If this browser cannot run Stateyard, says so in the element and returns true. */
export function explainIfUnsupported(element: Element): boolean {
  if (typeof WebAssembly === "object" && WebAssembly.validate(new Uint8Array(SIMD_MODULE))) return false;
  const message = Object.assign(document.createElement("p"), { className: "empty", textContent: t.noSimd });
  message.setAttribute("role", "alert");
  element.replaceChildren(message);
  return true;
}
