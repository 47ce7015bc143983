import { batch, computed, signal } from "@preact/signals";
import type { Row } from "stateyard/world/slim";
import type { Ending } from "../fields/Field.tsx";
import { rowsOf } from "../model/definition.ts";
import type { OnType } from "../../ui/typed.ts";
import type { MachineModel } from "../model/machine.ts";
import { setIn } from "../model/path.ts";
import { COLUMNS, withKeys, withText, type Column } from "./cells.ts";
import { Hints } from "./hints.ts";
import { editRows, groupByRow, spliceRows } from "./rows.ts";

/** Where the cursor can stand in a row, from left to right. */
export const STOPS = ["number", ...COLUMNS, "menu"] as const;
export type Stop = (typeof STOPS)[number];

export interface Editing {
  row: number;
  column: Column;
  /** The key that opened it, which replaces the cell's text. */
  seed?: string;
}

/** The table's cursor, and what can be done at it. The cursor's row is the machine's selection. */
export class Sheet {
  readonly machine: MachineModel;
  readonly hints: Hints;
  readonly rows = computed(() => rowsOf(this.machine.definition.value));
  readonly problems = computed(() => groupByRow(this.machine.diagnostics.value));
  readonly row = computed(() => {
    const selection = this.machine.selection.value;
    const last = this.rows.value.length - 1;
    return selection?.kind === "row" && last >= 0 ? Math.min(selection.row, last) : null;
  });
  readonly stop = signal<Stop>("from");
  /** The selected rows: the first, and how many. */
  readonly range = computed<[first: number, count: number]>(() => {
    const row = this.row.value;
    if (row === null) return [this.rows.value.length, 0];
    const anchor = this.#anchor.value;
    const other = anchor?.of === this.machine.selection.value ? Math.min(anchor.row, this.rows.value.length - 1) : row;
    return [Math.min(row, other), Math.abs(row - other) + 1];
  });
  readonly editing = signal<Editing | null>(null);
  /** Goes up whenever the cursor's cell should take the focus. */
  readonly focusRequests = signal(0);
  /** Why a paste was refused, or what it left out. */
  readonly remark = signal("");

  /** The other end of a range. It lapses when the diagram, or anything else, makes a new selection. */
  readonly #anchor = signal<{ row: number; of: unknown } | null>(null);

  constructor(machine: MachineModel) {
    this.machine = machine;
    this.hints = new Hints(machine);
  }

  moveTo(row: number, stop = this.stop.peek(), anchor?: number): void {
    const selection = { kind: "row", row: Math.max(0, Math.min(row, this.rows.peek().length - 1)) } as const;
    batch(() => {
      this.machine.selection.value = selection;
      this.#anchor.value = anchor === undefined ? null : { row: anchor, of: selection };
      this.stop.value = stop;
      this.refocus();
    });
  }

  /** Moves, and selects every row from where the selection began. */
  extendTo(row: number): void {
    const [first, count] = this.range.peek();
    const anchor = count === 0 ? row : first === this.row.peek() ? first + count - 1 : first;
    this.moveTo(row, this.stop.peek(), anchor);
  }

  /** To the next or previous cell, wrapping round rows. False at either end of the table. */
  advance(by: -1 | 1): boolean {
    const column = Math.max(-0.5, Math.min(COLUMNS.length - 0.5, STOPS.indexOf(this.stop.peek()) - 1));
    const place = Math[by > 0 ? "floor" : "ceil"]((this.row.peek() ?? 0) * COLUMNS.length + column + by);
    if (place < 0 || place >= this.rows.peek().length * COLUMNS.length) return false;
    this.moveTo(Math.floor(place / COLUMNS.length), COLUMNS[place % COLUMNS.length]);
    return true;
  }

  refocus(): void {
    this.focusRequests.value++;
  }

  begin(row: number, column: Column, seed?: string): void {
    if (!this.machine.editable.peek()) return;
    batch(() => {
      this.moveTo(row, column === "note" ? "menu" : column);
      this.editing.value = { row, column, seed };
    });
  }

  commit({ row, column }: Editing, text: string, { by }: Ending): void {
    batch(() => {
      this.editing.value = null;
      this.write(row, column, text);
      if (by === "tab" || by === "back-tab") this.advance(by === "tab" ? 1 : -1);
      if (by !== "blur") this.refocus();
    });
  }

  cancel(): void {
    this.editing.value = null;
    this.refocus();
  }

  write(at: number, column: Column, text: string): void {
    const row = this.rows.peek()[at];
    const written = row && withText(row, column, text);
    if (written && written !== row) this.hints.watch(() => spliceRows(this.machine, at, 1, [written]));
  }

  typing(at: number, column: Column): OnType {
    return this.machine.typing((definition, text) => {
      const row = rowsOf(definition)[at];
      return row ? setIn(definition, ["transitions", at], withText(row, column, text)) : definition;
    });
  }

  toggle(at: number, flag: "continue" | "reenter"): void {
    editRows(this.machine, (rows) =>
      rows.with(at, withKeys(rows[at]!, { [flag]: rows[at]![flag] ? undefined : true })),
    );
  }

  selectedRows(): readonly Row[] {
    const [first, count] = this.range.peek();
    return this.rows.peek().slice(first, first + count);
  }

  /** Adds a row that does nothing yet, from the state that the user was last looking at, and opens its first cell. */
  add(at = this.rows.peek().length): void {
    const selection = this.machine.selection.peek();
    const nearby = this.rows.peek()[at - 1]?.from ?? this.machine.states.peek()[0]?.name ?? "*";
    batch(() => {
      spliceRows(this.machine, at, 0, [{ from: selection?.kind === "state" ? selection.name : nearby }]);
      this.begin(at, "from");
    });
  }

  /** Puts rows under the selection, and selects them. */
  insert(rows: readonly Row[]): void {
    const [first, count] = this.range.peek();
    if (rows.length === 0) return;
    batch(() => {
      spliceRows(this.machine, first + count, 0, rows);
      this.moveTo(first + count, this.stop.peek(), first + count + rows.length - 1);
    });
  }

  duplicate(): void {
    this.insert(this.selectedRows());
  }

  remove(): void {
    const [first, count] = this.range.peek();
    if (count === 0) return;
    batch(() => {
      editRows(this.machine, (rows) => rows.toSpliced(first, count));
      this.moveTo(first);
    });
  }

  /** Moves the selected rows so that the first of them becomes row `to`. */
  reorder(to: number): void {
    const [first, count] = this.range.peek();
    if (count === 0 || to === first || to < 0 || to + count > this.rows.peek().length) return;
    const moved = this.selectedRows();
    batch(() => {
      editRows(this.machine, (rows) => {
        const rest = rows.toSpliced(first, count);
        return [...rest.slice(0, to), ...moved, ...rest.slice(to)];
      });
      this.moveTo(to, this.stop.peek(), to + count - 1);
    });
  }

  shift(by: -1 | 1): void {
    this.reorder(this.range.peek()[0] + by);
  }
}
