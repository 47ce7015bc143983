import { fold, type JournalEntry } from "../../../editor/explain/model/journal.ts";

/** All that happened to whoever had one id, in the moments after `from` and up to `to`. */
export interface Chapter<Entry = JournalEntry> {
  from: number;
  to: number;
  /** A new agent took the id at its first moment, so nothing before it is that agent's. */
  isBirth: boolean;
  entries: Entry[];
}

/** What a walk from the present came upon, oldest first. */
export interface Walk {
  entries: JournalEntry[];
  /** The first moment on its way that no chapter tells of. */
  missing?: number;
}

const CHAPTER_ENTRIES = 500;
/** Past this many, the entries are folded, and chapters that nobody is reading are dropped. */
const MOST_ENTRIES = 5000;

/** What is known of one agent id: chapters in order, with gaps between them that a replay can fill. */
export class Story {
  #chapters: Chapter[] = [];
  /** The moments that were last read. */
  #read = { from: 0, to: 0 };

  /** Adds what happened in one moment, unless that is known already. */
  note(moment: number, entries: () => JournalEntry[]): void {
    const at = this.#chapters.findLastIndex(({ from }) => from < moment);
    const last = this.#chapters[at];
    if (last && last.to >= moment) return;
    if (last?.to === moment - 1 && last.entries.length < CHAPTER_ENTRIES) {
      last.to = moment;
      for (const entry of entries()) last.entries.push(entry);
    } else {
      this.#chapters.splice(at + 1, 0, { from: moment - 1, to: moment, isBirth: false, entries: entries() });
      this.#shrink(moment);
    }
  }

  /** They must follow one another with no gap. */
  insert(chapters: readonly Chapter[]): void {
    this.forget(chapters[0]!.from, chapters.at(-1)!.to);
    this.#chapters = [...this.#chapters, ...chapters].sort((a, b) => a.from - b.from);
  }

  /** Forgets the moments after `from` and up to `to`. */
  forget(from: number, to: number): void {
    this.#chapters = this.#chapters.flatMap((it) => [...partOf(it, it.from, from), ...partOf(it, to, it.to)]);
  }

  /** The gap that a moment lies in. */
  gapAt(moment: number): { from: number; to: number } {
    return {
      from: this.#chapters.findLast(({ to }) => to < moment)?.to ?? -Infinity,
      to: this.#chapters.find(({ from }) => from >= moment)?.from ?? Infinity,
    };
  }

  /** Walks both ways from the present, until the agent's life or `end` is reached, or it has more than enough entries. */
  around(present: number, end: number, past: number, ahead: number): [past: Walk, ahead: Walk] {
    // A folded entry can't be split, so a chapter with one that lies across the present must be worked out again.
    this.#chapters = this.#chapters.filter((chapter) => canSplit(chapter, present));
    const walks: [Walk, Walk] = [this.#walkBack(present, past), this.#walkOn(present, end, ahead)];
    this.#shrink(present);
    return walks;
  }

  #walkBack(present: number, wanted: number): Walk {
    const parts: JournalEntry[][] = [];
    let missing: number | undefined = present;
    for (const chapter of this.#chapters.filter(({ from }) => from < present).reverse()) {
      if (missing === undefined || chapter.to < missing) break;
      parts.unshift(chapter.entries.filter(({ moment }) => moment <= present));
      wanted -= unfoldable(parts[0]!);
      this.#read.from = chapter.from;
      missing = chapter.isBirth || wanted < 0 ? undefined : chapter.from;
    }
    if (parts.length === 0) this.#read.from = present;
    return { entries: fold(parts.flat()), missing };
  }

  #walkOn(present: number, end: number, wanted: number): Walk {
    const parts: JournalEntry[][] = [];
    let isOver = false;
    this.#read.to = present;
    for (const chapter of this.#chapters.filter(({ to }) => to > present)) {
      if (chapter.from > this.#read.to) break;
      this.#read.to = chapter.to;
      isOver = chapter.isBirth && chapter.from >= present;
      if (isOver) break;
      parts.push(chapter.entries.filter(({ moment }) => moment > present));
      wanted -= unfoldable(parts.at(-1)!);
      isOver = wanted < 0;
      if (isOver) break;
    }
    return { entries: fold(parts.flat()), missing: isOver || this.#read.to >= end ? undefined : this.#read.to + 1 };
  }

  #shrink(present: number): void {
    const size = (): number => this.#chapters.reduce((sum, { entries }) => sum + entries.length + 1, 0);
    if (size() <= MOST_ENTRIES) return;
    const distance = ({ from, to }: Chapter): number => Math.max(0, from - present, present - to);
    for (const chapter of this.#chapters) if (distance(chapter) > 0) chapter.entries = fold(chapter.entries);
    const unread = this.#chapters.filter(({ from, to }) => to <= this.#read.from || from >= this.#read.to);
    for (const chapter of unread.sort((a, b) => distance(b) - distance(a))) {
      if (size() <= MOST_ENTRIES || distance(chapter) === 0) return;
      this.#chapters.splice(this.#chapters.indexOf(chapter), 1);
    }
  }
}

function unfoldable(entries: readonly JournalEntry[]): number {
  return entries.filter(({ subject }) => subject === null).length;
}

function canSplit({ from, to, entries }: Chapter, at: number): boolean {
  return at <= from || at >= to || !entries.some(({ since, moment }) => since <= at && at < moment);
}

/** The part of a chapter between two moments: none if that is empty, or would split a folded entry. */
function partOf(chapter: Chapter, after: number, upTo: number): Chapter[] {
  const [from, to] = [Math.max(after, chapter.from), Math.min(upTo, chapter.to)];
  if (from === chapter.from && to === chapter.to) return [chapter];
  if (from >= to || !canSplit(chapter, from) || !canSplit(chapter, to)) return [];
  const entries = chapter.entries.filter(({ moment }) => from < moment && moment <= to);
  return [{ from, to, isBirth: chapter.isBirth && from === chapter.from, entries }];
}
