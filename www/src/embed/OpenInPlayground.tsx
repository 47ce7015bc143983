import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { lastGood } from "../player/model/last-good.ts";
import { useSession } from "../player/model/session.ts";
import { encodeHash } from "../player/handover/codec.ts";
import { parcelOf } from "../player/handover/parcel.ts";
import { t } from "../text/embed/index.ts";
import { Icon } from "../ui/Icon.tsx";
import type { EmbedOptions } from "../player/handover/options.ts";
import { playground } from "./source.ts";

/** A link that carries the scene as the reader has it. */
export function OpenInPlayground({ options }: { options: EmbedOptions }): JSX.Element {
  const { document } = useSession();
  const [scene, good] = [document.value.value, lastGood(document)];
  const [href, setHref] = useState<string>();
  const [blocked, setBlocked] = useState(false);

  async function address(): Promise<string> {
    const query = options.lang && `?${new URLSearchParams({ lang: options.lang })}`;
    return playground + query + (await encodeHash(parcelOf(scene, good)));
  }

  useEffect(() => {
    let isCurrent = true;
    void address().then((href) => isCurrent && setHref(href));
    return () => void (isCurrent = false);
  }, [scene, good]);

  // A sandbox without `allow-popups` swallows a plain link's click with no sign. `open` at least says so.
  async function onClick(event: MouseEvent): Promise<void> {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const tab = open(await address());
    setBlocked(!tab);
  }

  return (
    <>
      <a
        class="button quiet embed-open"
        href={href}
        target="_blank"
        aria-label={t.open}
        title={t.open}
        onClick={onClick}
      >
        <Icon name="external" />
        <span>{t.open}</span>
      </a>
      {blocked && (
        <label class="callout embed-link">
          {t.openByHand}
          <input class="input" readOnly value={href} onFocus={({ currentTarget }) => currentTarget.select()} />
        </label>
      )}
    </>
  );
}
