import type { JSX } from "preact";
import { getIn, isRecord, type Path } from "../../editor/model/path.ts";
import { useSession } from "../../player/model/session.ts";
import { t } from "../../text/scene/index.ts";
import { Button } from "../../ui/Button.tsx";
import { settingAt } from "./editing.ts";
import { Choice, Field, Numbers } from "./fields.tsx";
import { Note } from "./Note.tsx";
import { onRing, pointAt } from "./places.ts";
import { Points } from "./Points.tsx";

const MOST_NEW_POINTS = 24;

/** Where the agents of the group at `path` start, and which way they face. */
export function Start({ path }: { path: Path }): JSX.Element {
  const session = useSession();
  const scene = session.document.value.value;
  const at = [...path, "start"];
  const { value, set } = settingAt(session, at);
  const kind = isRecord(value)
    ? "area"
    : !Array.isArray(value)
      ? ""
      : typeof value[0] === "object"
        ? "points"
        : "point";
  const count = Math.min(MOST_NEW_POINTS, Math.max(1, Number(getIn(scene, [...path, "count"])) || 1));
  const fresh: Record<string, unknown> = {
    point: pointAt(scene, 0.5, 0.5),
    points: Array.from({ length: count }, (_, index) => onRing(scene, index, count)),
    area: { area: [...pointAt(scene, 0.05, 0.2), ...pointAt(scene, 0.2, 0.6)] },
  };
  return (
    <>
      <h3>{t.start}</h3>
      <div class="scene-fields">
        <Choice
          label={t.startsAt}
          value={kind}
          options={[
            ["", t.starts.anywhere],
            ["point", t.starts.point],
            ["points", t.starts.points],
            ["area", t.starts.area],
          ]}
          onChange={(next) => set(next && fresh[next])}
        />
        <Field
          kind="number"
          path={[...path, "heading"]}
          label={t.heading}
          hint={t.headingHint}
          placeholder={t.random}
        />
      </div>
      {kind === "point" && <Numbers path={at} label={t.start} names={["x", "y"]} />}
      {kind === "area" && <Numbers path={[...at, "area"]} label={t.start} names={["x", "y", t.width, t.height]} />}
      {kind === "area" && <Note path={at} subject={t.start} />}
      {kind === "points" && <Points path={at} />}
      <p class="scene-hint with-button">
        {t.startHint}
        <Button icon="reset" onClick={() => session.simulation.reset()}>
          {t.restart}
        </Button>
      </p>
    </>
  );
}
