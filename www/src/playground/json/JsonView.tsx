import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { describePlace } from "../../editor/model/place.ts";
import { useSession } from "../../player/model/session.ts";
import { t } from "../../text/json/index.ts";
import { Button } from "../../ui/Button.tsx";
import { JsonEditor } from "./editor.ts";
import "./json.css";

const CONFLICTS_NAMED = 3;

/** The whole scene as text, in step with the rest of the page. */
export function JsonView(): JSX.Element {
  const session = useSession();
  const host = useRef<HTMLDivElement>(null);
  const editor = useSignal<JsonEditor | null>(null);
  useLayoutEffect(() => {
    const created = new JsonEditor(host.current!, session);
    editor.value = created;
    return () => created.dispose();
  }, [session]);
  return (
    <div class="json-view">
      <div ref={host} class="json-editor" />
      <div role="status">{editor.value && <WhyNotApplied editor={editor.value} />}</div>
    </div>
  );
}

function WhyNotApplied({ editor }: { editor: JsonEditor }): JSX.Element | null {
  const base = useSession().document.waiting.value?.base;
  const obstacle = editor.obstacle.value;
  if (editor.discarded.value) {
    return (
      <div class="callout">
        <span class="callout-text">{t.discarded}</span>
        <Button onClick={() => editor.bringBack()}>{t.bringBack}</Button>
      </div>
    );
  }
  if (!obstacle) return null;
  if ("problem" in obstacle) {
    const { message, help, span } = obstacle.problem;
    return (
      <div class="callout error">
        <span class="callout-text">
          {message}. {help} {t.notApplied}
        </span>
        <Button onClick={() => editor.goTo(span?.[0] ?? 0)}>{t.show}</Button>
        <Button onClick={() => editor.discard()}>{t.discard}</Button>
      </div>
    );
  }
  const places = [...new Set(obstacle.conflicts.map((path) => describePlace(base, path)))];
  const named = [...places.slice(0, CONFLICTS_NAMED), ...(places.length > CONFLICTS_NAMED ? ["…"] : [])];
  return (
    <div class="callout warning">
      <span class="callout-text">{t.conflict(named.join("; "))}</span>
      <Button onClick={() => editor.apply("text")}>{t.textWins}</Button>
      <Button onClick={() => editor.apply("document")}>{t.sceneWins}</Button>
    </div>
  );
}
