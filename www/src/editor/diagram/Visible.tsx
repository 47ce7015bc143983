import { useComputed } from "@preact/signals";
import type { JSX } from "preact";
import type { Board } from "./board.ts";
import { inflate, overlaps, type Rect } from "./layout/geometry.ts";
import type { Placed } from "./layout/layout.ts";
import type { Arrow } from "./layout/arrows.ts";
import { Picture, spell } from "./Picture.tsx";

/** More boxes and labels than this in one frame can't be read, and would slow the page. */
const MOST_IN_DETAIL = 320;
const MOST_LINES = 400;

/** The part of the layout that is in view, so that a huge machine costs the page no more than a small one. */
export function Visible({ board }: { board: Board }): JSX.Element {
  const isLarge = useComputed(() => {
    const { states = [], arrows = [] } = board.layout.value ?? {};
    return states.length + arrows.length > MOST_IN_DETAIL;
  });
  // In steps, so that most moves of the camera draw nothing again.
  const region = useComputed(() => (isLarge.value ? JSON.stringify(coarsely(board.camera.visible)) : ""));
  return useComputed(() => {
    const layout = board.layout.value;
    if (!layout) return <g />;
    const area = region.value ? (JSON.parse(region.value) as Rect) : inflate(layout.bounds, 1);
    const inView = ({ box }: { box: Rect }): boolean => overlaps(area, inflate(box, 1));
    const [states, labelled] = [layout.states.filter(inView), layout.arrows.filter(inView)];
    if (states.length + labelled.length > MOST_IN_DETAIL)
      return <Sketch board={board} states={states} arrows={labelled} />;
    const shown = new Set(states.map(({ node }) => node));
    const attached = layout.arrows.filter(({ edge }) => shown.has(edge.from) || shown.has(edge.to));
    const arrows = [...new Set([...labelled, ...attached])].slice(0, MOST_IN_DETAIL);
    return <Picture board={board} states={states} arrows={arrows} rows={layout.shapes.graph.rows} live />;
  }).value;
}

function coarsely({ x, y, width, height }: Rect): Rect {
  const step = 2 ** Math.round(Math.log2(Math.max(width, height, 1) / 8));
  const [left, top] = [Math.floor(x / step) * step, Math.floor(y / step) * step];
  const reach = (length: number): number => (Math.ceil(length / step) + 1) * step;
  return { x: left, y: top, width: reach(width), height: reach(height) };
}

/** Boxes with no words, as one path for each colour, and a sample of the arrows. */
function Sketch({ board, states, arrows }: { board: Board; states: Placed[]; arrows: Arrow[] }): JSX.Element {
  const paths = new Map<string | undefined, string>();
  for (const placed of states) {
    const color = board.machine.colorOf(placed.node.id);
    paths.set(color, (paths.get(color) ?? "") + outline(placed));
  }
  const stride = Math.ceil(arrows.length / MOST_LINES);
  const lines = arrows.filter((_, index) => index % stride === 0);
  return (
    <g class="diagram-sketch">
      <path d={lines.map(({ curve }) => `M${spell(curve[0])}L${spell(curve[2])} ${spell(curve[4])}`).join("")} />
      {[...paths].map(([color, d]) => (
        <path key={color} class="boxes" d={d} style={{ "--state": color }} />
      ))}
      <ActiveSketch board={board} states={states} />
    </g>
  );
}

function ActiveSketch({ board, states }: { board: Board; states: Placed[] }): JSX.Element {
  const active = board.machine.active.value;
  const lit = states.filter(({ node }) => active.has(node.id));
  return <path class="active" d={lit.map(outline).join("")} />;
}

function outline({ box: { x, y, width, height } }: Placed): string {
  return `M${Math.round(x)} ${Math.round(y)}h${Math.round(width)}v${Math.round(height)}h-${Math.round(width)}z`;
}
