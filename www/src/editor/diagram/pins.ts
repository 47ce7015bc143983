import { computed, signal, type ReadonlySignal } from "@preact/signals";
import type { MachineModel } from "../model/machine.ts";
import { getIn, isRecord, setIn } from "../model/path.ts";
import { clamp, type Point } from "./layout/geometry.ts";
import { isWithin, type Node } from "./layout/graph.ts";
import type { Layout } from "./layout/layout.ts";

export type Places = ReadonlyMap<string, Point>;

const FARTHEST = 1_000_000;

/** Where states were dragged to. A scene keeps that in its `layout`; a bare machine has no place for it, so it stays here. */
export class PinStore {
  readonly places: ReadonlySignal<Places> = computed(() => read(this.#written.value));

  readonly #machine: MachineModel;
  readonly #ofBareMachine = signal<unknown>(undefined);
  readonly #written = computed(() => {
    const { document, machine } = this.#machine.source.value;
    return machine === undefined ? this.#ofBareMachine.value : getIn(document, ["layout", machine]);
  });

  constructor(machine: MachineModel) {
    this.#machine = machine;
  }

  save(places: Places, merge?: string): void {
    const entries = [...places].map(([id, { x, y }]) => [id, [Math.round(x), Math.round(y)]]);
    const written: unknown = entries.length > 0 ? Object.fromEntries(entries) : undefined;
    const { machine } = this.#machine.source.peek();
    if (machine === undefined) return void (this.#ofBareMachine.value = written);
    this.#machine.editDocument(
      (document) => {
        const changed = setIn(document, ["layout", machine], written);
        return Object.keys(getIn(changed, ["layout"]) ?? {}).length > 0
          ? changed
          : setIn(changed, ["layout"], undefined);
      },
      { merge },
    );
  }
}

function read(written: unknown): Places {
  const places = new Map<string, Point>();
  for (const [id, place] of Object.entries(isRecord(written) ? written : {})) {
    if (!Array.isArray(place) || !Number.isFinite(place[0]) || !Number.isFinite(place[1])) continue;
    places.set(id, { x: clamp(place[0], -FARTHEST, FARTHEST), y: clamp(place[1], -FARTHEST, FARTHEST) });
  }
  return places;
}

/** The pins that move one node and keep all that is round it still. */
export function placesAfterMove(layout: Layout, places: Places, moved: Node, by: Point): Places {
  const kept = layout.states.filter(({ node }) => places.has(node.id) || isWithin(moved, node.parent!));
  return new Map(
    kept.map(({ node, origin }) => [node.id, node === moved ? { x: origin.x + by.x, y: origin.y + by.y } : origin]),
  );
}
