import { signal } from "@preact/signals";
import { fromStorage } from "../../ui/storage.ts";
import { byLatest, parseEntry, type Entry, type ParsedEntry } from "./format.ts";

const PREFIX = "stateyard.draft.";

export type Refusal = "full" | "blocked";

interface Refused {
  text: string;
  why: Refusal;
  /** What storage held under its id at the time. */
  over: string | undefined;
}

/**
 * The drafts in a storage that other tabs use too. To change or delete one, a caller shows the entry as it last read it,
 * and is turned down if that is no longer what is there. So nothing that a tab has not seen is ever lost.
 */
export class Shelf {
  readonly #storage: () => Storage;
  /** Drafts that storage would not take, by id. They last as long as this tab does. */
  readonly #refused = new Map<string, Refused>();
  /** Reading subscribes to this, so that whatever shows drafts follows them. */
  readonly #revision = signal(0);

  constructor(storage: () => Storage) {
    this.#storage = storage;
  }

  read(id: string): Entry | undefined {
    void this.#revision.value;
    const text = this.#refused.get(id)?.text ?? this.#stored(id);
    return text === undefined ? undefined : { id, text };
  }

  /** The latest first. */
  list(): ParsedEntry[] {
    void this.#revision.value;
    const keys = fromStorage(() => Object.keys(this.#storage())) ?? [];
    const ids = keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
    return [...new Set([...ids, ...this.#refused.keys()])]
      .flatMap((id) => this.read(id) ?? [])
      .map(parseEntry)
      .sort(byLatest);
  }

  /** Why storage would not take this draft, if it would not. */
  refusalOf(id: string): Refusal | undefined {
    void this.#revision.value;
    return this.#refused.get(id)?.why;
  }

  get holdsRefused(): boolean {
    return this.#refused.size > 0;
  }

  /** Adds a draft, under the id that is asked for only if that is free. */
  add(text: string, wanted = newId()): Entry {
    return this.#write(this.read(wanted) ? newId() : wanted, text);
  }

  replace(seen: Entry, text: string): Entry | undefined {
    return this.#stillHolds(seen) ? this.#write(seen.id, text) : undefined;
  }

  remove(seen: Entry): boolean {
    if (!this.#stillHolds(seen)) return false;
    this.#refused.delete(seen.id);
    fromStorage(() => this.#storage().removeItem(PREFIX + seen.id));
    this.refresh();
    return true;
  }

  /** Call this when storage may have changed. There may be room now for what it refused. */
  refresh(): void {
    for (const [id, { text, over }] of [...this.#refused]) {
      this.#refused.delete(id);
      this.#write(this.#stored(id) === over ? id : newId(), text);
    }
    this.#announce();
  }

  #stillHolds({ id, text }: Entry): boolean {
    this.refresh();
    return this.read(id)?.text === text;
  }

  #stored(id: string): string | undefined {
    return fromStorage(() => this.#storage().getItem(PREFIX + id)) ?? undefined;
  }

  #write(id: string, text: string): Entry {
    try {
      this.#storage().setItem(PREFIX + id, text);
      this.#refused.delete(id);
    } catch (error) {
      const why = error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "blocked";
      this.#refused.set(id, { text, why, over: this.#stored(id) });
    }
    this.#announce();
    return { id, text };
  }

  #announce(): void {
    this.#revision.value = this.#revision.peek() + 1;
  }
}

function newId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}
