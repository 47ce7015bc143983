import type { JSX } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { useSession } from "../../player/model/session.ts";
import { t } from "../../text/scene/index.ts";
import { Button } from "../../ui/Button.tsx";
import { canRemove, piecesOf, type Piece } from "./pieces.ts";
import { chosenRoute, MODES, pickedId, removePiece, routeChoice, toolMode } from "./tool-state.ts";
import "./tools.css";

/** Chooses what a drag on the canvas does, and deletes the piece that is picked there. */
export function SceneToolbar(): JSX.Element {
  const { document } = useSession();
  const scene = document.value.value;
  const bar = useRef<HTMLDivElement>(null);
  const picked = useMemo(() => piecesOf(scene), [scene]).find(({ id }) => id === pickedId.value);
  const { routes, newRoute, route } = routeChoice(scene);

  function remove(piece: Piece): void {
    removePiece(document, piece);
    // The button that has the focus is about to go.
    bar.current!.querySelector<HTMLElement>("[aria-pressed=true]")!.focus({ preventScroll: true });
  }

  return (
    <div ref={bar} class="toolbar scene-toolbar" role="group" aria-label={t.canvasTools}>
      {MODES.map((name) => (
        <Button
          key={name}
          kind="quiet"
          icon={name}
          label={t.modes[name]}
          aria-pressed={toolMode.value === name}
          onClick={() => (toolMode.value = name)}
        />
      ))}
      {toolMode.value === "waypoint" && (
        <select
          class="input"
          aria-label={t.routeToExtend}
          value={route}
          onChange={({ currentTarget }) => (chosenRoute.value = currentTarget.value)}
        >
          {[...routes, newRoute].map((name) => (
            <option key={name} value={name}>
              {name === newRoute ? t.aNewRoute : name}
            </option>
          ))}
        </select>
      )}
      {picked && canRemove(scene, picked) && (
        <Button kind="quiet" icon="trash" label={t.deletePicked} onClick={() => remove(picked)} />
      )}
    </div>
  );
}
