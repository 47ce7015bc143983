import type { JSX } from "preact";
import { t } from "../../text/ui/index.ts";
import { Button } from "../../ui/Button.tsx";
import { withCode } from "../../ui/Problem.tsx";

/** Why something that was pasted or typed did not go in. It stays until it is closed. */
export function Remark({ text, onClose }: { text: string; onClose: () => void }): JSX.Element | null {
  if (!text) return null;
  return (
    <div class="callout warning" role="alert">
      <span class="callout-text">{withCode(text)}</span>
      <Button kind="quiet" icon="close" label={t.close} onClick={onClose} />
    </div>
  );
}
