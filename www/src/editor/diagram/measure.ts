import type { Font, Measure } from "./layout/labels.ts";

/** As diagram.css sets them. */
const FONTS: Record<Font, string> = { name: "600 13px", label: "400 11.5px", number: "600 9px" };

/** Measures in the element's font. Each character is measured once, so the drawing must have kerning off. */
export function measurerFor(element: Element): Measure {
  const family = getComputedStyle(element).fontFamily;
  const context = document.createElement("canvas").getContext("2d")!;
  context.textRendering = "geometricPrecision";
  const widths: Record<Font, Map<string, number>> = { name: new Map(), label: new Map(), number: new Map() };
  return (character, font) => {
    let width = widths[font].get(character);
    if (width === undefined) {
      context.font = `${FONTS[font]} ${family}`;
      width = context.measureText(character).width;
      widths[font].set(character, width);
    }
    return width;
  };
}
