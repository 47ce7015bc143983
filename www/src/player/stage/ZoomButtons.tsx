import type { JSX } from "preact";
import { useSession } from "../model/session.ts";
import { t } from "../../text/stage/index.ts";
import { Button } from "../../ui/Button.tsx";
import { moveCamera, ZOOM_STEP } from "./camera.ts";

export function ZoomButtons(): JSX.Element {
  const { simulation } = useSession();
  const zoom = (factor: number) => () => moveCamera(simulation, (world) => world.zoom(factor));
  return (
    <>
      <Button kind="quiet" icon="minus" label={t.zoomOut} onClick={zoom(1 / ZOOM_STEP)} />
      <Button kind="quiet" icon="plus" label={t.zoomIn} onClick={zoom(ZOOM_STEP)} />
      <Button kind="quiet" icon="fit" label={t.fit} onClick={() => moveCamera(simulation, (world) => world.fit())} />
    </>
  );
}
