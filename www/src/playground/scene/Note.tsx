import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Path } from "../../editor/model/path.ts";
import { t } from "../../text/scene/index.ts";
import { Button } from "../../ui/Button.tsx";
import { useSetting } from "./editing.ts";
import { Field } from "./fields.tsx";

/** The note of the object at `path`, which is called `subject`. Until it has one, only a small button. */
export function Note({ path, subject }: { path: Path; subject: string }): JSX.Element | null {
  const { value } = useSetting([...path, "note"]);
  const [asked, setAsked] = useState(false);
  const root = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => void (asked && root.current!.querySelector("input")!.focus()), [asked]);
  // Among variables, `note` may be one of them.
  if (value !== undefined && typeof value !== "string") return null;
  return (
    <div ref={root} class="scene-note">
      {asked || value !== undefined ? (
        <Field kind="text" path={[...path, "note"]} label={t.noteOn(subject)} wide />
      ) : (
        <Button kind="quiet" icon="edit" label={`${t.addNote}: ${subject}`} onClick={() => setAsked(true)}>
          {t.addNote}
        </Button>
      )}
    </div>
  );
}
