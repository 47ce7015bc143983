// A link's hash is `#scene=<version>.<data, deflated, in base64url>`.
// In version 1 the data is the scene's text. In version 2 it is a whole parcel, as JSON.
import type { Parcel } from "./parcel.ts";

const NEWEST_VERSION = 2;
const PREFIX = "#scene=";

export const TEXT_LIMIT_MB = 16;

/** Deflate expands at most about a thousand times, so a slice this big overshoots the limit by little. */
const SLICE_BYTES = 1024;

export class TooBigError extends Error {}

export class NewerLinkError extends Error {
  readonly version: number;

  constructor(version: number) {
    super(`Link version ${version}`);
    this.version = version;
  }
}

/** Uses the lowest version that holds the parcel, so that older copies of the site can open most links. */
export async function encodeHash({ text, good }: Parcel): Promise<string> {
  const [version, data] = good === undefined ? [1, text] : [2, JSON.stringify({ text, good })];
  const deflated = new Blob([data]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(deflated).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `${PREFIX}${version}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** Undefined if the hash is not a scene's. Deflate's checksum makes this throw for one that is cut off or altered. */
export async function decodeHash(hash: string): Promise<Parcel | undefined> {
  if (!hash.startsWith(PREFIX)) return undefined;
  // Punctuation that a chat program took for part of the link is left off.
  const [, version, data = ""] = /^(\d+)\.([\w-]*)/.exec(hash.slice(PREFIX.length)) ?? [];
  if (Number(version) > NEWEST_VERSION) throw new NewerLinkError(Number(version));

  const binary = atob(data.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = Uint8Array.from(binary, (character) => character.charCodeAt(0));
  const text = await readLimited(inSlices(bytes).pipeThrough(new DecompressionStream("deflate")));
  return Number(version) === 2 ? parseParcel(text) : { text };
}

function parseParcel(json: string): Parcel {
  const { text, good } = JSON.parse(json) as Record<string, unknown>;
  if (typeof text !== "string" || typeof good !== "string") throw new TypeError("Not a scene and its good version");
  return { text, good };
}

/** A browser inflates all that it is handed before it lets a reader count any of it. */
function inSlices(bytes: Uint8Array<ArrayBuffer>): ReadableStream<BufferSource> {
  let at = 0;
  return new ReadableStream({
    pull(controller) {
      if (at < bytes.length) controller.enqueue(bytes.subarray(at, (at += SLICE_BYTES)));
      else controller.close();
    },
  });
}

/** The stream as text. It stops reading as soon as it is past the limit. */
export async function readLimited(
  stream: ReadableStream<Uint8Array<ArrayBuffer>>,
  onProgress?: () => void,
): Promise<string> {
  const reader = stream.getReader();
  const parts: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    onProgress?.();
    size += part.value.length;
    if (size > TEXT_LIMIT_MB * 2 ** 20) {
      await reader.cancel();
      throw new TooBigError();
    }
    parts.push(part.value);
  }
  return new Blob(parts).text();
}
