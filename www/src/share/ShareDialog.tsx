import type { JSX } from "preact";
import { PANELS } from "../embed/options.ts";
import { t } from "../text/share/index.ts";
import { Dialog } from "../ui/Dialog.tsx";
import { Handout, LONGEST_LINK, useHash, type SharingProps } from "./Handout.tsx";

/** About where chat programs begin to split a message. */
const LONG_LINK = 4000;

export function ShareDialog({ text, onClose }: SharingProps): JSX.Element {
  // An example is spelt out too, so that the link opens this scene and never the reader's own draft of it.
  const hash = useHash(text);
  const link = hash ? location.origin + location.pathname + hash : "";
  const fits = link.length <= LONGEST_LINK;
  return (
    <Dialog title={t.share} onClose={onClose}>
      <p class="muted">{t.aboutLink}</p>
      <Handout
        label={t.link}
        copyLabel={t.copyLink}
        value={fits ? link : ""}
        warning={!fits ? t.hugeLink : link.length > LONG_LINK ? t.longLink(link.length) : undefined}
        text={text}
        query={`panels=${PANELS.join()}`}
      />
    </Dialog>
  );
}
