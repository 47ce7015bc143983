import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { useSession } from "../../player/model/session.ts";
import { loadTools } from "../../editor/model/tools.ts";
import { t } from "../../text/scene/index.ts";
import { Button } from "../../ui/Button.tsx";
import { Icon } from "../../ui/Icon.tsx";
import { toastFailure } from "../../ui/toast.ts";
import { About } from "./About.tsx";
import { Arena } from "./Arena.tsx";
import { Controls } from "./Controls.tsx";
import { Groups } from "./Groups.tsx";
import { Machines } from "./Machines.tsx";
import "./scene.css";
import { sectionOf, shownSection, type SectionName } from "./sections.ts";
import { Variables } from "./Variables.tsx";

const SECTIONS = {
  variables: Variables,
  groups: Groups,
  machines: Machines,
  arena: Arena,
  controls: Controls,
  about: About,
};

/** Everything in a scene but its machines' states and rows. */
export function ScenePanel(): JSX.Element {
  const { document } = useSession();
  // Ready before the first rename, so that it is made in the order that it was typed.
  useEffect(() => void loadTools().catch(toastFailure), []);
  const current = shownSection.value;
  const Section = SECTIONS[current];
  const panel = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => void panel.current!.parentElement!.scrollTo(0, 0), [current]);
  const wrong = new Set(document.errors.value.map(({ path }) => sectionOf(path)));
  return (
    <div ref={panel} class="scene-panel">
      <div class="toolbar scene-sections" role="group" aria-label={t.parts}>
        {(Object.keys(SECTIONS) as SectionName[]).map((name) => (
          <Button key={name} kind="quiet" aria-pressed={name === current} onClick={() => (shownSection.value = name)}>
            {t.sections[name]}
            {wrong.has(name) && <Icon name="warning" />}
          </Button>
        ))}
      </div>
      <div key={current} class="scene-section" tabIndex={-1}>
        <Section />
      </div>
    </div>
  );
}
