import { batch, computed, effect, signal, untracked } from "@preact/signals";
import type { Definition } from "stateyard/world/slim";
import { rowsOf, withStates } from "../model/definition.ts";
import type { MachineModel } from "../model/machine.ts";
import { parsePath } from "../model/path.ts";
import { t } from "../../text/diagram/index.ts";
import { afterFrame } from "../../ui/after-frame.ts";
import { Camera, MARGIN } from "./camera.ts";
import { contains, type Point, type Rect, type Size } from "./layout/geometry.ts";
import { isState, sourceOf, type Node } from "./layout/graph.ts";
import type { Measure } from "./layout/labels.ts";
import { layOut, type Layout, type Placed } from "./layout/layout.ts";
import { PinStore, placesAfterMove, type Places } from "./pins.ts";
import { inSlices } from "./slices.ts";

const PATIENCE_MS = 400;

/** A row that is being drawn: from a box to a point, and to the state that is there. */
export interface Linking {
  from: Placed;
  at: Point | null;
  to: Placed | null;
}

/** A frame must grow or shrink by this factor before states are arranged afresh for it. */
const REFRAME = 1.2;

/** A machine's diagram, apart from its drawing: the layout, the camera and what the user is doing to it. */
export class Board {
  readonly machine: MachineModel;
  readonly camera: Camera;
  readonly pins: PinStore;
  readonly layout = signal<Layout | null>(null);
  /** The layout on show is out of date. */
  readonly busy = signal(true);
  /** An index into `DETAILS`, if the user chose one. */
  readonly detail = signal<number | undefined>(undefined);
  readonly linking = signal<Linking | null>(null);
  readonly moving = signal<{ places: Places; box: Rect } | null>(null);
  /** The state that the Delete key was pressed on. */
  readonly deleting = signal<string | null>(null);
  readonly hovered = signal<string | null>(null);
  /** The rows that have a problem, and the worst that each has. */
  readonly problems = computed(() => {
    const worst = new Map<number, string>();
    for (const { path, severity } of this.machine.diagnostics.value.toReversed()) {
      const [key, row] = parsePath(path);
      if (key === "transitions" && typeof row === "number") worst.set(row, severity);
    }
    return worst;
  });

  readonly #tidied = signal(0);
  /** The box for `*`, while it is selected. The table has no such thing to select. */
  readonly #marker = signal<string | null>(null);

  constructor(machine: MachineModel, opensWhole = false) {
    this.machine = machine;
    this.camera = new Camera(opensWhole);
    this.pins = new PinStore(machine);
  }

  /** The id of the selected box. */
  get selected(): string | null {
    const selection = this.machine.selection.value;
    return selection ? (selection.kind === "state" ? selection.name : null) : this.#marker.value;
  }

  /** Lays the machine out now and after every change, until the function that it returns is called. */
  start(measure: Measure): () => void {
    // Apart, so that a dragged slider lays nothing out.
    const part = <K extends keyof Definition>(key: K) => computed(() => this.machine.definition.value[key]);
    const [states, initial, transitions] = [part("states"), part("initial"), part("transitions")];
    const name = computed(() => this.machine.source.value.machine);
    let last: { subject: string; frame: Size; layout: Layout } | undefined;

    return effect(() => {
      const { width, height } = this.camera.frame.value;
      if (Math.min(width, height) <= 2 * MARGIN) return;
      const subject = JSON.stringify([name.value, this.detail.value, this.#tidied.value]);
      const room = { width: width - 2 * MARGIN, height: height - 2 * MARGIN };
      const previous = last?.subject === subject && isAbout(last.frame, room) ? last : undefined;
      const frame = previous?.frame ?? room;
      const moving = this.moving.value;
      const definition = { states: states.value, initial: initial.value, transitions: transitions.value };
      const options = {
        measure,
        anyState: t.anyState,
        frame,
        pins: { at: moving?.places ?? this.pins.places.value, loose: moving !== null },
        detail: this.detail.value ?? (moving ? previous?.layout.detail : undefined),
        previous: previous?.layout,
      };
      const show = (layout: Layout): void => {
        this.layout.value = layout;
        if (!layout.continued) this.camera.mode.value = "fit";
        if (!moving) this.camera.follow(layout.bounds, layout.states.find(({ node }) => node.initial)?.box);
      };

      // A slow device gets something to look at while a new machine is fitted to the panel.
      let stopRough: (() => void) | undefined;
      const showRough = (): void => {
        stopRough = inSlices(layOut(definition, { ...options, rough: true }), (layout) => batch(() => show(layout)));
      };
      const patience = previous ? undefined : setTimeout(showRough, PATIENCE_MS);
      const dropRough = (): void => {
        clearTimeout(patience);
        stopRough?.();
      };

      this.busy.value = true;
      let stop: () => void;
      const begin = (): void => {
        stop = inSlices(layOut(definition, options), (layout) => {
          last = { subject, frame, layout };
          dropRough();
          batch(() => {
            this.busy.value = false;
            show(layout);
          });
        });
      };
      // After an edit, the agents come first.
      if (previous && !moving) stop = afterFrame(begin);
      else begin();
      return () => {
        dropRough();
        stop();
      };
    });
  }

  select(node: Node | null): void {
    batch(() => {
      this.#marker.value = node && !isState(node) ? node.id : null;
      this.machine.selection.value = node && isState(node) ? { kind: "state", name: node.id } : null;
    });
  }

  selectRow(row: number): void {
    this.#marker.value = null;
    this.machine.selection.value = { kind: "row", row };
  }

  /** Where the selected state or row is drawn. */
  selectedBox(): Rect | undefined {
    const { states = [], arrows = [] } = this.layout.value ?? {};
    const selection = this.machine.selection.value;
    if (selection?.kind !== "row") return states.find(({ node }) => node.id === this.selected)?.box;
    const arrow = arrows.find(({ edge }) => edge.rows.includes(selection.row));
    return (arrow ?? states.find(({ node }) => node.rows.includes(selection.row)))?.box;
  }

  /** Keeps what is selected in view, wherever it was selected. Returns the function that stops. */
  revealSelection(): () => void {
    return this.machine.selection.subscribe(() => {
      const box = untracked(() => this.selectedBox());
      if (box) this.camera.reveal(box);
    });
  }

  /** The pins for moving a box of `layout`. The camera holds still for it. */
  placesFor(layout: Layout, node: Node, by: Point): Places {
    if (this.camera.mode.value === "fit") this.camera.mode.value = "held";
    return placesAfterMove(layout, this.pins.places.value, node, by);
  }

  /** Forgets where states were dragged to, and arranges them afresh. */
  tidy(): void {
    batch(() => {
      this.pins.save(new Map());
      this.#tidied.value++;
    });
  }

  addRow(from: Node, to: Node): void {
    const row = rowsOf(this.machine.definition.value).length;
    // Or it would end every agent before its condition could be typed.
    const guard = to.kind === "final" && { when: "false" };
    batch(() => {
      this.linking.value = null;
      this.machine.edit((definition) => ({
        ...definition,
        transitions: [...rowsOf(definition), { from: sourceOf(from), ...guard, to: to.id }],
      }));
      this.selectRow(row);
    });
  }

  deleteRow(row: number): void {
    batch(() => {
      this.machine.selection.value = null;
      this.machine.edit((definition) => ({
        ...withStates(definition),
        transitions: rowsOf(definition).toSpliced(row, 1),
      }));
    });
  }
}

/** Whether a row can start here. */
export function canLeave({ kind, depth }: Node): boolean {
  return kind !== "start" && !kind.endsWith("history") && !(kind === "final" && depth === 1);
}

/** The innermost state at a point. */
export function stateAt({ states }: Layout, point: Point): Placed | null {
  return states.findLast(({ node, box }) => isState(node) && contains(box, point)) ?? null;
}

function isAbout(a: Size, b: Size): boolean {
  return [a.width / b.width, a.height / b.height].every((ratio) => ratio < REFRAME && ratio > 1 / REFRAME);
}
