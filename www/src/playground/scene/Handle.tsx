import type { ReadonlySignal } from "@preact/signals";
import type { JSX } from "preact";
import type { Box, Point } from "stateyard/world/slim";
import type { Piece } from "./pieces.ts";

/** Where the scene's origin is on the canvas, and the pixels to one of its units. */
export interface Projection {
  x: number;
  y: number;
  scale: number;
}

interface HandleProps {
  piece: Piece;
  picked: boolean;
  projection: Projection;
  onGrab: (event: PointerEvent, piece: Piece, opposite?: Point) => void;
}

const REACH = 12;

function centered([x, y]: Point | Box, { x: left, y: top, scale }: Projection): { cx: number; cy: number } {
  return { cx: left + x * scale, cy: top + y * scale };
}

function framed(box: Box, projection: Projection): { x: number; y: number; width: number; height: number } {
  const { cx: x, cy: y } = centered(box, projection);
  return { x, y, width: Math.max(0, box[2] * projection.scale), height: Math.max(0, box[3] * projection.scale) };
}

/** What a piece is taken hold of by. A box that is picked has corners too. */
export function Handle({ piece, picked, projection, onGrab }: HandleProps): JSX.Element {
  const { kind, shape, owner } = piece;
  const { cx, cy } = centered(shape, projection);
  return (
    <g
      class={`piece ${kind} ${picked ? "picked" : ""}`}
      data-piece={piece.id}
      onPointerDown={(event) => onGrab(event, piece)}
    >
      {owner && <title>{owner}</title>}
      {shape.length === 2 ? (
        <>
          {/* A flag is held by its cloth, which leaves the agent or waypoint under it within reach. */}
          <circle class="reach" {...(kind === "start" ? { cx: cx + 5, cy: cy - 16, r: 9 } : { cx, cy, r: REACH })} />
          {kind === "start" ? (
            <path class="mark" d={`M${cx} ${cy}v-20l11 4-11 4`} />
          ) : (
            <circle class="mark" cx={cx} cy={cy} r={4.5} />
          )}
        </>
      ) : (
        <>
          <rect class="reach" {...framed(shape, projection)} />
          <rect class="mark" {...framed(shape, projection)} />
          {picked && (
            <Corners box={shape} projection={projection} onGrab={(event, opposite) => onGrab(event, piece, opposite)} />
          )}
        </>
      )}
      {(kind === "area" || (picked && owner)) && (
        <text x={cx + (kind === "area" ? 5 : 11)} y={cy + 14}>
          {owner}
        </text>
      )}
    </g>
  );
}

function Corners({
  box: [x, y, width, height],
  projection,
  onGrab,
}: {
  box: Box;
  projection: Projection;
  onGrab: (event: PointerEvent, opposite: Point) => void;
}): JSX.Element {
  const corners: Point[] = [
    [x, y],
    [x + width, y],
    [x + width, y + height],
    [x, y + height],
  ];
  return (
    <>
      {corners.map((corner, index) => (
        <g
          key={index}
          class={index % 2 ? "corner rising" : "corner"}
          onPointerDown={(event) => onGrab(event, corners[(index + 2) % 4]!)}
        >
          <circle class="reach" {...centered(corner, projection)} r={REACH - 3} />
          <circle class="mark" {...centered(corner, projection)} r={4} />
        </g>
      ))}
    </>
  );
}

/** Where the piece that is being dragged or drawn would land. */
export function Outline({
  shape,
  projection,
}: {
  shape: ReadonlySignal<Box | Point | null>;
  projection: Projection;
}): JSX.Element | null {
  const { value } = shape;
  if (!value) return null;
  return value.length === 2 ? (
    <circle class="outline" {...centered(value, projection)} r={6} />
  ) : (
    <rect class="outline" {...framed(value, projection)} />
  );
}
