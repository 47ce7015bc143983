import type { ComponentChildren, JSX } from "preact";
import { useEffect, useId, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { useMachine } from "../model/machine.ts";
import { t } from "../../text/diagram/index.ts";
import { lazy } from "../../ui/lazy.tsx";
import { useModal } from "../../ui/modal.ts";
import { Board } from "./board.ts";
import "./diagram.css";
import { flashFiredRows } from "./flash.ts";
import { listenForGestures } from "./gestures.ts";
import { pressKey } from "./keyboard.ts";
import { sourceOf } from "./layout/graph.ts";
import { measurerFor } from "./measure.ts";
import { Overlay } from "./Overlay.tsx";
import { savePicture, type Destination } from "./save.tsx";
import { Tools } from "./Tools.tsx";
import { Visible } from "./Visible.tsx";
import { sayRow, sayState } from "./wording.ts";

const DeleteState = lazy(async () => (await import("../states/DeleteState.tsx")).DeleteState);

interface DiagramProps {
  /** The wheel scrolls the page round it. */
  polite?: boolean;
  /** It opens with every state in view, even if they are then too small to read. */
  whole?: boolean;
}

/** The state diagram of the machine on show. It fills its box. */
export function Diagram({ polite = false, whole = false }: DiagramProps): JSX.Element {
  const machine = useMachine();
  const board = useMemo(() => new Board(machine, whole), [machine, whole]);
  // Undefined until it is first enlarged.
  const [enlarged, setEnlarged] = useState<boolean>();
  const view = <View board={board} polite={polite} enlarged={enlarged} setEnlarged={setEnlarged} />;
  return enlarged ? <Enlarged onClose={() => setEnlarged(false)}>{view}</Enlarged> : view;
}

function Enlarged({ onClose, children }: { onClose: () => void; children: ComponentChildren }): JSX.Element {
  return (
    <dialog ref={useModal()} class="diagram-enlarged" aria-label={t.title} onClose={onClose}>
      {children}
    </dialog>
  );
}

interface ViewProps {
  board: Board;
  polite: boolean;
  enlarged: boolean | undefined;
  setEnlarged: (enlarged: boolean) => void;
}

function View({ board, polite, enlarged, setEnlarged }: ViewProps): JSX.Element {
  const { machine } = board;
  const root = useRef<HTMLDivElement>(null);
  const svg = useRef<SVGSVGElement>(null);
  const [failure, setFailure] = useState("");
  const help = useId();

  useLayoutEffect(() => {
    const element = svg.current!;
    const resizing = new ResizeObserver(([entry]) => {
      const { width, height } = entry!.contentRect;
      board.camera.frame.value = { width, height };
    });
    resizing.observe(element.parentElement!);
    const stops = [
      () => resizing.disconnect(),
      board.start(measurerFor(element)),
      board.revealSelection(),
      flashFiredRows(element, machine),
    ];
    return () => stops.forEach((stop) => stop());
  }, [board]);
  useLayoutEffect(() => listenForGestures(svg.current!, board, polite && !enlarged), [board, polite, enlarged]);
  // Enlarging and shrinking make the view anew, and the button that did it keeps the focus.
  useEffect(() => {
    if (enlarged !== undefined) root.current!.querySelector<HTMLElement>(".enlarge")!.focus({ preventScroll: true });
  }, []);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.target !== svg.current || !pressKey(board, event)) return;
    event.preventDefault();
    event.stopPropagation();
  }

  function onSave(format: Destination): void {
    setFailure("");
    savePicture(board, root.current!, format).catch((error: unknown) => setFailure(t.notSaved(String(error))));
  }

  const deleting = board.deleting.value;
  const editable = machine.editable.value;
  const free = board.camera.mode.value === "free" && !polite;
  return (
    <div ref={root} class="diagram" onKeyDown={onKeyDown}>
      <div class="diagram-frame">
        <svg
          ref={svg}
          class={`diagram-canvas ${editable ? "editable" : ""} ${free || enlarged ? "free" : ""}`}
          role="application"
          aria-label={t.title}
          aria-describedby={help}
          aria-busy={board.busy}
          tabindex={0}
        >
          <Viewed board={board}>
            <Visible board={board} />
          </Viewed>
        </svg>
        <Caption board={board} failure={failure} />
        <span id={help} hidden>
          {t.keys} {editable && t.editingKeys}
        </span>
      </div>
      <Tools board={board} enlarged={enlarged === true} onEnlarge={() => setEnlarged(!enlarged)} onSave={onSave} />
      {deleting !== null && <DeleteState name={deleting} onClose={() => (board.deleting.value = null)} />}
    </div>
  );
}

function Viewed({ board, children }: { board: Board; children: ComponentChildren }): JSX.Element {
  const { x, y } = board.camera.visible;
  const layout = board.layout.value;
  return (
    <g aria-hidden="true" transform={`scale(${board.camera.view.value.scale}) translate(${-x} ${-y})`}>
      {children}
      {layout && <Overlay board={board} layout={layout} />}
    </g>
  );
}

/** Says what is selected or what to do next. It is seen only when the picture itself does not say it. */
function Caption({ board, failure }: { board: Board; failure: string }): JSX.Element {
  const [layout, linking, selection] = [board.layout.value, board.linking.value, board.machine.selection.value];
  const state = layout?.states.find(({ node }) => node.id === board.selected);
  let shown = failure;
  if (linking) shown = linking.to ? t.newRow(sourceOf(linking.from.node), linking.to.node.id) : t.pickTarget;
  else if (layout?.states.length === 0) shown = t.noStates;
  const row = layout && selection?.kind === "row" ? sayRow(layout.shapes.graph.rows, selection.row) : "";
  return (
    <p class={`diagram-caption ${shown ? "" : row ? "on-focus" : "visually-hidden"}`} role="status">
      {shown || row || (state && sayState(state.node))}
    </p>
  );
}
