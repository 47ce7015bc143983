import type { JSX } from "preact";
import type { EditedDocument } from "../editor/model/document.ts";
import { t } from "../text/ui/index.ts";
import { Button } from "./Button.tsx";

type History = Pick<EditedDocument<unknown>, "canUndo" | "canRedo" | "undo" | "redo">;

export function UndoButtons({ history }: { history: History }): JSX.Element {
  return (
    <>
      <Button
        kind="quiet"
        icon="undo"
        label={t.undo}
        disabled={!history.canUndo.value}
        onClick={() => history.undo()}
      />
      <Button
        kind="quiet"
        icon="redo"
        label={t.redo}
        disabled={!history.canRedo.value}
        onClick={() => history.redo()}
      />
    </>
  );
}
