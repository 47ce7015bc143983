import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { useSession } from "../../player/model/session.ts";
import { t as app } from "../../text/app/index.ts";
import { t } from "../../text/exchange/index.ts";
import { language } from "../../text/index.ts";
import { Button } from "../../ui/Button.tsx";
import { CopyButton } from "../../ui/CopyButton.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { download, fileName } from "../../ui/download.ts";
import { WaitingNotice } from "../json/WaitingNotice.tsx";
import { groupsOf } from "../scene/editing.ts";
import { closeDialog } from "./dialogs.ts";
import { attemptText, Obstacles, Preview, useDialogTools } from "./Output.tsx";
import { starterCode } from "./starter.ts";

/** A module that runs the machine on show in a game. */
export function StarterDialog(): JSX.Element | null {
  const session = useSession();
  const [loaded, scene, machine] = [useDialogTools(), session.document.value.value, session.machineName.value];
  const groups = groupsOf(scene).flatMap((group) => (group.machine === machine ? String(group.name) : []));
  const [group, setGroup] = useState(() => {
    const world = session.simulation.world.peek();
    const followed = world.followed === null ? undefined : world.agent(world.followed).group;
    return groups.find((name) => name === followed) ?? groups[0];
  });
  const outcome = useMemo(
    () => loaded && attemptText(() => starterCode(loaded, scene, machine, group)),
    [loaded, scene, machine, group, language()],
  );
  if (!outcome) return null;
  const { text, problems } = outcome;
  const save = (code: string): void =>
    download(fileName(machine, "mjs"), new Blob([code], { type: "text/javascript" }));

  return (
    <Dialog title={app.useInGame} wide onClose={closeDialog}>
      {text === undefined ? (
        <Obstacles heading={t.starter.fixFirst} problems={problems} scene={scene} />
      ) : (
        <>
          <p class="muted">
            {t.starter.intro(machine)}{" "}
            <a href="./docs/your-game.html" target="_blank">
              {t.starter.guide}
            </a>
          </p>
          {groups.length > 1 && (
            <label class="starter-group">
              {t.starter.valuesOf}
              <select class="input" value={group} onChange={({ currentTarget }) => setGroup(currentTarget.value)}>
                {groups.map((name) => (
                  <option key={name} value={name}>
                    {name}
                  </option>
                ))}
              </select>
            </label>
          )}
          <Preview label={t.starter.code} text={text} />
          <WaitingNotice />
          <div class="dialog-actions">
            <CopyButton text={() => text} />
            <Button kind="primary" icon="download" onClick={() => save(text)}>
              {t.download}
            </Button>
          </div>
        </>
      )}
    </Dialog>
  );
}
