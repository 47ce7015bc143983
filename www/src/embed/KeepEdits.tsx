import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { formatJson } from "../editor/model/format-json.ts";
import { lastGood } from "../player/model/last-good.ts";
import { useSession } from "../player/model/session.ts";
import { downloadPacked, type Packed } from "../player/handover/offline.ts";
import { parcelOf } from "../player/handover/parcel.ts";
import { t as copyText } from "../text/copy/index.ts";
import { t } from "../text/embed/index.ts";
import { Button } from "../ui/Button.tsx";
import { CopyButton } from "../ui/CopyButton.tsx";

/** For an offline file that has been edited. A page can't write its own file, so it saves a new one. */
export function KeepEdits({ packed, page }: { packed: Packed; page: Document }): JSX.Element {
  const { document } = useSession();
  const scene = document.value.value;
  const [saved, setSaved] = useState<unknown>();

  useEffect(() => {
    const askFirst = (event: Event): void => event.preventDefault();
    if (scene !== saved) addEventListener("beforeunload", askFirst);
    return () => removeEventListener("beforeunload", askFirst);
  }, [scene, saved]);

  function save(): void {
    downloadPacked(page, { ...packed, ...parcelOf(scene, lastGood(document)) });
    setSaved(scene);
  }

  return (
    <div class="callout">
      <span class="callout-text">{t.notInFile}</span>
      <div class="toolbar">
        <Button icon="download" onClick={save}>
          {t.saveCopy}
        </Button>
        <CopyButton text={() => formatJson(scene)}>{copyText.copyJson}</CopyButton>
      </div>
    </div>
  );
}
