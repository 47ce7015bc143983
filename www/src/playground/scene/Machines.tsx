import type { JSX } from "preact";
import { getIn, setIn } from "../../editor/model/path.ts";
import { useSession } from "../../player/model/session.ts";
import { t } from "../../text/scene/index.ts";
import { AddByName } from "../../editor/fields/AddByName.tsx";
import { Button } from "../../ui/Button.tsx";
import { freeName } from "../../editor/model/values.ts";
import { groupsOf } from "./editing.ts";
import { Color } from "./fields.tsx";
import { withGroup } from "./Groups.tsx";
import type { Thing } from "./names.ts";
import { show } from "../../editor/model/numbers.ts";
import { DeleteButton, NameField } from "./things.tsx";

const MOST_COLORS = 100;

export function Machines(): JSX.Element {
  const session = useSession();
  const { document, machine } = session;
  const names = session.machineNames.value;
  const shown = session.machineName.value;

  /** With one agent, so that there is something to watch. */
  function add(wanted: string, definition: unknown): void {
    const name = freeName(wanted, names);
    document.edit((scene) =>
      withGroup(setIn(scene, ["machines", name], definition), { name, machine: name, count: 1 }),
    );
    session.showMachine(name);
  }

  return (
    <>
      <section>
        <h2>{t.sections.machines}</h2>
        <p class="scene-hint">{t.machinesHint}</p>
        {names.map((name, index) => {
          const thing: Thing = { kind: "machine", name, path: ["machines", name] };
          const users = groupsOf(document.value.value).filter((group) => group.machine === name);
          const copy = (): void => add(name, getIn(document.value.value, thing.path));
          return (
            <div key={index} class="scene-line">
              <NameField thing={thing} label={t.nameOf(name)} />
              <span class="muted scene-users">{users.map((group) => show(group.name)).join(", ") || t.noGroup}</span>
              <Button kind="quiet" icon="copy" label={t.duplicate(name)} onClick={copy} />
              <DeleteButton thing={thing} />
            </div>
          );
        })}
        <AddByName
          action={t.addMachine}
          label={t.newMachine}
          placeholder="machine"
          onAdd={(name) => add(name, { states: ["Idle"], transitions: [] })}
        />
      </section>
      {shown && (
        <section>
          <h2>{t.colorsOf(shown)}</h2>
          <div class="scene-checks">
            {machine.states.value.slice(0, MOST_COLORS).map(({ name }, index) => (
              <Color
                key={index}
                path={["colors", shown, name]}
                label={t.colorOf(name)}
                automatic={machine.colorOf(name) ?? "#888888"}
                text={name}
              />
            ))}
          </div>
        </section>
      )}
    </>
  );
}
