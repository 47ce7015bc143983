import type { Dropped, Notice, Row } from "stateyard/world/slim";

/** Two rows that were seen to undo each other. */
export interface Flicker {
  /** The higher row first. */
  rows: [number, number];
  states: [string, string];
  agent: number;
  time: number;
}

interface Move {
  row: number;
  from: string;
  time: number;
  entered: string[];
}

/** There and back twice, within this many seconds, is a flicker. */
const WINDOW = 2;
const MOVES_KEPT = 16;

/** Looks for flicker in the notices of any number of agents. */
export class FlickerWatch {
  readonly #moves = new Map<number, Move[]>();
  /** The move whose `enter` notices are arriving. */
  #latest: Move | undefined;

  /** Returns the flicker that this notice completes. */
  hear(notice: Notice | Dropped, agent: number, time: number, rows: readonly Row[]): Flicker | undefined {
    if (notice.type === "transition") this.#start(notice, agent, time, rows[notice.row]);
    const [latest, moves] = [this.#latest, this.#moves.get(agent)];
    if (notice.type !== "enter" || !latest || moves?.at(-1) !== latest) return undefined;
    latest.entered.push(notice.state);
    const back = moves.findLast(({ from, entered }) => from === notice.state && entered.includes(latest.from));
    if (!back || back.row === latest.row) return undefined;
    // Moves in other regions do not break the rhythm, but a way out through a third state does.
    const turns = moves.filter(({ from }) => from === latest.from || from === back.from).slice(-4);
    if (turns.length < 4 || turns.some(({ row }, at) => row !== (at % 2 ? latest : back).row)) return undefined;
    const [first, second] = back.row < latest.row ? [back, latest] : [latest, back];
    return { rows: [first.row, second.row], states: [first.from, second.from], agent, time };
  }

  forget(agent: number): void {
    this.#moves.delete(agent);
  }

  clear(): void {
    this.#moves.clear();
  }

  #start(notice: Notice & { type: "transition" }, agent: number, time: number, row: Row | undefined): void {
    this.#latest = undefined;
    // An event or a timer sets its own pace.
    if (notice.to === null || !row || (row.on ?? row.after) !== undefined) return;
    this.#latest = { row: notice.row, from: notice.from, time, entered: [] };
    const recent = (this.#moves.get(agent) ?? []).filter((move) => time - move.time <= WINDOW);
    this.#moves.set(agent, [...recent.slice(1 - MOVES_KEPT), this.#latest]);
  }
}
