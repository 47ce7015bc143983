import type { Input, World, WorldNotice } from "stateyard/world/slim";
import { diagnosticsOf } from "../../../editor/model/document.ts";
import { isLogged, type Happening } from "../../../editor/explain/model/journal.ts";
import type { Chapter } from "./story.ts";

/** A stretch of a recording: the moments after `from` and up to `to`. Moment 0 is the world's start. */
export interface Passage {
  from: number;
  to: number;
  /** The world as it was at a moment no later than `from`, or at its start. */
  keyframe: { moment: number; bytes: Uint8Array };
  /** Those given after the keyframe. */
  inputs: readonly { step: number; input: Input }[];
}

/** Finds out what happened to an agent id in a passage. It is given up when `signal` is aborted. */
export type Replayer = (passage: Passage, agent: number, signal: AbortSignal) => Promise<Chapter<Happening>[]>;

/** The notices of one agent in the step or input that has just ended, as happenings. */
export function happeningsOf(
  world: World,
  agent: number,
  notices: readonly WorldNotice[],
  moment: number,
): Happening[] {
  const logged = notices.flatMap((notice) => (notice.agent === agent && isLogged(notice) ? [notice] : []));
  const vars = logged.length > 0 && world.has(agent) ? world.agent(agent).vars : {};
  return logged.map((notice) => ({ moment, time: world.time, notice, vars }));
}

/** Runs a passage again in a spare world, with the agent followed. */
export function replay(world: World, { from, to, keyframe, inputs }: Passage, agent: number): Chapter<Happening>[] {
  const chapters: Chapter<Happening>[] = [];
  const notices: WorldNotice[] = [];
  let audience: { agents: "all" | "followed"; stop: () => void } | undefined;

  function listenTo(agents: "all" | "followed"): void {
    if (agents === audience?.agents) return;
    audience?.stop();
    const stop = world.subscribe((notice) => notice.agent === agent && notices.push(notice), {
      agents,
      dropped: true,
      detail: true,
    });
    audience = { agents, stop };
  }

  function witness(moment: number, call: () => unknown, replacesAgents: boolean): void {
    if (moment <= from) return ignoringRefusal(call);
    const wasThere = world.has(agent);
    world.follow(wasThere ? agent : null);
    // An agent can't be followed before it is there, so to hear how it starts is to hear everyone.
    listenTo(wasThere && !replacesAgents ? "followed" : "all");
    notices.length = 0;
    ignoringRefusal(call);
    const isBirth = moment === 0 || (world.has(agent) && world.followed !== agent);
    if (isBirth || chapters.length === 0) chapters.push({ from: moment - 1, to: moment, isBirth, entries: [] });
    const chapter = chapters.at(-1)!;
    chapter.to = moment;
    if (!wasThere && !isBirth) return;
    for (const happening of happeningsOf(world, agent, notices, moment)) chapter.entries.push(happening);
  }

  try {
    world.restore(keyframe.bytes);
    if (from < 0) {
      // The first keyframe was saved once the machines had started, so they are started again to be heard.
      witness(0, () => world.reset(), false);
      world.restore(keyframe.bytes);
    }
    let given = 0;
    for (let moment = keyframe.moment + 1; moment <= to; moment++) {
      const input = inputs[given]?.step === world.steps ? inputs[given++]!.input : undefined;
      witness(moment, () => (input ? world.input(input) : world.step()), input?.type === "update");
    }
  } finally {
    audience?.stop();
  }
  return chapters;
}

/** In a changed past an input may be for an agent that is not there, and a step that hits a limit is still made. */
export function ignoringRefusal(action: () => unknown): void {
  try {
    action();
  } catch (error) {
    diagnosticsOf(error);
  }
}
