import type { JSX } from "preact";
import type { Row } from "stateyard/world/slim";
import type { Board } from "./board.ts";
import { advance, centerOf, direction, inflate, type Point, type Rect } from "./layout/geometry.ts";
import { sourceOf, type Node } from "./layout/graph.ts";
import { LABEL_PADDING, LINE_HEIGHT, type Label } from "./layout/labels.ts";
import type { Placed } from "./layout/layout.ts";
import type { Arrow } from "./layout/arrows.ts";
import { MARK_WIDTH, TITLE_HEIGHT } from "./layout/shapes.ts";
import { sayRow, sayState } from "./wording.ts";

interface PictureProps {
  board: Board;
  states: readonly Placed[];
  arrows: readonly Arrow[];
  rows: readonly Row[];
  /** Shows what is active, selected or wrong. A saved picture does not. */
  live: boolean;
}

type PartProps = Pick<PictureProps, "board" | "rows" | "live">;

const RADIUS = 8;
const HEAD_LENGTH = 8;
const BADGES: Partial<Record<Node["kind"], string>> = { history: "H", "deep-history": "H*" };

/** Lines lie over the states that hold others, and under all the rest. */
export function Picture({ states, arrows, ...shared }: PictureProps): JSX.Element {
  const keyOf = ({ edge }: Arrow): string => JSON.stringify([edge.from.id, edge.to.id]);
  const boxes = (holders: boolean): JSX.Element[] =>
    states
      .filter(({ node }) => node.children.length > 0 === holders)
      .map((placed) => <StateBox key={placed.node.id} placed={placed} {...shared} />);
  return (
    <g>
      {boxes(true)}
      {arrows.map((arrow) => (
        <ArrowLine key={keyOf(arrow)} arrow={arrow} {...shared} />
      ))}
      {boxes(false)}
      {arrows.map((arrow) => (
        <g key={keyOf(arrow)} class="diagram-label" data-from={sourceOf(arrow.edge.from)}>
          <rect class="diagram-plate" {...arrow.box} rx={4} />
          <Entries label={arrow.label} at={arrow.box} {...shared} />
        </g>
      ))}
    </g>
  );
}

function classes(...names: (string | false | undefined)[]): string {
  return names.filter(Boolean).join(" ");
}

function StateBox({ placed, ...shared }: PartProps & { placed: Placed }): JSX.Element {
  const { node, head, box } = placed;
  const { board, live } = shared;
  const hasChildren = node.children.length > 0;
  const middle = box.y + TITLE_HEIGHT / 2;
  const badged = node.kind === "parallel" || node.kind in BADGES;
  const left = hasChildren ? box.x + 11 : centerOf(box).x - (head.nameWidth + (badged ? 22 : 0)) / 2;
  const round = node.kind === "any" || node.kind in BADGES ? TITLE_HEIGHT / 2 : RADIUS;
  const state = classes(
    `diagram-state ${node.kind}`,
    hasChildren && "holder",
    node.parent!.kind === "parallel" && !(node.kind in BADGES) && "region",
    live && board.machine.active.value.has(node.id.normalize()) && "active",
  );
  return (
    <g
      class={state}
      data-state={node.id}
      data-from={sourceOf(node)}
      style={{ "--state": board.machine.colorOf(node.id) }}
    >
      <title>{sayState(node)}</title>
      {node.initial && (
        <g class="diagram-initial">
          <circle cx={box.x - MARK_WIDTH + 4} cy={middle} r={3.5} />
          <path d={`M${box.x - MARK_WIDTH + 4} ${middle}h9`} />
          <path d={arrowhead({ x: box.x - 10, y: middle }, { x: box.x - 1, y: middle }, 5)} />
        </g>
      )}
      <rect class="diagram-plate" {...box} rx={round} />
      <rect class="diagram-shape" {...box} rx={round} />
      {node.kind === "final" && <rect class="diagram-ring" {...inflate(box, -3.5)} rx={RADIUS - 3} />}
      {node.kind === "parallel" && <path class="diagram-ring" d={`M${left + 4} ${middle - 6}v12m5 0v-12`} />}
      {node.kind in BADGES && (
        <g class="diagram-badge">
          <circle class="diagram-ring" cx={left + 6} cy={middle} r={10} />
          <text x={left + 6} y={middle + 4}>
            {BADGES[node.kind]}
          </text>
        </g>
      )}
      <text class="diagram-name" x={left + (badged ? 22 : 0)} y={middle + 4.5}>
        {head.name}
      </text>
      <Entries
        label={head.label}
        at={{
          ...box,
          x: hasChildren ? box.x + 8 : centerOf(box).x - head.label.width / 2,
          y: box.y + TITLE_HEIGHT - 2,
        }}
        {...shared}
      />
    </g>
  );
}

function ArrowLine({ arrow, board, live }: PartProps & { arrow: Arrow }): JSX.Element {
  const { edge, curve } = arrow;
  const [start, first, via, second, end] = curve;
  const tip = advance(end, direction(end, second), 1);
  const neck = advance(end, direction(end, second), HEAD_LENGTH - 1);
  const d = `M${spell(start)}Q${spell(first)} ${spell(via)}Q${spell(second)} ${spell(neck)}`;
  const source = sourceOf(edge.from);
  const selection = board.machine.selection.value;
  const state = classes(
    "diagram-arrow",
    edge.rows.length === 0 && "default",
    live && (source === "*" || board.machine.active.value.has(source.normalize())) && "applies",
    live && selection?.kind === "row" && edge.rows.includes(selection.row) && "selected",
  );
  return (
    <g class={state} data-from={source} data-to={edge.to.id} data-row={edge.rows[0]}>
      {live && <path class="diagram-glow" data-rows={edge.rows.join(" ")} d={d} />}
      <path class="diagram-line" d={d} />
      <path class="diagram-head" d={arrowhead(second, tip, HEAD_LENGTH)} />
    </g>
  );
}

function Entries({ label, at, board, rows: table, live }: PartProps & { label: Label; at: Rect }): JSX.Element {
  const selection = board.machine.selection.value;
  return (
    <>
      {label.entries.map(({ rows, number, lines, top, badge, indent, height }) => {
        const row = rows[0]!;
        const box = { x: at.x, y: at.y + top, width: label.width, height };
        const baseline = box.y + LINE_HEIGHT - 2;
        const state = classes(
          "diagram-entry",
          live && selection?.kind === "row" && rows.includes(selection.row) && "selected",
          live && board.problems.value.get(row),
        );
        return (
          <g key={row} class={state} data-row={row}>
            <title>{sayRow(table, row)}</title>
            {live && <rect class="diagram-pick" {...box} rx={4} />}
            {live && <rect class="diagram-glow" data-rows={rows.join(" ")} {...box} rx={4} />}
            <rect class="diagram-tag" x={box.x + LABEL_PADDING} y={box.y + 1.5} width={badge} height={13} rx={6.5} />
            <text class="diagram-number" x={box.x + LABEL_PADDING + badge / 2} y={baseline - 0.8}>
              {number}
            </text>
            {lines.map((line, index) => (
              <text key={index} x={box.x + indent} y={baseline + index * LINE_HEIGHT}>
                {line}
              </text>
            ))}
          </g>
        );
      })}
    </>
  );
}

export function spell({ x, y }: Point): string {
  return `${x.toFixed(1)} ${y.toFixed(1)}`;
}

/** A triangle with its point at `tip`, as on a line that comes from `from`. */
export function arrowhead(from: Point, tip: Point, length: number): string {
  const back = direction(tip, from);
  const base = advance(tip, back, length);
  const corner = (side: number): string => spell(advance(base, { x: -back.y, y: back.x }, side * length * 0.45));
  return `M${spell(tip)}L${corner(1)}L${corner(-1)}Z`;
}
