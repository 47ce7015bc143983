import type { Detail, Dropped, Notice, Row, RowExplanation } from "stateyard/world/slim";
import { identifyRows, newId, placeOf, type Id, type Identified } from "./identities.ts";

export type Guard = NonNullable<RowExplanation["guard"]>;
export type Values = Readonly<Record<string, unknown>>;

/** A notice as a debugger hears it. */
export type Heard = (Notice | Dropped) & Partial<Detail>;

/** One thing that Log tells of. */
export interface Happening {
  /** Orders happenings more finely than `time` does: it counts the steps and inputs so far. */
  moment: number;
  /** In seconds. */
  time: number;
  notice: Exclude<Heard, { type: "enter" | "exit" }>;
  /** The agent's variables once that tick or event was over. */
  vars: Values;
}

/** A happening, or the latest of several alike that have been folded into one. */
export interface JournalEntry extends Happening {
  id: Id;
  count: number;
  /** The moment of the first of them. */
  since: number;
  row: Id | undefined;
  /** The row's `do`, as it was then. */
  action: string | undefined;
  /** Entries with the same subject are folded. A change of state, or an event that a row took, has none. */
  subject: string | null;
}

/** What Log shows: the entries nearest to the present on either side of it, oldest first. */
export interface Page {
  past: readonly JournalEntry[];
  /** After a rewind: what happened next. */
  ahead: readonly JournalEntry[];
  hasEarlier: boolean;
  hasLater: boolean;
  /** Why something may be missing: it is being worked out, that has failed, or it is older than the recording. */
  gap?: "working" | "failed" | "unrecorded";
  /** Where an entry's row is in the table on show, unless it has been deleted. */
  rowOf: (entry: JournalEntry) => number | undefined;
}

export interface PageSource {
  /** At most so many entries on each side. `rows` is the table that the agent is running. */
  read(past: number, ahead: number, rows: readonly Row[]): Page;
}

export function isLogged(notice: Heard): notice is Happening["notice"] {
  return notice.type !== "enter" && notice.type !== "exit";
}

/** `rows` is the table that was running. */
export function entryOf(happening: Happening, rows: Identified<Row> | undefined): JournalEntry {
  const { notice, moment } = happening;
  const entry = { ...happening, id: newId(), count: 1, since: moment, row: undefined, action: undefined };
  if (notice.type === "emit") return { ...entry, subject: `emit ${notice.name}` };
  if (notice.type === "dropped") return { ...entry, subject: `dropped ${notice.event}` };
  const [row, written] = [rows?.ids[notice.row], rows?.items[notice.row]];
  const stays = notice.to === null && notice.event === null;
  const subject = stays ? [row, notice.from, written?.when, written?.do].join("\n") : null;
  return { ...entry, row, action: written?.do, subject };
}

/** Makes one entry of those with the same subject, unless one without a subject lies between. It can be done in parts. */
export function fold(entries: readonly JournalEntry[]): JournalEntry[] {
  const folded: JournalEntry[] = [];
  const open = new Map<string, JournalEntry>();
  for (const entry of entries.toReversed()) {
    const later = entry.subject === null ? undefined : open.get(entry.subject);
    if (later) {
      Object.assign(later, { id: entry.id, since: entry.since, count: later.count + entry.count });
    } else if (entry.subject === null) {
      open.clear();
      folded.push(entry);
    } else {
      const copy = { ...entry };
      open.set(entry.subject, copy);
      folded.push(copy);
    }
  }
  return folded.reverse();
}

const LENGTH = 500;

/** The latest things that were heard of one agent, where time cannot be turned back. */
export class Journal implements PageSource {
  #entries: JournalEntry[] = [];
  #rows = identifyRows([]);
  #heard = 0;

  hear(notice: Heard, time: number, look: () => { vars: Values; rows: readonly Row[] }): void {
    if (!isLogged(notice)) return;
    const { vars, rows } = look();
    this.#entries.push(entryOf({ moment: ++this.#heard, time, notice, vars }, this.#identify(rows)));
    if (this.#entries.length > 2 * LENGTH) this.#entries = fold(this.#entries).slice(-LENGTH);
  }

  read(past: number, _ahead: number, rows: readonly Row[]): Page {
    const [entries, shown] = [(this.#entries = fold(this.#entries)), this.#identify(rows)];
    return {
      past: entries.slice(-past),
      ahead: [],
      hasEarlier: entries.length > past,
      hasLater: false,
      rowOf: ({ row }) => placeOf(row, shown),
    };
  }

  clear(): void {
    this.#entries = [];
  }

  /** An empty table is passed over: the rows may only be unknown, in the middle of an update. */
  #identify(rows: readonly Row[]): Identified<Row> | undefined {
    return rows.length === 0 ? undefined : (this.#rows = identifyRows(rows, this.#rows));
  }
}
