// This file also runs alone, in browsers that cannot read the rest of the page's script. It must import only words.
import en from "../text/support/en.ts";
import ko from "../text/support/ko.ts";
import vi from "../text/support/vi.ts";
import zh from "../text/support/zh.ts";

const WORDS = new Map(Object.entries({ en, ko, vi, zh }));

/** A module with one function that returns a v128: `(func (result v128) (i8x16.splat (i32.const 0)))`. */
const SIMD_MODULE = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11,
];

/** Each test is of something that came with the oldest supported version of one browser. */
function isSupported(): boolean {
  const hasSimd = typeof WebAssembly === "object" && WebAssembly.validate(new Uint8Array(SIMD_MODULE));
  // Safari 16.4
  if (!hasSimd) return false;
  // Chrome 100
  if (!("throwIfAborted" in AbortSignal.prototype)) return false;
  // Firefox 115
  return !CSS.supports("-moz-appearance", "none") || CSS.supports("animation-composition", "add");
}

/** If this browser cannot run Stateyard, says so in the element and returns true. */
export function explainIfUnsupported(element: Element): boolean {
  if (isSupported()) return false;
  const tag = new URLSearchParams(location.search).get("lang") ?? navigator.language;
  const words = WORDS.get(tag.slice(0, 2).toLowerCase()) ?? en;
  const message = Object.assign(document.createElement("p"), { className: "empty", textContent: words.unsupported });
  message.setAttribute("role", "alert");
  element.textContent = "";
  element.append(message);
  return true;
}
