import type { ComponentChildren, JSX } from "preact";
import { useSession } from "../model/session.ts";
import { t } from "../../text/stage/index.ts";
import { Button } from "../../ui/Button.tsx";
import "./stage.css";

export function Transport({ children }: { children?: ComponentChildren }): JSX.Element {
  const { simulation } = useSession();
  const playing = simulation.playing.value;
  return (
    <div class="toolbar transport">
      <Button
        kind={playing ? "quiet" : "primary"}
        icon={playing ? "pause" : "play"}
        label={playing ? t.pause : t.play}
        onClick={() => (playing ? simulation.pause() : simulation.play())}
      />
      <Button kind="quiet" icon="step" label={t.step} onClick={() => simulation.step()} />
      <Button kind="quiet" icon="reset" label={t.reset} onClick={() => simulation.reset()} />
      {children}
    </div>
  );
}
