import type { ComponentChildren, JSX } from "preact";
import { useSession } from "../../player/model/session.ts";
import { t } from "../../text/json/index.ts";
import "./waiting-notice.css";

/** Says that the JSON tab holds text which is not part of the scene, wherever that text is out of sight. */
export function WaitingNotice({ children }: { children?: ComponentChildren }): JSX.Element | null {
  if (!useSession().document.waiting.value) return null;
  return (
    <div class="callout warning waiting-notice" role="status">
      <span class="callout-text">{t.leftOut}</span>
      {children}
    </div>
  );
}
