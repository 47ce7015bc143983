// A link's hash is `#scene=<version>.<the scene's text, deflated, in base64url>`.

const VERSION = 1;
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

export async function encodeHash(text: string): Promise<string> {
  const deflated = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(deflated).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `${PREFIX}${VERSION}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** Undefined if the hash is not a scene's. Deflate's checksum makes this throw for one that is cut off or altered. */
export async function decodeHash(hash: string): Promise<string | undefined> {
  if (!hash.startsWith(PREFIX)) return undefined;
  // Punctuation that a chat program took for part of the link is left off.
  const [, version, data = ""] = /^(\d+)\.([\w-]*)/.exec(hash.slice(PREFIX.length)) ?? [];
  if (Number(version) > VERSION) throw new NewerLinkError(Number(version));

  const binary = atob(data.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = Uint8Array.from(binary, (character) => character.charCodeAt(0));
  return readLimited(inSlices(bytes).pipeThrough(new DecompressionStream("deflate")));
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
export async function readLimited(stream: ReadableStream<Uint8Array<ArrayBuffer>>): Promise<string> {
  const reader = stream.getReader();
  const parts: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    size += part.value.length;
    if (size > TEXT_LIMIT_MB * 2 ** 20) {
      await reader.cancel();
      throw new TooBigError();
    }
    parts.push(part.value);
  }
  return new Blob(parts).text();
}
