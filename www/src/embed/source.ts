import { create_world, type Scene } from "stateyard/world/slim";
import { EXAMPLES, loadExample } from "../player/model/examples.ts";
import type { Opening } from "../player/model/session.ts";
import { readLink } from "../player/handover/link.ts";
import type { Packed } from "../player/handover/offline.ts";
import { openingOfParcel, type Parcel } from "../player/handover/parcel.ts";
import { fetchScene } from "./fetch-scene.ts";

const packedText = document.getElementById("packed")?.textContent;

/** In an offline file: what it carries, and its page from before anything was drawn, to save a new file from. */
export const offline = packedText
  ? { packed: JSON.parse(packedText) as Packed, page: document.cloneNode(true) as Document }
  : undefined;

export const query = new URLSearchParams(offline?.packed.query ?? location.search);
export const playground = offline?.packed.playground ?? new URL("index.html", location.href).href;

/** The scene that the address asks for. It is fetched while `wasm` loads, and checked once that has. */
export async function requestedOpening(wasm: Promise<void>): Promise<Opening> {
  const [source] = await Promise.all([requestedSource(), wasm]);
  return "parcel" in source ? sharedOpening(source.parcel) : checkedOpening(source.scene);
}

async function requestedSource(): Promise<{ parcel: Parcel } | { scene: Scene | string }> {
  const parcel = offline?.packed ?? (await readLink(location.hash));
  if (parcel) return { parcel };
  const src = query.get("src");
  return { scene: await (src ? fetchScene(src) : loadExample(query.get("example") ?? EXAMPLES[0])) };
}

/** A shared scene opens as it does in the playground, mistakes and all. */
function sharedOpening(parcel: Parcel): Opening {
  try {
    return openingOfParcel(parcel);
  } catch {
    // The engine says better than `JSON.parse` what is wrong with the text, and where.
    return checkedOpening(parcel.text);
  }
}

/** From a scene, a bare machine or the text of either. Throws with diagnostics unless it runs. */
export function checkedOpening(source: Parameters<typeof create_world>[0]): Opening {
  const world = create_world(source);
  const { scene } = world;
  world.dispose();
  return { scene, origin: { kind: "link" } };
}
