import type { Scene } from "stateyard/world/slim";
import { formatJson } from "../../editor/model/format-json.ts";
import type { Session } from "../../player/model/session.ts";
import { t } from "../../text/drafts/index.ts";
import { t as json } from "../../text/json/index.ts";
import { toast } from "../../ui/toast.ts";
import { download, fileName } from "../../ui/download.ts";

/** Downloads the open scene. Text that waits in the JSON tab has no place in it, so that is offered as a second file. */
export function saveAsFile({ document }: Session): void {
  const [scene, waiting] = [document.withTyping(), document.waiting.peek()];
  downloadScene(scene);
  if (!waiting) return;
  const run = (): void => download(fileName(scene.title, "txt"), new Blob([waiting.text], { type: "text/plain" }));
  toast({ kind: "warning", text: json.leftOut, action: { label: t.saveWaiting, run } });
}

export function downloadScene(scene: Scene): void {
  downloadJson(scene.title, formatJson(scene));
}

export function downloadJson(title: unknown, text: string): void {
  download(fileName(title, "json"), new Blob([text], { type: "application/json" }));
}
