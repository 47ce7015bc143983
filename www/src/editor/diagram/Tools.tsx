import type { JSX } from "preact";
import { t } from "../../text/diagram/index.ts";
import { Button } from "../../ui/Button.tsx";
import { Menu, MenuItem } from "../../ui/Menu.tsx";
import type { Board } from "./board.ts";
import { ZOOM_STEP } from "./keyboard.ts";
import { DETAILS } from "./layout/labels.ts";
import type { Destination } from "./save.tsx";

interface ToolsProps {
  board: Board;
  enlarged: boolean;
  onEnlarge: () => void;
  onSave: (format: Destination) => void;
}

export function Tools({ board, enlarged, onEnlarge, onSave }: ToolsProps): JSX.Element {
  const { camera, detail } = board;
  const choices = [
    [undefined, t.labelsToFit],
    [0, t.labelsFull],
    [DETAILS.length - 1, t.labelsNumbers],
  ] as const;
  return (
    <div class="diagram-tools">
      <Button kind="quiet" icon="plus" label={t.zoomIn} onClick={() => camera.zoom(ZOOM_STEP)} />
      <Button kind="quiet" icon="minus" label={t.zoomOut} onClick={() => camera.zoom(1 / ZOOM_STEP)} />
      <Button kind="quiet" icon="fit" label={t.fit} onClick={() => camera.fit()} />
      <Button
        kind="quiet"
        class="enlarge"
        icon={enlarged ? "close" : "enlarge"}
        label={enlarged ? t.shrink : t.enlarge}
        onClick={onEnlarge}
      />
      <Menu icon="more" label={t.more}>
        {board.machine.editable.value && (
          <>
            <MenuItem icon="grid" onSelect={() => board.tidy()}>
              {t.tidy}
            </MenuItem>
            <hr />
          </>
        )}
        {choices.map(([choice, name]) => (
          <MenuItem key={name} checked={detail.value === choice} onSelect={() => (detail.value = choice)}>
            {name}
          </MenuItem>
        ))}
        <hr />
        {(["svg", "png"] as const).map((format) => (
          <MenuItem key={format} icon="download" onSelect={() => onSave(format)}>
            {t.saveAs(format.toUpperCase())}
          </MenuItem>
        ))}
        <MenuItem icon="copy" onSelect={() => onSave("clipboard")}>
          {t.copySvg}
        </MenuItem>
      </Menu>
    </div>
  );
}
