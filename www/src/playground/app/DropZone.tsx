import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { t } from "../../text/drafts/index.ts";
import { toast } from "../../ui/toast.ts";
import "./drop-zone.css";

/** Takes a file that is dropped anywhere on the page. */
export function DropZone({ onDrop }: { onDrop: (file: File) => void }): JSX.Element | null {
  // Entering a child comes before leaving its parent, so only a count tells when the page is left.
  const [depth, setDepth] = useState(0);
  useEffect(() => {
    const listening = new AbortController();
    function on(type: "dragenter" | "dragleave" | "dragover" | "drop", act: (files: FileList) => void): void {
      function listener(event: DragEvent): void {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        event.stopPropagation();
        act(event.dataTransfer.files);
      }
      addEventListener(type, listener, { signal: listening.signal, capture: true });
    }
    on("dragenter", () => setDepth((count) => count + 1));
    on("dragleave", () => setDepth((count) => Math.max(0, count - 1)));
    on("dragover", () => {});
    on("drop", ([file, ...others]) => {
      setDepth(0);
      if (file) onDrop(file);
      if (file && others.length > 0) toast({ text: t.onlyOne(file.name) });
    });
    return () => listening.abort();
  }, []);
  return depth > 0 ? <div class="drop-zone">{t.drop}</div> : null;
}
