import { signal, type Signal } from "@preact/signals";
import type { Scene, SceneRenames } from "stateyard/world/slim";
import { Edition } from "./edition.ts";

/** The versions that a scene has had, in the order in which they were written. */
export class Editions {
  /** The latest that the world accepted. */
  good: Edition;
  /** The one in the editors, which may have mistakes. */
  readonly shown: Signal<Edition>;

  /** Undo brings back the very same scene, and with it the ids of what had been deleted. */
  readonly #known = new WeakMap<Scene, Edition>();

  constructor(scene: Scene) {
    this.good = new Edition(scene);
    this.#known.set(scene, this.good);
    this.shown = signal(this.good);
  }

  /** A scene that is new is taken for an edit of the good one, with these renames. */
  of(scene: Scene, renames?: SceneRenames): Edition {
    const edition = this.#known.get(scene) ?? new Edition(scene, this.good, renames);
    // What has been typed may be any JSON.
    if (scene instanceof Object) this.#known.set(scene, edition);
    return edition;
  }

  accept(edition: Edition): void {
    this.good = this.shown.value = edition;
  }
}
