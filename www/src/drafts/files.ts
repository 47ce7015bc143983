import type { Scene } from "stateyard/world/slim";
import { formatJson } from "../json/format.ts";
import type { Session } from "../model/session.ts";
import { toastFailure } from "../ui/toast.ts";
import { download, fileName } from "./download.ts";

/** Saves a scene as a file, or `typed` in its place: the JSON view's text, however broken. */
export function downloadScene(scene: Partial<Scene>, typed?: string | null): void {
  download(fileName(scene.title, "json"), new Blob([typed ?? formatJson(scene)], { type: "application/json" }));
}

export function openFile(session: Session, file: File): void {
  import("../exchange/open.ts").then((exchange) => exchange.openFile(session, file)).catch(toastFailure);
}
