import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { t } from "../text/copy/index.ts";
import { Button, type ButtonProps } from "./Button.tsx";
import { Dialog } from "./Dialog.tsx";
import "./copy-button.css";

/** How long the button says "Copied". */
const CONFIRMATION_MS = 3000;

interface CopyButtonProps extends Omit<ButtonProps, "icon" | "onClick" | "children"> {
  /** Makes the text, when the button is pressed. */
  text: () => string;
  /** Default: "Copy". With `label` in its place, the button shows only its icon. */
  children?: string;
}

/** Puts text on the clipboard. Where the browser refuses, it shows the text selected, to be copied by hand. */
export function CopyButton({ text, children = t.copy, ...button }: CopyButtonProps): JSX.Element {
  const [isCopied, setCopied] = useState(false);
  const [refused, setRefused] = useState<string>();
  useEffect(() => {
    const timer = isCopied ? setTimeout(() => setCopied(false), CONFIRMATION_MS) : undefined;
    return () => clearTimeout(timer);
  }, [isCopied]);

  async function copy(): Promise<void> {
    const value = text();
    try {
      // There is no `clipboard` at all over plain HTTP, and a frame may be denied it.
      await navigator.clipboard.writeText(value);
      setCopied(true);
    } catch {
      setRefused(value);
    }
  }

  return (
    <>
      <Button {...button} icon={isCopied ? "check" : "copy"} onClick={copy}>
        {button.label ? undefined : <span aria-live="polite">{isCopied ? t.copied : children}</span>}
      </Button>
      {refused !== undefined && (
        <CopyByHand title={button.label ?? children} text={refused} onClose={() => setRefused(undefined)} />
      )}
    </>
  );
}

function CopyByHand({ title, text, onClose }: { title: string; text: string; onClose: () => void }): JSX.Element {
  const field = useRef<HTMLTextAreaElement>(null);
  useEffect(() => field.current!.focus(), []);
  return (
    <Dialog title={title} onClose={onClose}>
      <label class="copy-by-hand">
        {t.byHand}
        <textarea
          ref={field}
          class="input"
          readOnly
          value={text}
          onFocus={({ currentTarget }) => currentTarget.setSelectionRange(0, text.length)}
        />
      </label>
    </Dialog>
  );
}
