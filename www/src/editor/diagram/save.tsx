import { render } from "preact";
import { download, fileName } from "../../ui/download.ts";
import type { Board } from "./board.ts";
import { inflate, type Rect } from "./layout/geometry.ts";
import type { Layout } from "./layout/layout.ts";
import { Picture } from "./Picture.tsx";

const MARGIN = 16;
const PNG_SCALE = 2;
/** The largest canvas that phones will draw. */
const MOST_PIXELS = 16_000_000;
const LONGEST_SIDE = 16_000;
const PAINT = ["fill", "fill-opacity", "stroke", "stroke-width", "stroke-dasharray", "stroke-linejoin"];
const TYPE = ["fill", "font-size", "font-weight", "text-anchor"];

export type Destination = "svg" | "png" | "clipboard";

/** Saves the whole diagram, in the colours that it has inside `host`. The clipboard gets the SVG's text. */
export async function savePicture(board: Board, host: Element, format: Destination): Promise<void> {
  const layout = board.layout.value;
  if (!layout) return;
  const area = inflate(layout.bounds, MARGIN);
  const svg = svgText(board, layout, area, host);
  if (format === "clipboard") return navigator.clipboard.writeText(svg);
  const { machine } = board.machine.source.value;
  const name = fileName(machine ?? board.machine.definition.value.name ?? "machine", format);
  download(name, format === "svg" ? new Blob([svg], { type: "image/svg+xml" }) : await pngOf(svg, area));
}

/** Styles become plain attributes, which drawing programs and READMEs understand. */
function svgText(board: Board, { states, arrows, shapes }: Layout, area: Rect, host: Element): string {
  const holder = host.appendChild(document.createElement("div"));
  holder.hidden = true;
  const { x, y, width, height } = area;
  render(
    <svg
      class="diagram-canvas"
      viewBox={`${x} ${y} ${width} ${height}`}
      width={Math.ceil(width)}
      height={Math.ceil(height)}
    >
      <rect class="diagram-plate" {...area} />
      <Picture board={board} states={states} arrows={arrows} rows={shapes.graph.rows} live={false} />
    </svg>,
    holder,
  );
  const drawn = holder.firstElementChild!;
  const copy = drawn.cloneNode(true) as Element;
  const twins = [copy, ...copy.querySelectorAll("*")];
  for (const [index, element] of [drawn, ...drawn.querySelectorAll("*")].entries()) {
    const [twin, style] = [twins[index]!, getComputedStyle(element)];
    for (const name of twin.getAttributeNames()) if (/^(class|style|data-)/.test(name)) twin.removeAttribute(name);
    const kept = { svg: ["font-family", "text-rendering"], text: TYPE, g: [], title: [] }[element.localName] ?? PAINT;
    for (const name of kept) twin.setAttribute(name, style.getPropertyValue(name));
  }
  render(null, holder);
  holder.remove();
  // XML has no way to write control characters or half of a surrogate pair.
  return new XMLSerializer().serializeToString(copy).replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, " ");
}

async function pngOf(svg: string, { width, height }: Rect): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const scale = Math.min(PNG_SCALE, Math.sqrt(MOST_PIXELS / (width * height)), LONGEST_SIDE / Math.max(width, height));
  const canvas = new OffscreenCanvas(Math.ceil(width * scale), Math.ceil(height * scale));
  canvas.getContext("2d")!.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
