import type { JSX } from "preact";
import type { Path } from "../../editor/model/path.ts";
import { useSession } from "../../player/model/session.ts";
import { t } from "../../text/scene/index.ts";
import { Button } from "../../ui/Button.tsx";
import { itemsOf, settingAt } from "./editing.ts";
import { Numbers } from "./fields.tsx";
import { onRing } from "./places.ts";

const MOST_SHOWN = 200;

/** A list of points: the keyboard's way to what is dragged on the canvas. */
export function Points({ path }: { path: Path }): JSX.Element {
  const session = useSession();
  const { value, set } = settingAt(session, path);
  const points = itemsOf(value);
  return (
    <div class="scene-points">
      {points.slice(0, MOST_SHOWN).map((_, index) => (
        <div key={index} class="scene-line">
          <span class="scene-index">{index + 1}</span>
          <Numbers path={[...path, index]} label={t.point(index + 1)} names={["x", "y"]} />
          <Button
            kind="quiet"
            icon="close"
            label={t.deleteNamed(t.point(index + 1))}
            disabled={points.length === 1}
            onClick={() => set(points.toSpliced(index, 1))}
          />
        </div>
      ))}
      {points.length > MOST_SHOWN && <p class="scene-hint">{t.andMore(points.length - MOST_SHOWN)}</p>}
      <Button icon="plus" onClick={() => set([...points, onRing(session.document.value.value, points.length, 7)])}>
        {t.addPoint}
      </Button>
    </div>
  );
}
