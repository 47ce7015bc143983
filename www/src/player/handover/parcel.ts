import { to_scene, type Scene } from "stateyard/world/slim";
import { isRecord } from "../../editor/model/path.ts";
import type { Opening } from "../model/session.ts";
import { t } from "../../text/link/index.ts";

/** A scene as it travels in a link, a snippet or an offline file. */
export interface Parcel {
  /** The JSON text of a scene or a bare machine, mistakes and all. */
  text: string;
  /** If it has mistakes: the text of the last version that ran. */
  good?: string;
}

export function parcelOf(scene: Scene, good?: Scene): Parcel {
  return { text: JSON.stringify(scene), good: good && JSON.stringify(good) };
}

export function openingOfParcel({ text, good }: Parcel): Opening {
  return { scene: sceneFrom(text), good: good === undefined ? undefined : sceneFrom(good), origin: { kind: "link" } };
}

/** Throws unless the text is a JSON object. What is in it is checked when it is opened. */
export function sceneFrom(text: string): Scene {
  const document: unknown = JSON.parse(text);
  if (!isRecord(document)) throw new Error(t.notAScene);
  return to_scene(document);
}
