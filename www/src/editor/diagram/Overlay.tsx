import type { JSX } from "preact";
import { t } from "../../text/diagram/index.ts";
import { canLeave, type Board, type Linking } from "./board.ts";
import { centerOf, exitPoint, inflate } from "./layout/geometry.ts";
import type { Layout, Placed } from "./layout/layout.ts";
import { arrowhead, spell } from "./Picture.tsx";

/** What is drawn over the picture while someone works on it. */
export function Overlay({ board, layout }: { board: Board; layout: Layout }): JSX.Element {
  const [linking, moving] = [board.linking.value, board.moving.value];
  const find = (id: string | null): Placed | undefined => layout.states.find(({ node }) => node.id === id);
  const selected = find(board.selected);
  const handled = board.machine.editable.value && !linking && !moving ? [selected, find(board.hovered.value)] : [];
  const outlined = moving?.box ?? (linking ? linking.to : selected)?.box;
  return (
    <g>
      {outlined && <rect class="diagram-outline" {...inflate(outlined, 3.5)} rx={11} />}
      {linking && <Band {...linking} />}
      {[...new Set(handled)].map(
        (placed) =>
          placed &&
          canLeave(placed.node) && (
            <Handle key={placed.node.id} placed={placed} scale={board.camera.view.value.scale} />
          ),
      )}
    </g>
  );
}

/** The arrow that a new row would have. */
function Band({ from, at, to }: Linking): JSX.Element | null {
  const end = to && to !== from && !at ? exitPoint(to.box, centerOf(from.box)) : at;
  if (!end) return null;
  const start = exitPoint(from.box, end);
  return (
    <g class="diagram-band">
      <path class="diagram-line" d={`M${spell(start)}L${spell(end)}`} />
      <path class="diagram-head" d={arrowhead(start, end, 10)} />
    </g>
  );
}

/** It keeps its size on screen, so that it can be hit at any zoom. */
function Handle({ placed: { node, box }, scale }: { placed: Placed; scale: number }): JSX.Element {
  const at = spell({ x: box.x + box.width, y: box.y + box.height });
  const reach = matchMedia("(pointer: coarse)").matches ? 22 : 14;
  return (
    <g class="diagram-handle" data-state={node.id} data-handle transform={`translate(${at}) scale(${1 / scale})`}>
      <title>{t.addRowFrom}</title>
      <circle class="diagram-reach" cx={reach - 10} cy={reach - 10} r={reach} />
      <circle r={8} />
      <path d="M-4 0h8M1-3l3 3-3 3" />
    </g>
  );
}
