import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { t } from "../../text/scene/index.ts";
import { useTyped } from "../../ui/typed.ts";
import { useSetting } from "./editing.ts";
import { Field, Labelled, Problems } from "./fields.tsx";
import { show } from "../../editor/model/numbers.ts";

const PAUSE_MS = 300;

/** The scene's title and its lesson. */
export function About(): JSX.Element {
  return (
    <section>
      <Field kind="text" path={["title"]} label={t.title} wide />
      <Field kind="text" path={["note"]} label={t.summary} wide />
      <LessonField />
      <p class="scene-hint">{t.lessonHint}</p>
      {["title", "note", "lesson"].map((key) => (
        <Problems key={key} path={[key]} />
      ))}
    </section>
  );
}

/** The lesson beside the canvas follows each pause in the typing, and so is its preview. */
function LessonField(): JSX.Element {
  const { value, set, writing } = useSetting(["lesson"]);
  const [typed, setTyped] = useTyped(writing((text) => text || undefined).onType);
  const composing = useRef(false);
  function commit(text: string): void {
    set(text || undefined, "lesson");
    setTyped(null);
  }
  useEffect(() => {
    if (typed === null) return;
    const timer = setTimeout(() => composing.current || commit(typed), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  return (
    <Labelled text={t.lesson} wide>
      <textarea
        class="input"
        rows={7}
        value={typed ?? show(value)}
        onInput={(event) => {
          composing.current = event.isComposing;
          setTyped(event.currentTarget.value);
        }}
        onCompositionEnd={({ currentTarget }) => commit(currentTarget.value)}
        onBlur={({ currentTarget }) => typed !== null && commit(currentTarget.value)}
      />
    </Labelled>
  );
}
