import type { Detail, Dropped, Notice, Row, RowExplanation, Scalar } from "stateyard/world/slim";

export type Guard = NonNullable<RowExplanation["guard"]>;
export type Values = Readonly<Record<string, Scalar>>;

/** A notice as a debugger hears it. */
export type Heard = (Notice | Dropped) & Partial<Detail>;

export interface JournalEntry {
  id: number;
  /** In seconds; of the latest time, if it happened again and again. */
  time: number;
  count: number;
  notice: Exclude<Heard, { type: "enter" | "exit" }>;
  /** The agent's variables once that tick or event was over. */
  vars: Values;
  /** The row's `do`, as it was then. */
  action: string | undefined;
}

/** The agent that a notice is about. */
export interface Circumstances {
  vars: Values;
  rows: readonly Row[];
}

const LENGTH = 500;
/** How far back a row that stays in its state looks for its own last entry, so that two in turn still fold up. */
const FOLD_DISTANCE = 4;

/** The latest things that happened to one agent, oldest first. */
export class Journal {
  entries: JournalEntry[] = [];
  #nextId = 0;

  hear(notice: Heard, time: number, look: () => Circumstances): void {
    if (notice.type === "enter" || notice.type === "exit") return;
    const at = this.#repeated(notice);
    const [earlier] = at === undefined ? [] : this.entries.splice(at, 1);
    const { id, count } = earlier ?? { id: this.#nextId++, count: 0 };
    const { vars, rows } = look();
    const action = notice.type === "transition" ? rows[notice.row]?.do : undefined;
    this.entries.push({ id, time, count: count + 1, notice, vars, action });
    if (this.entries.length > LENGTH) this.entries.shift();
  }

  forgetAfter(time: number): void {
    this.entries = this.entries.filter((entry) => entry.time <= time);
  }

  clear(): void {
    this.entries = [];
  }

  /** Where the entry is that this notice only repeats, with no change of state since. */
  #repeated(notice: JournalEntry["notice"]): number | undefined {
    for (let at = this.entries.length - 1; at >= Math.max(0, this.entries.length - FOLD_DISTANCE); at--) {
      const earlier = this.entries[at]!.notice;
      if (earlier.type === "transition" && (earlier.to !== null || earlier.event !== null)) return undefined;
      if (subjectOf(earlier) === subjectOf(notice)) return at;
    }
    return undefined;
  }
}

function subjectOf(notice: JournalEntry["notice"]): string {
  if (notice.type === "transition") return `row ${notice.row}`;
  return notice.type === "emit" ? `emit ${notice.name}` : `dropped ${notice.event}`;
}
