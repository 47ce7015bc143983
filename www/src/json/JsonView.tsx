import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useSession } from "../model/session.ts";
import { t } from "../text/json/index.ts";
import { Button } from "../ui/Button.tsx";
import { JsonEditor } from "./editor.ts";
import "./json.css";
import { useSignal } from "@preact/signals";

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
  const broken = editor.value?.broken.value;
  return (
    <div class="json-view">
      <div ref={host} class="json-editor" />
      <div role="status">
        {broken && (
          <div class="callout error">
            <span class="callout-text">
              {broken.message}. {broken.help} {t.notApplied}
            </span>
            <Button onClick={() => editor.value!.goTo(broken)}>{t.show}</Button>
            <Button onClick={() => editor.value!.discard()}>{t.discard}</Button>
          </div>
        )}
      </div>
    </div>
  );
}
