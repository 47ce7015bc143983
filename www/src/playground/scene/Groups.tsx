import type { JSX } from "preact";
import type { Group, Point, Scene } from "stateyard/world/slim";
import { getIn, setIn, type Path } from "../../editor/model/path.ts";
import { useSession } from "../../player/model/session.ts";
import { t } from "../../text/scene/index.ts";
import { AddByName } from "../../editor/fields/AddByName.tsx";
import { Button } from "../../ui/Button.tsx";
import { freeName } from "../../editor/model/values.ts";
import { audiencesOf, groupsOf, itemsOf, keysOf, setTidily, settingAt } from "./editing.ts";
import { asOptions, Check, Choice, Color, Field, Labelled } from "./fields.tsx";
import type { Thing } from "./names.ts";
import { Note } from "./Note.tsx";
import { show } from "../../editor/model/numbers.ts";
import { OwnValues } from "./OwnValues.tsx";
import { snapped } from "./pieces.ts";
import { isPoint, sizeOf } from "./places.ts";
import { Start } from "./Start.tsx";
import { Card, DeleteButton, NameField, useOpenCard } from "./things.tsx";

const SHAPES = ["circle", "arrow", "square", "diamond", "slab"] as const;

export function withGroup(scene: Scene, group: Partial<Group> & { name: string }): Scene {
  const name = freeName(group.name, audiencesOf(scene));
  return setIn(scene, ["groups", itemsOf(scene.groups).length], { ...group, name });
}

export function Groups(): JSX.Element {
  const session = useSession();
  const groups = groupsOf(session.document.value.value);
  const cards = useOpenCard();
  function add(group: Partial<Group> & { name: string }): void {
    session.document.edit((scene) => withGroup(scene, group));
    cards.open(groups.length);
  }
  return (
    <section>
      <h2>{t.sections.groups}</h2>
      <p class="scene-hint">{t.groupsHint}</p>
      {groups.map((group, index) => {
        const thing: Thing = { kind: "group", name: show(group.name), path: ["groups", index] };
        const summary = [
          `${show(group.count ?? 1)} × ${show(group.machine)}`,
          show(group.team),
          group.player && t.player,
        ];
        return (
          <Card
            key={index}
            {...cards.at(index)}
            path={thing.path}
            title={thing.name}
            summary={summary.filter(Boolean).join(" · ")}
            actions={
              <>
                <Button
                  kind="quiet"
                  icon="copy"
                  label={t.duplicate(thing.name)}
                  onClick={() =>
                    add({ ...group, name: thing.name, ...startBeside(session.document.value.peek(), group) })
                  }
                />
                <DeleteButton thing={thing} />
              </>
            }
          >
            {() => <GroupFields group={group} thing={thing} />}
          </Card>
        );
      })}
      <AddByName
        action={t.addGroup}
        label={t.newGroup}
        placeholder="group"
        onAdd={(name) => add({ name, machine: session.machineName.value, count: 1 })}
      />
    </section>
  );
}

/** A copy's start, a little way from the original's, so that each can be seen and dragged. */
function startBeside(scene: Scene, { start }: Partial<Group>): Partial<Group> {
  const [width, height] = sizeOf(scene);
  const beside = ([x, y]: Point): Point => snapped(scene, [(x + width / 12) % width, (y + height / 12) % height]);
  if (isPoint(start)) return { start: beside(start) };
  return Array.isArray(start) && start.every(isPoint) ? { start: start.map(beside) } : {};
}

function GroupFields({ group, thing }: { group: Partial<Group>; thing: Thing }): JSX.Element {
  const session = useSession();
  const { path } = thing;
  const scene = session.document.value.value;
  const body = [...path, "body"];
  const shape = settingAt(session, [...body, "shape"]);
  return (
    <>
      <div class="scene-fields">
        <Labelled text={t.name}>
          <NameField thing={thing} label={t.name} />
        </Labelled>
        <Choice
          label={t.machine}
          value={group.machine}
          options={asOptions(session.machineNames.value)}
          onChange={(machine) => session.document.edit((scene) => withMachine(scene, path, machine ?? ""))}
        />
        <Field kind="number" path={[...path, "count"]} label={t.count} placeholder="1" />
        <Field
          kind="text"
          path={[...path, "team"]}
          label={t.team}
          hint={t.teamHint}
          placeholder={thing.name}
          suggestions={audiencesOf(scene)}
        />
        <Field kind="number" path={[...path, "limit"]} label={t.limit} hint={t.limitHint} placeholder={t.none} />
      </div>
      <Check
        checked={group.player === true}
        onChange={(on) => settingAt(session, [...path, "player"]).set(on || undefined)}
      >
        {t.isPlayer}
      </Check>
      <Start path={path} />
      <h3>{t.body}</h3>
      <div class="scene-fields">
        <Choice
          label={t.shape}
          value={shape.value ?? "circle"}
          options={SHAPES.map((id) => [id, t.shapes[id]])}
          onChange={(id) => shape.set(id)}
        />
        <Field kind="number" path={[...body, "radius"]} label={t.radius} placeholder="2" />
        <Field kind="number" path={[...body, "turn_rate"]} label={t.turnRate} placeholder={t.atOnce} />
        <Field kind="number" path={[...body, "field_of_view"]} label={t.fieldOfView} placeholder="360" />
        <Field
          kind="number"
          path={[...body, "separation"]}
          label={t.separation}
          hint={t.separationHint}
          placeholder="0"
        />
        <Labelled text={t.rim}>
          <Color path={[...body, "color"]} label={t.rim} automatic="#d4d4d4" />
        </Labelled>
      </div>
      <Note path={body} subject={t.body} />
      <OwnValues path={path} machine={show(group.machine)} />
      <Field kind="text" path={[...path, "note"]} label={t.note} wide />
    </>
  );
}

/** The group on another machine, without what it said of names that only the old one has. */
function withMachine(scene: Scene, path: Path, machine: string): Scene {
  const has = (kind: string, name: string): boolean => getIn(scene, ["machines", machine, kind, name]) !== undefined;
  let changed = setIn(scene, [...path, "machine"], machine);
  for (const [key, kind] of [
    ["vars", "vars"],
    ["params", "params"],
    ["bars", "vars"],
  ] as const) {
    for (const name of keysOf(getIn(scene, [...path, key]))) {
      if (!has(kind, name)) changed = setTidily(changed, [...path, key, name], undefined);
    }
  }
  const rings = itemsOf(getIn(scene, [...path, "rings"])).filter(
    (ring) => typeof ring !== "string" || has("vars", ring) || has("params", ring),
  );
  return setIn(changed, [...path, "rings"], rings.length > 0 ? rings : undefined);
}
