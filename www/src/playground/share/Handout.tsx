import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { formatJson } from "../../editor/model/format-json.ts";
import { WaitingNotice } from "../json/WaitingNotice.tsx";
import { t as copyText } from "../../text/copy/index.ts";
import { t } from "../../text/share/index.ts";
import { Button } from "../../ui/Button.tsx";
import { CopyButton } from "../../ui/CopyButton.tsx";
import { MistakeNotice } from "../../player/handover/MistakeNotice.tsx";
import { downloadAsHtml } from "../../player/handover/offline.ts";
import type { Outgoing } from "../../player/handover/outgoing.ts";
import "./share.css";

/** Chrome's limit on an address. */
export const LONGEST_LINK = 2 * 2 ** 20;

interface HandoutProps {
  outgoing: Outgoing;
  label: string;
  copyLabel: string;
  /** What there is to copy. Empty until it is made. */
  value: string;
  /** Whether the scene fits in a link. If not, its JSON is offered in place of `value`. */
  fits: boolean;
  remark?: JSX.Element | false;
  /** The embed's options, for the HTML file. */
  query: string;
}

/** Something to copy, and the offline file as the other way to hand a scene on. */
export function Handout({ outgoing, label, copyLabel, value, fits, remark, query }: HandoutProps): JSX.Element {
  const { scene, errors, good, parcel } = outgoing;
  const [failure, setFailure] = useState("");
  const [downloading, setDownloading] = useState(false);

  async function save(): Promise<void> {
    setDownloading(true);
    setFailure("");
    await downloadAsHtml(parcel, query).catch((error: unknown) => setFailure(t.downloadFailed(String(error))));
    setDownloading(false);
  }

  const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  return (
    <div class="handout">
      <WaitingNotice />
      {errors[0] && (
        <MistakeNotice summary={(good ? t.sentWithGood : t.sentAlone)(errors.length)} scene={scene} first={errors[0]} />
      )}
      {fits ? (
        <>
          <label>
            {label}
            <textarea
              class="input"
              rows={3}
              readOnly
              spellcheck={false}
              value={value}
              onFocus={({ currentTarget }) => currentTarget.select()}
            />
          </label>
          {remark}
          {isLocal && <p class="callout">{t.localLink}</p>}
        </>
      ) : (
        <p class="callout warning">{t.hugeLink}</p>
      )}
      {failure && (
        <p class="callout error" role="alert">
          {failure}
        </p>
      )}
      <div class="dialog-actions">
        <Button icon="download" aria-busy={downloading} onClick={() => downloading || save()}>
          {t.download}
        </Button>
        {/* Keyed, so that it stops saying "Copied" when there is something else to copy. */}
        <CopyButton
          key={value}
          kind="primary"
          disabled={fits && !value}
          text={() => (fits ? value : formatJson(scene))}
        >
          {fits ? copyLabel : copyText.copyJson}
        </CopyButton>
      </div>
    </div>
  );
}
