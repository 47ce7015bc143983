import type { JSX } from "preact";
import { useSession } from "../../player/model/session.ts";
import { Census } from "../../player/stage/Census.tsx";
import { Controls } from "../../player/stage/Controls.tsx";
import { shapeOf, Stage } from "../../player/stage/Stage.tsx";
import { Transport } from "../../player/stage/Transport.tsx";
import { ZoomButtons } from "../../player/stage/ZoomButtons.tsx";
import { t } from "../../text/app/index.ts";
import { UndoButtons } from "../../ui/UndoButtons.tsx";
import { RewindBar, SceneToolbar, SceneTools, Whereabouts } from "./panels.ts";
import { editorTab } from "./Workbench.tsx";

/** The canvas, and under it everything that acts on it. */
export function Theatre(): JSX.Element {
  const { document } = useSession();
  const editing = editorTab.value === "scene";
  return (
    <section class="card theatre" aria-label={t.simulation} style={{ "--shape": shapeOf(document.good.value) }}>
      <Stage editing={editing}>{editing && <SceneTools />}</Stage>
      <div class="under-stage">
        <div class="stage-bar">
          <div class="toolbar stage-buttons">
            {editing && <SceneToolbar />}
            <Controls />
          </div>
          <div class="toolbar history">
            <UndoButtons history={document} />
          </div>
        </div>
        <Census />
      </div>
      <Transport>
        <RewindBar />
        <div class="transport-zoom">
          <ZoomButtons />
        </div>
      </Transport>
      <Whereabouts />
    </section>
  );
}
