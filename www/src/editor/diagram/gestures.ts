import { batch } from "@preact/signals";
import { keepStillWhileGrabbed, whenGrabbed } from "../../ui/grab.ts";
import { canLeave, stateAt, type Board } from "./board.ts";
import { between, distance, shift, type Point } from "./layout/geometry.ts";
import { isWithin } from "./layout/graph.ts";
import type { Layout, Placed } from "./layout/layout.ts";

/** What one finger or the mouse is doing, from the moment that it went down. */
interface Gesture {
  /** Only once it has moved further than a shaky tap does. In pixels. */
  move(at: Point, last: Point): void;
  drop?(): void;
  tap(): void;
  /** The browser has taken the touch, to scroll the page. */
  cancel?(): void;
}

type Drag = Pick<Gesture, "move" | "drop">;

const TAP_SLOP = 5;
const WHEEL_LINE = 16;

/** Wires mouse, touch and wheel to the board. With `polite`, an article round it keeps its wheel and its swipes. */
export function listenForGestures(svg: SVGSVGElement, board: Board, polite: boolean): () => void {
  const { camera } = board;
  const pointers = new Map<number, Point>();
  let current: { gesture: Gesture; start: Point; moved: boolean } | undefined;

  function pixelOf({ clientX, clientY }: MouseEvent): Point {
    const { left, top } = svg.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  function boxUnder(event: Event): Placed | undefined {
    const id = dataOf(event, "state");
    return board.layout.value?.states.find(({ node }) => node.id === id);
  }

  /** What a press does unless it grabs something: it pans, or it is a tap. */
  function looking(event: PointerEvent): Gesture {
    const [layout, placed, row] = [board.layout.value, boxUnder(event), dataOf(event, "row")];
    const start = camera.toDiagram(pixelOf(event));
    const isHandle = dataOf(event, "handle") !== undefined;
    const [view, mode] = [camera.view.value, camera.mode.value];
    return {
      move: (at, last) => camera.pan(at.x - last.x, at.y - last.y),
      tap() {
        const from = board.linking.value?.from;
        const to = from && layout && stateAt(layout, start);
        board.linking.value = placed && isHandle ? { from: placed, at: null, to: null } : null;
        if (isHandle) return;
        if (to) board.addRow(from.node, to.node);
        else if (row !== undefined) board.selectRow(Number(row));
        else board.select(placed?.node ?? null);
      },
      cancel() {
        camera.view.value = view;
        camera.mode.value = mode;
      },
    };
  }

  /** What dragging does once the press has grabbed a box or its handle. */
  function editing(event: PointerEvent): Drag | undefined {
    const [layout, placed] = [board.layout.value, boxUnder(event)];
    if (!layout || !placed || !board.machine.editable.value) return undefined;
    if (dataOf(event, "handle") !== undefined) return linkFrom(board, layout, placed);
    return dragBox(board, layout, placed, camera.toDiagram(pixelOf(event)));
  }

  function begin(event: PointerEvent): void {
    const begun = (current = { gesture: looking(event), start: pixelOf(event), moved: false });
    const [drag, placed] = [editing(event), boxUnder(event)];
    if (!drag) return;
    whenGrabbed(event, () => {
      if (current !== begun || begun.moved) return;
      begun.gesture = { ...begun.gesture, ...drag };
      // Its outline tells a finger that the box is in hand.
      if (event.pointerType !== "mouse" && !board.linking.value) board.select(placed!.node);
    });
  }

  function abandon(): void {
    if (current?.moved) board.linking.value = null;
    board.moving.value = null;
    current = undefined;
  }

  const listeners: { [Type in keyof HTMLElementEventMap]?: (event: HTMLElementEventMap[Type]) => void } = {
    pointerdown(event) {
      if (event.button !== 0) return;
      pointers.set(event.pointerId, pixelOf(event));
      svg.setPointerCapture(event.pointerId);
      if (pointers.size > 1) abandon();
      else begin(event);
    },
    pointermove(event) {
      const [at, last] = [pixelOf(event), pointers.get(event.pointerId)];
      if (!last) {
        const [linking, layout] = [board.linking.value, board.layout.value];
        if (linking && layout) linkFrom(board, layout, linking.from).move(at, at);
        board.hovered.value = dataOf(event, "state") ?? null;
        return;
      }
      const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
      if (other) {
        camera.pan((at.x - last.x) / 2, (at.y - last.y) / 2);
        camera.zoom(distance(at, other) / (distance(last, other) || 1), between(at, other));
      } else if (current) {
        current.moved ||= distance(at, current.start) > TAP_SLOP;
        if (!current.moved) return;
        current.gesture.move(at, last);
      }
      pointers.set(event.pointerId, at);
    },
    pointerup(event) {
      pointers.delete(event.pointerId);
      batch(() => {
        if (current?.moved) current.gesture.drop?.();
        else current?.gesture.tap();
        abandon();
      });
    },
    pointercancel(event) {
      pointers.delete(event.pointerId);
      current?.gesture.cancel?.();
      abandon();
    },
    pointerleave() {
      board.hovered.value = null;
    },
    keydown(event) {
      if (event.key === "Escape") abandon();
    },
    // Two fingers are the diagram's, and not the page's.
    touchstart(event) {
      if (event.touches.length > 1) event.preventDefault();
    },
    touchmove: keepStillWhileGrabbed,
    wheel(event) {
      if (polite && !event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL_LINE);
      // A pinch on a trackpad comes as a wheel with Ctrl, in much smaller steps.
      const step = Math.sign(pixels) * Math.min(Math.abs(pixels) * (event.ctrlKey ? 5 : 1), 120);
      camera.zoom(Math.exp(-step / 500), pixelOf(event));
    },
  };
  const stop = new AbortController();
  for (const [type, listener] of Object.entries(listeners)) {
    svg.addEventListener(type, listener as EventListener, { signal: stop.signal, passive: false });
  }
  return () => stop.abort();
}

function dataOf({ target }: Event, key: string): string | undefined {
  return (target as Element).closest(`[data-${key}]`)?.getAttribute(`data-${key}`) ?? undefined;
}

/** Draws a row from a box's handle. */
function linkFrom(board: Board, layout: Layout, from: Placed): Drag {
  return {
    move(pixel) {
      const at = board.camera.toDiagram(pixel);
      board.linking.value = { from, at, to: stateAt(layout, at) };
    },
    drop: () => finishLink(board),
  };
}

function finishLink(board: Board): void {
  const linking = board.linking.value;
  if (linking?.to) board.addRow(linking.from.node, linking.to.node);
}

/** Moves a box. While it is held over another state it springs back, and a row to that state is offered instead. */
function dragBox(board: Board, layout: Layout, from: Placed, start: Point): Drag {
  return {
    move(pixel) {
      const at = board.camera.toDiagram(pixel);
      const to = stateAt(layout, at);
      const links = to && canLeave(from.node) && !isWithin(from.node, to.node) && !isWithin(to.node, from.node);
      const by = { x: at.x - start.x, y: at.y - start.y };
      batch(() => {
        board.linking.value = links ? { from, at, to } : null;
        board.moving.value = links
          ? null
          : { places: board.placesFor(layout, from.node, by), box: shift(from.box, by) };
      });
    },
    drop() {
      if (board.moving.value) board.pins.save(board.moving.value.places);
      else finishLink(board);
    },
  };
}
