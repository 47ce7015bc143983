import { signal } from "@preact/signals";
import type { World, WorldNotice } from "stateyard/world/slim";
import type { Edition } from "./edition.ts";
import type { Editions } from "./editions.ts";
import { placeOf } from "../../../editor/explain/model/identities.ts";
import {
  entryOf,
  type Happening,
  type JournalEntry,
  type Page,
  type PageSource,
} from "../../../editor/explain/model/journal.ts";
import type { Recorder } from "./recorder.ts";
import { happeningsOf, type Replayer } from "./replay.ts";
import { Story } from "./story.ts";

const STORIES_KEPT = 4;

/**
 * The log of whichever agent is followed. What happens while it is followed is heard as it happens, which costs next
 * to nothing. The rest of its life is worked out by replay, and only as far as someone reads.
 */
export class Logbook implements PageSource {
  /** Counts the replays that have ended. */
  readonly replays = signal(0);

  readonly #world: World;
  readonly #recorder: Recorder;
  readonly #editions: Editions;
  readonly #replay: Replayer;
  /** By agent id, the latest last. */
  readonly #stories = new Map<number, Story>();
  #notices: WorldNotice[] = [];
  #job: { agent: number; to: number; stop: AbortController; hasFailed: boolean } | undefined;

  constructor(world: World, recorder: Recorder, editions: Editions, replay: Replayer) {
    this.#world = world;
    this.#recorder = recorder;
    this.#editions = editions;
    this.#replay = replay;
    world.subscribe((notice) => this.#notices.push(notice), { agents: "followed", dropped: true, detail: true });
    recorder.moved.on(() => this.#note());
    recorder.branched.on(() => this.#forgetAfter(recorder.moment));
    recorder.restarted.on(() => {
      this.#notices = [];
      this.#forgetAfter(-Infinity);
    });
  }

  /** Someone must be followed. */
  read(pastCount: number, aheadCount: number): Page {
    void this.replays.value;
    const [agent, recorder] = [this.#world.followed!, this.#recorder];
    const [past, ahead] = this.#storyOf(agent).around(recorder.moment, recorder.knownMoment, pastCount, aheadCount);
    const missing = [past.missing, ahead.missing].find((moment) => moment !== undefined && recorder.canReplay(moment));
    if (this.#job?.agent !== agent) this.stopReplay();
    if (missing !== undefined && !this.#job) this.#workOut(agent, missing, missing === past.missing);
    const shown = this.#editions.shown.value;
    const rows = shown.rowsOf(recorder.edition.machineIn(shown, this.#world.agent(agent).machine) ?? "");
    const waiting = this.#job?.hasFailed ? "failed" : "working";
    return {
      past: past.entries.slice(-pastCount),
      ahead: ahead.entries.slice(0, aheadCount),
      hasEarlier: past.entries.length > pastCount,
      hasLater: ahead.entries.length > aheadCount,
      gap: missing !== undefined ? waiting : past.missing !== undefined ? "unrecorded" : undefined,
      rowOf: ({ row }) => placeOf(row, rows),
    };
  }

  /** Gives up the replay that is under way or has failed. The next `read` starts whichever it needs. */
  stopReplay(): void {
    this.#job?.stop.abort();
    this.#job = undefined;
  }

  /** A moment in which the followed agent went is left to replay, which can tell whether another took its id. */
  #note(): void {
    const [world, notices, { moment, edition }] = [this.#world, this.#notices, this.#recorder];
    const agent = world.followed;
    if (notices.length > 0) this.#notices = [];
    if (agent === null) return;
    this.#storyOf(agent).note(moment, () =>
      happeningsOf(world, agent, notices, moment).map((happening) => entryIn(edition, happening)),
    );
  }

  #workOut(agent: number, moment: number, isPast: boolean): void {
    const story = this.#storyOf(agent);
    const gap = story.gapAt(moment);
    const { passage, editionAt } = this.#recorder.passageAt(moment, gap.from, isPast ? moment : gap.to);
    const job = (this.#job = { agent, to: passage.to, stop: new AbortController(), hasFailed: false as boolean });
    void this.#replay(passage, agent, job.stop.signal)
      .then((chapters) => {
        if (job !== this.#job) return;
        const entryAt = (happening: Happening): JournalEntry => entryIn(editionAt(happening.moment), happening);
        story.insert(chapters.map((chapter) => ({ ...chapter, entries: chapter.entries.map(entryAt) })));
        this.#job = undefined;
      })
      .catch(() => (job.hasFailed = true))
      .then(() => (this.replays.value = this.replays.peek() + 1));
  }

  #forgetAfter(moment: number): void {
    for (const story of this.#stories.values()) story.forget(moment, Infinity);
    if (this.#job && this.#job.to > moment) this.stopReplay();
  }

  #storyOf(agent: number): Story {
    if (!this.#stories.has(agent)) {
      this.#stories.set(agent, new Story());
      if (this.#stories.size > STORIES_KEPT) this.#stories.delete(this.#stories.keys().next().value!);
    }
    return this.#stories.get(agent)!;
  }
}

function entryIn(edition: Edition, happening: Happening): JournalEntry {
  return entryOf(happening, edition.rowsOf((happening.notice as WorldNotice).machine));
}
