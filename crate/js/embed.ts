// Published as `stateyard/embed`, which holds types only.
import type { Definition } from "./types/definition.ts";
import type { Diagnostic } from "./errors/error.ts";
import type { Payload } from "./types/index.ts";
import type { Scene } from "./world/scene.ts";
import type { WorldValue } from "./world/types.ts";

/** What a page may post to an embed that it holds. */
export type EmbedCommand =
  /** `to` is an agent's id, or a group or team. Left out: everyone. */
  | { stateyard: "send"; event: string; payload?: Payload; to?: number | string }
  /** A variable of an agent (left out: the followed one), or with no `agent`, a param. */
  | { stateyard: "set"; name: string; value: WorldValue; agent?: number }
  /** A scene or a bare machine, or its JSON text. */
  | { stateyard: "load"; scene: Scene | Definition | string }
  | { stateyard: "load"; example: string }
  | { stateyard: "follow"; agent: number }
  /** Pauses, and makes `count` steps of 1/60 s. Left out: one. */
  | { stateyard: "step"; count?: number }
  | { stateyard: "play" | "pause" | "reset" };

/** What an embed posts to the page that holds it. */
export type EmbedMessage =
  | { stateyard: "ready" }
  /** The followed agent's first active leaf, and all of them. */
  | { stateyard: "state"; agent: number; state: string; leaves: string[] }
  /** The height in CSS pixels that shows everything at the present width. */
  | { stateyard: "height"; height: number }
  /** The scene was edited, and this version is now running. */
  | { stateyard: "change"; scene: Scene }
  /** `scene` is there if the mistakes are in the open scene: it is that scene, as typed. */
  | { stateyard: "error"; message: string; diagnostics: readonly Diagnostic[]; scene?: Scene };

export interface StateyardEmbedElement extends HTMLElement {
  /** Posts a command, or keeps it until the embed is ready. */
  post(command: EmbedCommand): void;
}

declare global {
  interface HTMLElementTagNameMap {
    "stateyard-embed": StateyardEmbedElement;
  }

  interface HTMLElementEventMap {
    stateyard: CustomEvent<EmbedMessage>;
  }
}
