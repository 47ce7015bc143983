import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Imported } from "stateyard/tools/slim";
import { rowsOf, statesOf } from "../../editor/model/definition.ts";
import { describePlace } from "../../editor/model/place.ts";
import { useSession } from "../../player/model/session.ts";
import { tools } from "../../editor/model/tools.ts";
import { t } from "../../text/exchange/index.ts";
import { t as ui } from "../../text/ui/index.ts";
import { Button } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { Problem } from "../../ui/Problem.tsx";
import { importInto, likelyDestination, mistakesOf, sceneWith } from "./destinations.ts";
import { closeDialog, typedImport } from "./dialogs.ts";
import { Notes } from "./Notes.tsx";

const MISTAKES_SHOWN = 3;

/** Shows what was read and what it would come to, before anything changes. */
export function DestinationDialog({ imported, name }: { imported: Imported; name?: string }): JSX.Element {
  const session = useSession();
  const { definition, notes, format } = imported;
  // They have just read the machine.
  const loaded = tools.value!;
  const [destination, setDestination] = useState(() => likelyDestination(session, loaded, definition));
  const scene = useMemo(() => sceneWith(session, definition, destination), [definition, destination]);
  const mistakes = useMemo(() => mistakesOf(loaded, scene), [scene]);
  const { label } = loaded.FORMATS.find((entry) => entry.format === format)!;

  function submit(): void {
    importInto(session, definition, destination);
    if (name === undefined) typedImport.value = "";
    closeDialog();
  }

  return (
    <Dialog title={t.importFrom(label)} holdsWork onClose={closeDialog}>
      <p class="muted">{t.size(statesOf(definition).length, rowsOf(definition).length)}</p>
      {notes.length > 0 && <p class="exchange-heading">{t.notesIntro}</p>}
      <Notes notes={notes} />
      <fieldset class="exchange-destinations">
        <legend class="exchange-heading">{t.destination}</legend>
        {[null, ...session.machineNames.value].map((choice) => (
          <label key={choice}>
            <input
              type="radio"
              name="destination"
              checked={choice === destination}
              onChange={() => setDestination(choice)}
            />
            {choice === null ? t.asNewScene : t.replace(choice)}
          </label>
        ))}
      </fieldset>
      <div class="exchange-problems">
        {mistakes.length > 0 && <p class="muted">{t.wouldHaveMistakes(mistakes.length)}</p>}
        {mistakes.slice(0, MISTAKES_SHOWN).map((mistake, index) => (
          <Problem key={index} brief diagnostic={mistake} where={describePlace(scene, mistake.path)} />
        ))}
      </div>
      <div class="dialog-actions">
        <Button onClick={closeDialog}>{ui.cancel}</Button>
        <Button kind="primary" autofocus onClick={submit}>
          {t.import}
        </Button>
      </div>
    </Dialog>
  );
}
