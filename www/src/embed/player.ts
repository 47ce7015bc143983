import { batch, effect, signal } from "@preact/signals";
import type { Scene } from "stateyard/world/slim";
import { Session, type Opening } from "../player/model/session.ts";
import type { EmbedOptions } from "../player/handover/options.ts";
import { listenForUndoKeys } from "../ui/undo-keys.ts";
import { reportSession } from "./reports.ts";

/** An embed's state: its options, and its session once a scene has opened. */
export class Player {
  readonly options: EmbedOptions;
  readonly session = signal<Session | undefined>(undefined);
  /** Why the scene that the address asks for did not open. While it is on its way there is neither this nor a session. */
  readonly failure = signal<string | undefined>(undefined);
  /** Shown to the reader: the options in the address that mean nothing. */
  readonly badOptions = signal<readonly string[]>([]);

  readonly #onScreen = signal(false);
  /** The scene as the article has it, without the reader's edits, and the version of it that runs. */
  readonly #original = signal<{ scene: Scene; good: Scene } | undefined>(undefined);

  constructor(options: EmbedOptions) {
    this.options = options;
    // With no root of its own, the observer measures against the top page's viewport, across origins too.
    new IntersectionObserver((entries) => (this.#onScreen.value = entries.at(-1)!.isIntersecting)).observe(
      document.documentElement,
    );
  }

  open(opening: Opening): void {
    const running = this.session.peek();
    running?.open(opening);
    const session = running ?? this.#start(new Session(opening));
    batch(() => {
      this.session.value = session;
      this.#original.value = { scene: opening.scene, good: session.document.good.peek() };
      this.failure.value = undefined;
    });
  }

  /** Makes a change for the article. It is not the reader's edit, so it goes into the original too. */
  configure(change: (scene: Scene) => Scene): void {
    // Versions are told apart by identity, so one that is kept in two places must be changed only once.
    const changed = new Map<Scene, Scene>();
    const once = (scene: Scene): Scene => changed.get(scene) ?? changed.set(scene, change(scene)).get(scene)!;
    const { scene, good } = this.#original.peek()!;
    batch(() => {
      this.session.peek()!.document.changeEveryVersion(once);
      this.#original.value = { scene: once(scene), good: once(good) };
    });
  }

  /** Takes back all of the reader's edits, as one more edit. */
  revert(): void {
    const { scene, good } = this.#original.peek()!;
    const { document } = this.session.peek()!;
    // If the article's scene has a mistake, going straight to it would leave the reader's version running.
    batch(() => [good, scene].forEach((version) => document.edit(() => version, { merge: "revert" })));
  }

  get isEdited(): boolean {
    return this.session.value?.document.value.value !== this.#original.value?.scene;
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
