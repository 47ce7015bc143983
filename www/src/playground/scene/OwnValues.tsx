import type { JSX } from "preact";
import { getIn, type Path } from "../../editor/model/path.ts";
import { useSession } from "../../player/model/session.ts";
import { t } from "../../text/scene/index.ts";
import { AddByName } from "../../editor/fields/AddByName.tsx";
import { declaredType, startValue, valueNames } from "../../editor/model/values.ts";
import { itemsOf, keysOf, settingAt } from "./editing.ts";
import { Check, Choice, Field, inputKind, inputText } from "./fields.tsx";
import { readNumber, show } from "../../editor/model/numbers.ts";

/** What a group does with its machine's variables and params: gives them other values, or draws them. */
export function OwnValues({ path, machine }: { path: Path; machine: string }): JSX.Element {
  const session = useSession();
  const definition = settingAt(session, ["machines", machine]).value;
  const values = (["params", "vars"] as const).flatMap((kind) =>
    valueNames(getIn(definition, [kind])).flatMap((name) => {
      const written = getIn(definition, [kind, name]);
      const type = declaredType(written);
      // An agent always starts as nobody.
      return type === "agent" ? [] : { kind, name, type, usual: startValue(written) };
    }),
  );
  const numbers = values.filter(({ usual }) => typeof usual === "number");
  const barred = numbers.filter(({ kind }) => kind === "vars");
  const rings = settingAt(session, [...path, "rings"]);
  const drawn = itemsOf(rings.value);
  const bars = settingAt(session, [...path, "bars"]);

  function toggleRing(ring: unknown, on: boolean): void {
    const next = on ? [...drawn, ring] : drawn.filter((other) => other !== ring);
    rings.set(next.length > 0 ? next : undefined);
  }

  return (
    <>
      {values.length > 0 && <h3>{t.ownValues}</h3>}
      <div class="scene-fields of-names">
        {values.map(({ kind, name, type, usual }) => {
          const setting = settingAt(session, [...path, kind, name]);
          return typeof usual === "boolean" ? (
            <Choice
              key={name}
              label={name}
              value={setting.value}
              options={[
                ["", `(${usual})`],
                ["true", "true"],
                ["false", "false"],
              ]}
              onChange={(text) => setting.set(text && text === "true")}
            />
          ) : (
            <Field
              key={name}
              kind={inputKind(type)}
              path={[...path, kind, name]}
              label={name}
              placeholder={inputText(usual ?? "x, y")}
            />
          );
        })}
      </div>
      <h3>{t.rings}</h3>
      <div class="scene-checks">
        {[...new Set([...numbers.map(({ name }) => name), ...drawn])].map((ring) => (
          <Check
            key={ring}
            label={t.ringAt(show(ring))}
            checked={drawn.includes(ring)}
            onChange={(on) => toggleRing(ring, on)}
          >
            <code>{show(ring)}</code>
          </Check>
        ))}
      </div>
      <AddByName
        action={t.addRing}
        label={t.newRing}
        placeholder="20"
        onAdd={(text) => drawn.includes(readNumber(text)) || toggleRing(readNumber(text), true)}
      />
      {barred.length > 0 && <h3>{t.bars}</h3>}
      <div class="scene-fields">
        {barred.map(({ name }) => (
          <Field
            key={name}
            kind="number"
            path={[...path, "bars", name]}
            label={t.fullAt(name)}
            placeholder={name === "hp" && bars.value === undefined ? t.automatic : t.none}
          />
        ))}
      </div>
      {barred.some(({ name }) => name === "hp") && (
        <Check
          checked={bars.value !== undefined && keysOf(bars.value).length === 0}
          onChange={(on) => bars.set(on ? {} : undefined)}
        >
          {t.noBars}
        </Check>
      )}
    </>
  );
}
