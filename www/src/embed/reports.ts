import { effect } from "@preact/signals";
import type { Diagnostic, Scene } from "stateyard/world/slim";
import type { Origin, Session } from "../player/model/session.ts";
import type { EmbedMessage } from "stateyard/embed";

/** Held back until `ready`, so that it is the first thing that the page hears. */
let waiting: EmbedMessage[] | undefined = [];

function post(message: EmbedMessage): void {
  // The page's origin is unknown, and all that it is told is about a scene that it chose.
  if (waiting) waiting.push(message);
  else parent.postMessage(message, "*");
}

export const report = {
  ready(): void {
    const messages: EmbedMessage[] = [{ stateyard: "ready" }, ...(waiting ?? [])];
    waiting = undefined;
    messages.forEach(post);
  },

  height: (height: number): void => post({ stateyard: "height", height }),

  /** Returns the message. */
  error(error: unknown): string {
    const { message = String(error), diagnostics = [] } = error as { message?: string; diagnostics?: Diagnostic[] };
    post({ stateyard: "error", message, diagnostics });
    return message;
  },
};

/** Tells the page of the followed agent's states, of edits and of mistakes. */
export function reportSession({ simulation, document, origin, opened }: Session): void {
  let lastState = "";
  function reportState(): void {
    const world = simulation.world.peek();
    if (world.followed === null) return;
    const { id: agent, state, leaves } = world.agent(world.followed);
    const key = JSON.stringify([agent, leaves]);
    if (key !== lastState) post({ stateyard: "state", agent, state, leaves });
    lastState = key;
  }
  simulation.noticed.on(reportState);
  simulation.changed.on(reportState);
  opened.on(reportState);
  reportState();

  let last: { origin: Origin; good: Scene } | undefined;
  effect(() => {
    const [scene, good] = [document.value.value, document.good.value];
    // Opening a scene, which gives it a new origin, is no change. Undoing a mistake is, though the same version runs on.
    const isChange = origin.value === last?.origin && (good !== last.good || good === scene);
    if (isChange) post({ stateyard: "change", scene: good });
    last = { origin: origin.value, good };
  });
  effect(() => reportDiagnostics(document.errors.value, document.value.peek()));
  effect(() => reportDiagnostics(simulation.failure.value));
}

function reportDiagnostics(diagnostics: readonly Diagnostic[], scene?: Scene): void {
  const [first] = diagnostics;
  if (!first) return;
  const message = `${first.path && `${first.path}: `}${first.message}. ${first.help ?? ""}`.trim();
  post({ stateyard: "error", message, diagnostics, ...(scene && { scene }) });
}
