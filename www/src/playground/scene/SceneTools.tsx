import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Box, Point } from "stateyard/world/slim";
import type { Path } from "../../editor/model/path.ts";
import { useSession } from "../../player/model/session.ts";
import { t } from "../../text/scene/index.ts";
import { agentUnder, carryAgent, followDrag, type Drag } from "./dragging.ts";
import { Handle, Outline, type Projection } from "./Handle.tsx";
import { appended, boxBetween, canRemove, piecesOf, slid, snapped, withShape, type Piece } from "./pieces.ts";
import { chosenRoute, pickedId, removePiece, resetTools, routeChoice, toolMode } from "./tool-state.ts";
import "./tools.css";

const NUDGES: Record<string, Point> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** Laid over the canvas: draws walls, and drags walls, waypoints, starts and agents. */
export function SceneTools(): JSX.Element {
  const session = useSession();
  const { document, simulation } = session;
  const scene = document.value.value;
  const frame = useRef<HTMLDivElement>(null);
  const mode = toolMode.value;
  const preview = useSignal<Box | Point | null>(null);
  const projection = useProjection();
  const pieces = useMemo(() => piecesOf(scene), [scene]);
  const picked = pieces.find(({ id }) => id === pickedId.value);

  useLayoutEffect(() => resetTools, []);

  const follow = (event: PointerEvent, drag: Drag): void =>
    followDrag(session, frame.current!, event, { end: () => (preview.value = null), ...drag });

  // While capturing, so that the stage under it does not start to pan.
  useLayoutEffect(() => {
    const stage = frame.current!.parentElement!;
    function onDown(event: PointerEvent): void {
      const target = event.target as Element;
      if (mode !== "move" || event.button !== 0 || !target.matches("canvas")) return;
      const agent = agentUnder(simulation.world.peek(), frame.current!, event);
      pickedId.value = null;
      if (agent !== null) follow(event, carryAgent(session, agent));
    }
    stage.addEventListener("pointerdown", onDown, true);
    return () => stage.removeEventListener("pointerdown", onDown, true);
  }, [session, mode]);

  function add(list: Path, item: Box | Point): void {
    const added = appended(document.value.peek(), list, item);
    document.edit(() => added.scene);
    pickedId.value = added.id;
  }

  function draw(event: PointerEvent): void {
    if (event.button !== 0) return;
    follow(event, {
      move: (to, from) => (preview.value = mode === "wall" ? boxBetween(scene, from, to) : snapped(scene, to)),
      drop(to, from, moved) {
        if (mode === "wall") return void (moved && add(["arena", "walls"], boxBetween(scene, from, to)));
        const { route } = routeChoice(scene);
        add(["arena", "waypoints", route], snapped(scene, to));
        chosenRoute.value = route;
      },
    });
  }

  /** With `opposite`, it is a corner that is dragged. */
  function grab(event: PointerEvent, piece: Piece, opposite?: Point): void {
    if (event.button !== 0) return;
    const shapeAt = (to: Point, from: Point): Box | Point =>
      opposite ? boxBetween(scene, opposite, to) : slid(scene, piece.shape, [to[0] - from[0], to[1] - from[1]]);
    pickedId.value = piece.id;
    if (piece.kind === "waypoint") chosenRoute.value = piece.owner;
    follow(event, {
      move: (to, from) => (preview.value = shapeAt(to, from)),
      drop: (to, from, moved) => moved && document.edit((now) => withShape(now, piece, shapeAt(to, from))),
    });
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.target !== frame.current) return;
    const nudge = NUDGES[event.key];
    if (event.key === "Escape") toolMode.value = "move";
    else if (picked && nudge)
      document.edit((now) => withShape(now, picked, slid(now, picked.shape, nudge)), { merge: picked.id });
    else if (picked && ["Delete", "Backspace"].includes(event.key) && canRemove(scene, picked))
      removePiece(document, picked);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  function passToCanvas(event: WheelEvent): void {
    event.preventDefault();
    frame.current!.parentElement!.querySelector("canvas")!.dispatchEvent(new WheelEvent("wheel", event));
  }

  return (
    <div ref={frame} class="scene-tools" tabIndex={-1} onKeyDown={onKeyDown}>
      <svg aria-hidden="true" onWheel={passToCanvas}>
        {projection &&
          pieces.map((piece) => (
            <Handle key={piece.id} piece={piece} picked={piece === picked} projection={projection} onGrab={grab} />
          ))}
        {mode !== "move" && <rect class="sheet" width="100%" height="100%" onPointerDown={draw} />}
        {projection && <Outline shape={preview} projection={projection} />}
      </svg>
      <p class="scene-tools-hint" role="status">
        {t.modeHints[mode]}
      </p>
    </div>
  );
}

/** From the scene's units to pixels, kept in step with the camera. Null until the canvas has been drawn. */
function useProjection(): Projection | null {
  const { simulation } = useSession();
  const projection = useSignal<Projection | null>(null);
  useLayoutEffect(() => {
    function measure(): void {
      const world = simulation.world.peek();
      const [[x, y], [across]] = [world.to_screen([0, 0]), world.to_screen([world.scale, 0])];
      const old = projection.peek();
      if (!old || x !== old.x || y !== old.y || across - x !== old.scale)
        projection.value = { x, y, scale: across - x };
    }
    simulation.repaint();
    // Once every listener has run, so that the canvas has its new size.
    return simulation.painting.on(() => queueMicrotask(measure));
  }, [simulation]);
  return projection.value;
}
