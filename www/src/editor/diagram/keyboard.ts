import { hasCommand } from "../../ui/keys.ts";
import { canLeave, type Board } from "./board.ts";
import { around, centerOf, shift, type Point, type Rect } from "./layout/geometry.ts";
import { isState } from "./layout/graph.ts";
import type { Label } from "./layout/labels.ts";
import type { Layout, Placed } from "./layout/layout.ts";
import { TITLE_HEIGHT } from "./layout/shapes.ts";

export const ZOOM_STEP = 1.3;
const PAN_STEP = 60;
const MOVE_STEP = 10;
const HEADINGS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** Something that the arrow keys can go to. */
interface Stop {
  box: Rect;
  current: boolean;
  go(): void;
}

/** Acts on a key that was pressed in the diagram. False if it means nothing there. */
export function pressKey(board: Board, event: KeyboardEvent): boolean {
  const { camera, machine } = board;
  const [layout, linking, selection] = [board.layout.value, board.linking.value, machine.selection.value];
  if (!layout || event.altKey) return false;
  const selected = layout.states.find(({ node }) => node.id === board.selected);
  const editable = machine.editable.value;
  const heading = HEADINGS[event.key];

  if (heading && hasCommand(event)) camera.pan(-heading.x * PAN_STEP, -heading.y * PAN_STEP);
  else if (hasCommand(event)) return false;
  else if (heading && event.shiftKey && selected && editable) nudge(board, layout, selected, heading);
  else if (heading) travel(board, layout, heading);
  else if (event.key === "+" || event.key === "=") camera.zoom(ZOOM_STEP);
  else if (event.key === "-") camera.zoom(1 / ZOOM_STEP);
  else if (event.key === "0") camera.fit();
  else if (event.key === "Enter" && linking?.to) board.addRow(linking.from.node, linking.to.node);
  else if (event.key === "Enter" && selected && editable && canLeave(selected.node)) {
    board.linking.value = { from: selected, at: null, to: isState(selected.node) ? selected : null };
  } else if (event.key === "Escape" && linking) board.linking.value = null;
  else if (event.key === "Escape" && (selected || selection)) board.select(null);
  else if (["Delete", "Backspace"].includes(event.key) && selection && editable) {
    if (selection.kind === "row") board.deleteRow(selection.row);
    else board.deleting.value = selection.name;
  } else return false;
  return true;
}

function nudge(board: Board, layout: Layout, { node, origin }: Placed, heading: Point): void {
  // From its pin, not from where it is drawn: the layout may lag behind the keys, or have made it step aside.
  const pin = board.pins.places.value.get(node.id) ?? origin;
  const by = { x: pin.x - origin.x + heading.x * MOVE_STEP, y: pin.y - origin.y + heading.y * MOVE_STEP };
  board.pins.save(board.placesFor(layout, node, by), `move ${node.id}`);
}

/** Goes to the nearest state or row that lies this way. */
function travel(board: Board, layout: Layout, heading: Point): void {
  const stops = stopsOf(board, layout);
  const here = stops.find(({ current }) => current);
  const costOf = ({ box }: Stop): number => {
    const [from, to] = [centerOf(here!.box), centerOf(box)];
    const ahead = (to.x - from.x) * heading.x + (to.y - from.y) * heading.y;
    const aside = Math.abs((to.x - from.x) * heading.y - (to.y - from.y) * heading.x);
    return ahead > 1 ? ahead + 2 * aside : Infinity;
  };
  const others = stops.filter((stop) => !stop.current && (!here || costOf(stop) < Infinity));
  const next = here ? others.sort((a, b) => costOf(a) - costOf(b))[0] : others[0];
  if (!next) return;
  next.go();
  board.camera.reveal(next.box);
}

function stopsOf(board: Board, { states, arrows }: Layout): Stop[] {
  const [linking, selection] = [board.linking.value, board.machine.selection.value];
  const titleOf = ({ box, head }: Placed): Rect => ({ ...box, width: head.width, height: TITLE_HEIGHT });
  if (linking) {
    return states
      .filter(({ node }) => isState(node))
      .map((to) => ({
        box: titleOf(to),
        current: to.node.id === linking.to?.node.id,
        go: () => (board.linking.value = { ...linking, at: null, to }),
      }));
  }
  const entriesOf = ({ entries }: Label, box: Rect): Stop[] =>
    entries.map(({ rows, top, height }) => ({
      box: around({ x: centerOf(box).x, y: box.y + top + height / 2 }, { width: box.width, height }),
      current: selection?.kind === "row" && rows.includes(selection.row),
      go: () => board.selectRow(rows[0]!),
    }));
  return [
    ...states
      .filter(({ node }) => node.kind !== "start")
      .flatMap((placed) => [
        { box: titleOf(placed), current: placed.node.id === board.selected, go: () => board.select(placed.node) },
        ...entriesOf(placed.head.label, shift(titleOf(placed), { x: 0, y: TITLE_HEIGHT })),
      ]),
    ...arrows.flatMap(({ label, box }) => entriesOf(label, box)),
  ];
}
