import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { t } from "../text/share/index.ts";
import { Button } from "../ui/Button.tsx";
import { encodeHash } from "./codec.ts";
import { downloadAsHtml } from "./offline.ts";
import "./share.css";

/** Chrome's limit on an address. */
export const LONGEST_LINK = 2 * 2 ** 20;

export interface SharingProps {
  /** The scene's JSON text. */
  text: string;
  /** The example's id, if the scene is that example, unedited. */
  example?: string;
  onClose: () => void;
}

/** Undefined until it is made. */
export function useHash(text: string): string | undefined {
  const [made, setMade] = useState<{ text: string; hash: string }>();
  useEffect(() => void encodeHash(text).then((hash) => setMade({ text, hash })), [text]);
  return made?.text === text ? made.hash : undefined;
}

interface HandoutProps {
  label: string;
  copyLabel: string;
  /** What there is to copy. Empty when there is nothing. */
  value: string;
  warning?: string;
  /** The scene and options for the HTML file. */
  text: string;
  query: string;
}

/** Something to copy, and the offline file as the other way to hand a scene on. */
export function Handout({ label, copyLabel, value, warning, text, query }: HandoutProps): JSX.Element {
  const field = useRef<HTMLTextAreaElement>(null);
  const [copied, setCopied] = useState<string>();
  const [failure, setFailure] = useState("");
  const [downloading, setDownloading] = useState(false);

  async function copy(): Promise<void> {
    try {
      // There is no `clipboard` at all on a page served over plain HTTP.
      await navigator.clipboard.writeText(value);
      setCopied(value);
    } catch {
      field.current!.focus();
      setFailure(t.copyByHand);
    }
  }

  async function save(): Promise<void> {
    setDownloading(true);
    await downloadAsHtml(text, query).catch((error: unknown) => setFailure(t.downloadFailed(String(error))));
    setDownloading(false);
  }

  const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  return (
    <div class="handout">
      <label>
        {label}
        <textarea
          ref={field}
          class="input"
          rows={3}
          readOnly
          spellcheck={false}
          value={value}
          onFocus={({ currentTarget }) => currentTarget.select()}
        />
      </label>
      {warning && <p class="callout warning">{warning}</p>}
      {isLocal && <p class="callout">{t.localLink}</p>}
      {failure && (
        <p class="callout error" role="alert">
          {failure}
        </p>
      )}
      <div class="dialog-actions">
        <Button icon="download" aria-busy={downloading} onClick={() => downloading || save()}>
          {t.download}
        </Button>
        <Button kind="primary" icon={copied === value ? "check" : "copy"} disabled={!value} onClick={copy}>
          <span aria-live="polite">{copied === value ? t.copied : copyLabel}</span>
        </Button>
      </div>
    </div>
  );
}
