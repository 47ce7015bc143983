import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Scene } from "stateyard/world/slim";
import { useSession } from "../model/session.ts";
import { t } from "../../text/stage/index.ts";
import { Problem } from "../../ui/Problem.tsx";
import { theme } from "../../ui/theme.ts";
import { listenForGestures } from "./gestures.ts";
import { listenForKeys } from "./keyboard.ts";
import { ZoomButtons } from "./ZoomButtons.tsx";
import "./stage.css";

interface StageProps {
  /** For a stage inside an article: the wheel and vertical swipes scroll the page, and keys count only on focus. */
  polite?: boolean;
  /** The arena is being edited: every route is drawn, and the mouse does not lead the player. */
  editing?: boolean;
  /** Laid over the canvas. */
  children?: ComponentChildren;
}

export function Stage({ polite = false, editing = false, children }: StageProps): JSX.Element {
  const { simulation, document } = useSession();
  const canvas = useRef<HTMLCanvasElement>(null);
  const shade = theme.value;

  useLayoutEffect(() => {
    const element = canvas.current!;
    const draw = (): void => simulation.world.peek().draw(element, { theme: shade, routes: editing });
    // The observer also reports once at the start, which makes the first drawing.
    const resizing = new ResizeObserver(() => simulation.repaint());
    resizing.observe(element);
    const stops = [
      simulation.painting.on(draw),
      listenForGestures(element, simulation, { polite, steering: !editing }),
      listenForKeys(element, simulation, polite),
      () => resizing.disconnect(),
    ];
    return () => stops.forEach((stop) => stop());
  }, [simulation, polite, editing, shade]);

  return (
    <div class="stage" style={{ "--shape": shapeOf(document.good.value) }}>
      <canvas ref={canvas} class={polite ? "polite" : ""} tabIndex={0} role="application" aria-label={t.canvas} />
      {children}
      <div class="stage-zoom">
        <ZoomButtons />
      </div>
      <Notices />
    </div>
  );
}

/** The canvas's width over its height: the arena's, within reason. */
export function shapeOf({ arena }: Scene): number {
  const [width, height] = arena?.size ?? [160, 100];
  return Math.max(1.25, Math.min(2, width / height));
}

function Notices(): JSX.Element {
  const { simulation } = useSession();
  const [failure] = simulation.failure.value;
  return (
    <div class="stage-notices" role="status">
      {failure && <Problem diagnostic={failure} where={t.stopped} />}
      {simulation.slowed.value && <p class="callout warning">{t.slowed}</p>}
    </div>
  );
}
