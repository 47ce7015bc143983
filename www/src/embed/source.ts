import { create_world, type Scene } from "stateyard/world/slim";
import { EXAMPLES, loadExample } from "../model/examples.ts";
import { readLimited, TEXT_LIMIT_MB, TooBigError } from "../share/codec.ts";
import { readLink } from "../share/link.ts";
import { t } from "../text/embed/index.ts";
import { t as linkText } from "../text/link/index.ts";

/** What a downloaded HTML file carries in place of an address. */
export interface Packed {
  format: 1;
  text: string;
  query: string;
  playground: string;
}

const packedText = document.getElementById("packed")?.textContent;
const packed = packedText ? (JSON.parse(packedText) as Packed) : undefined;

export const query = new URLSearchParams(packed?.query ?? location.search);
export const playground = packed?.playground ?? new URL("index.html", location.href).href;

/** The scene that the address asks for, unchecked. */
export async function requestedScene(): Promise<Scene | string> {
  const src = query.get("src");
  return (
    packed?.text ??
    (await readLink(location.hash)) ??
    (src ? fetchScene(src) : loadExample(query.get("example") ?? EXAMPLES[0]))
  );
}

async function fetchScene(address: string): Promise<string> {
  try {
    // Without cookies, so that a page can't use an embed to read what only the visitor may.
    const response = await fetch(address, { credentials: "omit" });
    if (!response.ok || !response.body) throw new Error(`HTTP ${response.status}`);
    return await readLimited(response.body);
  } catch (cause) {
    const isTooBig = cause instanceof TooBigError;
    const message = isTooBig ? linkText.tooBig(TEXT_LIMIT_MB) : t.fetchFailed(address, (cause as Error).message);
    throw new Error(message, { cause });
  }
}

/** A scene from a scene, a bare machine or the text of either. Throws with diagnostics unless it runs. */
export function checkedScene(source: Parameters<typeof create_world>[0]): Scene {
  const world = create_world(source);
  const { scene } = world;
  world.dispose();
  return scene;
}
