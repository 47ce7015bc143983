import type { JSX } from "preact";
import { useSession } from "../../player/model/session.ts";
import { t } from "../../text/drafts/index.ts";
import { t as ui } from "../../text/ui/index.ts";
import { Button } from "../../ui/Button.tsx";
import { Icon } from "../../ui/Icon.tsx";
import "./drafts.css";
import { saveAsFile } from "./files.ts";
import { myScenes } from "./MyScenes.tsx";
import { openDraft, useKeeper } from "./tab.ts";

/** Whether storage holds the scene that is on the page. */
export function SaveState(): JSX.Element {
  const state = useKeeper().state.value;
  if (state === "no draft") return <span class="save-state" role="status" />;
  const isSaved = state === "saved";
  return (
    <span class={isSaved ? "save-state" : "save-state failed"} role="status" title={isSaved ? t.where : undefined}>
      <Icon name={isSaved ? "check" : "warning"} />
      <span class="wide-only">{isSaved ? t.saved : t.notSaved}</span>
    </span>
  );
}

/** Why the scene is not saved and what to do about it, for as long as that is so. */
export function SaveNotice(): JSX.Element | null {
  const session = useSession();
  const keeper = useKeeper();
  const state = keeper.state.value;
  const isRefused = state === "full" || state === "blocked";
  const isLost = state === "changed" || state === "deleted";
  if (!isRefused && !isLost && !keeper.forked.value) return null;
  return (
    <div class="callout warning save-notice" role="alert">
      <span class="callout-text">{isRefused || isLost ? t.whyNotSaved[state] : t.forked}</span>
      {state === "changed" && <Button onClick={() => openDraft(session, keeper.id.peek()!)}>{t.openNewer}</Button>}
      {isLost && <Button onClick={() => keeper.save()}>{t.keepThis}</Button>}
      {isRefused && <Button onClick={() => saveAsFile(session)}>{t.download}</Button>}
      {!isLost && <Button onClick={() => (myScenes.value = {})}>{t.myScenes}</Button>}
      {!isLost && !isRefused && (
        <Button kind="quiet" icon="close" label={ui.close} onClick={() => (keeper.forked.value = false)} />
      )}
    </div>
  );
}
