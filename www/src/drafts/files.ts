import type { Scene } from "stateyard/world/slim";
import { formatJson } from "../json/format.ts";
import type { Session } from "../model/session.ts";
import { toastFailure } from "../ui/toast.ts";
import { download, fileName } from "./download.ts";

export function downloadScene(scene: Scene): void {
  downloadJson(scene.title, formatJson(scene));
}

export function downloadJson(title: unknown, text: string): void {
  download(fileName(title, "json"), new Blob([text], { type: "application/json" }));
}

export function openFile(session: Session, file: File): void {
  import("../exchange/open.ts").then((exchange) => exchange.openFile(session, file)).catch(toastFailure);
}
