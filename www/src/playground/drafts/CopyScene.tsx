import type { JSX } from "preact";
import { formatJson } from "../../editor/model/format-json.ts";
import { WaitingNotice } from "../json/WaitingNotice.tsx";
import { useSession } from "../../player/model/session.ts";
import { t } from "../../text/drafts/index.ts";
import { CopyButton } from "../../ui/CopyButton.tsx";
import { Dialog } from "../../ui/Dialog.tsx";

/** The way to keep a scene where files can't be downloaded, as in a chat app's own browser. */
export function CopyScene({ onClose }: { onClose: () => void }): JSX.Element {
  const { document } = useSession();
  return (
    <Dialog title={t.copyTitle} onClose={onClose}>
      <p class="muted">{t.aboutCopy}</p>
      <WaitingNotice />
      <div class="dialog-actions">
        <CopyButton kind="primary" autofocus text={() => formatJson(document.withTyping())} />
      </div>
    </Dialog>
  );
}
