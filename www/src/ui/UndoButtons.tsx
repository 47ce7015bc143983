import type { ReadonlySignal } from "@preact/signals";
import type { JSX } from "preact";
import { t } from "../text/ui/index.ts";
import { Button } from "./Button.tsx";

interface History {
  canUndo: ReadonlySignal<boolean>;
  canRedo: ReadonlySignal<boolean>;
  undo(): void;
  redo(): void;
}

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
