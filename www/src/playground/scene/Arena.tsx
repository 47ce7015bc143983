import type { JSX } from "preact";
import { getIn, isRecord } from "../../editor/model/path.ts";
import { useSession } from "../../player/model/session.ts";
import { t } from "../../text/scene/index.ts";
import { AddByName } from "../../editor/fields/AddByName.tsx";
import { Button } from "../../ui/Button.tsx";
import { freeName } from "../../editor/model/values.ts";
import { itemsOf, keysOf, settingAt, useSetting } from "./editing.ts";
import { asOptions, Choice, Field, Labelled, Numbers, Problems } from "./fields.tsx";
import type { Thing } from "./names.ts";
import { Note } from "./Note.tsx";
import { onRing, pointAt, USUAL_SIZE } from "./places.ts";
import { Points } from "./Points.tsx";
import { Card, DeleteButton, NameField, useOpenCard } from "./things.tsx";

export function Arena(): JSX.Element {
  const population = useSetting(["population"]).value;
  return (
    <>
      <section>
        <h2>{t.size}</h2>
        <Numbers path={["arena", "size"]} label={t.size} names={[t.width, t.height]} whole={USUAL_SIZE} />
        <Problems path={["arena", "size"]} />
        <Note path={["arena"]} subject={t.sections.arena} />
      </section>
      <Walls />
      <Routes />
      <Pointer />
      <section>
        <h2>{t.chance}</h2>
        <p class="scene-hint">{t.chanceHint}</p>
        <div class="scene-fields">
          <Field kind="number" path={["seed"]} label={t.seed} placeholder="1" />
          <Field kind="number" path={["population", "min"]} label={t.fewest} placeholder={t.none} />
          <Field kind="number" path={["population", "max"]} label={t.most} placeholder={t.none} />
        </div>
        <Problems path={["seed"]} />
        <Problems path={["population"]} />
        {population !== undefined && <Note path={["population"]} subject={t.chance} />}
      </section>
    </>
  );
}

function Walls(): JSX.Element {
  const session = useSession();
  const scene = session.document.value.value;
  const walls = itemsOf(getIn(scene, ["arena", "walls"]));
  const wall = (index: number) => settingAt(session, ["arena", "walls", index]);
  const fresh = [...pointAt(scene, 0.3 + 0.1 * (walls.length % 5), 0.3), ...pointAt(scene, 0.025, 0.4)];
  return (
    <section>
      <h2>{t.walls}</h2>
      <p class="scene-hint">{t.wallsHint}</p>
      {walls.map((_, index) => (
        <div key={index} class="scene-line">
          <span class="scene-index">{index + 1}</span>
          <Numbers path={["arena", "walls", index]} label={t.wall(index + 1)} names={["x", "y", t.width, t.height]} />
          <Button
            kind="quiet"
            icon="trash"
            label={t.deleteNamed(t.wall(index + 1))}
            onClick={() => wall(index).set(undefined)}
          />
        </div>
      ))}
      <Problems path={["arena", "walls"]} />
      <Button icon="plus" onClick={() => wall(walls.length).set(fresh)}>
        {t.addWall}
      </Button>
    </section>
  );
}

function Routes(): JSX.Element {
  const session = useSession();
  const scene = session.document.value.value;
  const names = keysOf(getIn(scene, ["arena", "waypoints"]));
  const cards = useOpenCard();
  function add(name: string): void {
    settingAt(session, ["arena", "waypoints", freeName(name, names)]).set(
      [0, 1, 2, 3].map((at) => onRing(scene, at, 4)),
    );
    cards.open(names.length);
  }
  return (
    <section>
      <h2>{t.routes}</h2>
      <p class="scene-hint">
        {t.routesHint} <code>goal = next_waypoint('{names[0] ?? "route"}')</code>
      </p>
      {names.map((name, index) => {
        const thing: Thing = { kind: "route", name, path: ["arena", "waypoints", name] };
        const summary = t.pointCount(itemsOf(getIn(scene, thing.path)).length);
        return (
          <Card
            key={index}
            {...cards.at(index)}
            path={thing.path}
            title={name}
            summary={summary}
            actions={<DeleteButton thing={thing} />}
          >
            {() => (
              <>
                <div class="scene-fields">
                  <Labelled text={t.name}>
                    <NameField thing={thing} label={t.name} />
                  </Labelled>
                </div>
                <Points path={thing.path} />
              </>
            )}
          </Card>
        );
      })}
      <AddByName action={t.addRoute} label={t.newRoute} placeholder="route" onAdd={add} />
    </section>
  );
}

function Pointer(): JSX.Element {
  const { value, set } = useSetting(["pointer"]);
  const routes = keysOf(useSetting(["arena", "waypoints"]).value);
  return (
    <section>
      <h2>{t.pointer}</h2>
      <p class="scene-hint">{t.pointerHint}</p>
      <div class="scene-fields">
        <Choice
          label={t.pointerRoute}
          value={getIn(value, ["route"])}
          options={[["", t.none], ...asOptions(routes)]}
          onChange={(route) => set(route && { ...(isRecord(value) ? value : {}), route })}
        />
        {value !== undefined && (
          <Field kind="number" path={["pointer", "speed"]} label={t.pointerSpeed} placeholder="20" />
        )}
      </div>
      <Problems path={["pointer"]} />
      {value !== undefined && <Note path={["pointer"]} subject={t.pointer} />}
    </section>
  );
}
