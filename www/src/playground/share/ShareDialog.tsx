import type { JSX } from "preact";
import { t } from "../../text/share/index.ts";
import { Dialog } from "../../ui/Dialog.tsx";
import { Handout, LONGEST_LINK } from "./Handout.tsx";
import { PANELS } from "../../player/handover/options.ts";
import { useHash, useOutgoing } from "../../player/handover/outgoing.ts";

/** About where chat programs begin to split a message. */
const LONG_LINK = 4000;

export function ShareDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const outgoing = useOutgoing();
  // An example is spelt out too, so that the link opens this scene and never the reader's own draft of it.
  const hash = useHash(outgoing.parcel);
  const link = hash ? location.origin + location.pathname + hash : "";
  return (
    <Dialog title={t.share} onClose={onClose}>
      <p class="muted">{t.aboutLink}</p>
      <Handout
        outgoing={outgoing}
        label={t.link}
        copyLabel={t.copyLink}
        value={link}
        fits={link.length <= LONGEST_LINK}
        remark={link.length > LONG_LINK && <p class="callout warning">{t.longLink(link.length)}</p>}
        query={`panels=${PANELS.join()}`}
      />
    </Dialog>
  );
}
