import { writeOptions, type EmbedOptions } from "./options.ts";
import type { Parcel } from "./parcel.ts";

export interface Embedding {
  parcel: Parcel;
  /** The example's id, if the scene is that example, unedited. */
  example?: string;
  options: EmbedOptions;
}

/** JSON that can stand inside a script element. In JSON a "<" is always within a string, where it may be escaped. */
export function scriptSafe(json: string): string {
  return json.replace(/<(?=[/!a-z])/gi, "\\u003c");
}

export function titleOf(text: string): string {
  const { title } = JSON.parse(text) as { title?: unknown };
  return typeof title === "string" && title ? title : "Stateyard";
}

function settings({ example, options }: Embedding): [string, string][] {
  return example ? [["example", example], ...writeOptions(options)] : writeOptions(options);
}

function attributes(pairs: [string, string][]): string {
  const escaped = (value: string): string =>
    value.replaceAll("&", "&amp;").replaceAll('"', "&quot;").replaceAll("<", "&lt;");
  return pairs.map(([name, value]) => ` ${name}="${escaped(value)}"`).join("");
}

/** `hash` holds the scene. An example needs none. */
export function embedAddress(embedding: Embedding, hash: string): string {
  const url = new URL("embed.html", location.href);
  url.search = new URLSearchParams(settings(embedding)).toString().replaceAll("%2C", ",");
  url.hash = embedding.example ? "" : hash;
  return url.href;
}

/** How tall a frame must be to show everything, in CSS pixels. */
export interface Heights {
  phone: number;
  desktop: number;
}

/** A narrower screen gets the phone's height. */
const DESKTOP_WIDTH = 740;

/** A `style` attribute has no media queries, so a steep slope between the two heights stands in for one. */
function heightByScreen({ phone, desktop }: Heights): string {
  return phone > desktop
    ? `clamp(${desktop}px, (${DESKTOP_WIDTH}px - 100vw) * 9999, ${phone}px)`
    : `clamp(${phone}px, (100vw - ${DESKTOP_WIDTH}px) * 9999, ${desktop}px)`;
}

export function iframeSnippet({ parcel }: Embedding, address: string, heights: Heights): string {
  const pairs = {
    title: titleOf(parcel.text),
    width: "100%",
    height: String(heights.desktop),
    loading: "lazy",
    style: `height: ${heightByScreen(heights)}; border: 0; outline: 1px solid #8884; border-radius: 10px`,
    src: address,
  };
  return `<iframe${attributes(Object.entries(pairs))}></iframe>`;
}

export function elementSnippet(embedding: Embedding): string {
  const { text, good } = embedding.parcel;
  const script = (json: string, mark = ""): string =>
    `  <script type="application/json"${mark}>${scriptSafe(json)}</script>\n`;
  const scene = embedding.example ? "" : `\n${script(text)}${good ? script(good, " data-last-good") : ""}`;
  return [
    `<script defer${attributes([["src", new URL("embed.js", location.href).href]])}></script>`,
    `<stateyard-embed${attributes([["title", titleOf(text)], ...settings(embedding)])}>${scene}</stateyard-embed>`,
  ].join("\n");
}
