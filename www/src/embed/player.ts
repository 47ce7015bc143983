import { effect, signal } from "@preact/signals";
import type { Scene } from "stateyard/world/slim";
import { Session } from "../model/session.ts";
import { listenForUndoKeys } from "../ui/undo-keys.ts";
import type { EmbedOptions } from "./options.ts";
import { report, reportSession } from "./reports.ts";
import { checkedScene } from "./source.ts";

/** An embed's state: its options, and its session once a scene has opened. */
export class Player {
  readonly options: EmbedOptions;
  readonly session = signal<Session | undefined>(undefined);
  /** Shown to the reader: a bad option, or why the scene did not open. */
  readonly problems = signal<readonly string[]>([]);

  readonly #onScreen = signal(false);
  #original: Scene | undefined;

  constructor(options: EmbedOptions) {
    this.options = options;
    // With no root of its own, the observer measures against the top page's viewport, across origins too.
    new IntersectionObserver((entries) => (this.#onScreen.value = entries.at(-1)!.isIntersecting)).observe(
      document.documentElement,
    );
  }

  /** Throws, and changes nothing, unless the scene runs. */
  load(source: Parameters<typeof checkedScene>[0]): void {
    const scene = (this.#original = checkedScene(source));
    const opening = { scene, origin: { kind: "link" } } as const;
    this.problems.value = [];
    const session = this.session.peek();
    if (session) session.open(opening);
    else this.session.value = this.#start(new Session(opening));
  }

  /** Takes back all of the reader's edits, as one more edit. */
  revert(): void {
    this.session.peek()?.document.edit((scene) => this.#original ?? scene);
  }

  get isEdited(): boolean {
    return this.session.value?.document.value.value !== this.#original;
  }

  complain(problem: unknown): void {
    this.problems.value = [...this.problems.peek(), report.error(problem)];
  }

  #start(session: Session): Session {
    session.machine.editable.value = this.options.edit === "table";
    session.simulation.playing.value = this.options.autoplay;
    effect(() => void (session.simulation.suspended.value = !this.#onScreen.value));
    if (this.options.edit !== "none") listenForUndoKeys(document.documentElement, session.document);
    reportSession(session);
    return session;
  }
}
